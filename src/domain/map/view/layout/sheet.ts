/**
 * A sheet is what is arranged in one go: the top of the map, or the inside of one folded part. A folded
 * part has the same size whatever it holds, and its own sheet is shrunk to fit. So an edit stays in its
 * sheet, and the work grows with the number of sheets and not with its square.
 */
import type { Point, Rect, Size } from "../geometry.ts";
import type { PartTree, TreePart } from "../PartTree.ts";

export const BOX: Size = { width: 176, height: 56 };
const FOLDED_BOX: Size = { width: 176, height: 112 };
export const GAP = 20;
/** Between a container's edge and what it holds. Its name goes in the top one. */
export const PADDING = { top: 44, side: 20 };

/** About as many boxes as a window shows with their names readable. */
const MOST_BOXES_SPREAD = 36;
const GROUPING_KINDS = new Set(["area", "repo"]);

export interface LayoutPart extends TreePart {
  readonly kind: string;
}

/** `spread` shows its children on the same sheet, at full size. `folded` has a sheet of its own. */
export type Form = "leaf" | "spread" | "folded";

export interface SheetBox {
  readonly id: string;
  readonly form: Form;
  /** Empty unless it is spread. */
  readonly children: ReadonlyArray<SheetBox>;
}

/** A box by its id, or by its number a gate, where connections come into the sheet or leave it. */
export type WireEnd = string | number;

/** All the connections between two ends. */
export interface Wire {
  readonly from: WireEnd;
  readonly to: WireEnd;
}

export interface Sheet {
  /** It is near the top of the map, where there are few sheets and most eyes, and is small enough. */
  readonly isWorthCare: boolean;
  readonly boxes: ReadonlyArray<SheetBox>;
  readonly wires: ReadonlyArray<Wire>;
}

/** Every wire of a sheet leaves its box, and reaches the next, going this way. */
export type Direction = "RIGHT" | "DOWN";

export interface Arrangement extends Size {
  readonly direction: Direction;
  readonly rects: ReadonlyMap<string, Rect>;
  /** One for each wire, in their order. Nothing stands between a gate and its side of the sheet. */
  readonly routes: ReadonlyArray<ReadonlyArray<Point>>;
}

export function sizeOf(box: SheetBox): Size {
  return box.form === "folded" ? FOLDED_BOX : BOX;
}

export function everyBox(boxes: ReadonlyArray<SheetBox>): SheetBox[] {
  return boxes.flatMap((box) => [box, ...everyBox(box.children)]);
}

/** Which containers may be spread: areas and repositories too, only a part that is alone, or none. */
export type Spreading = "groups" | "alone" | "none";

/** Containers are spread while there is room, the oldest first. */
export function chooseBoxes(tree: PartTree<LayoutPart>, container: string | null, spreading: Spreading) {
  const spread = new Set<string>();
  const shown = [...tree.childrenOf(container)];
  for (const part of spreading === "none" ? [] : shown) {
    const children = tree.childrenOf(part.id);
    const maySpread =
      shown.length === spread.size + 1 || (spreading === "groups" && GROUPING_KINDS.has(part.kind));
    if (maySpread && children.length > 0 && shown.length + children.length <= MOST_BOXES_SPREAD) {
      spread.add(part.id);
      shown.push(...children);
    }
  }

  function boxOf({ id }: LayoutPart): SheetBox {
    const children = tree.childrenOf(id);
    if (spread.has(id)) {
      return { id, form: "spread", children: children.map(boxOf) };
    }
    return { id, form: children.length > 0 ? "folded" : "leaf", children: [] };
  }
  return tree.childrenOf(container).map(boxOf);
}
