import type { Part, PartKind } from "../../model.ts";
import type { PartTree } from "../PartTree.ts";

const COLOURED_HUES = ["blue", "magenta", "green", "cyan"] as const;
export type Hue = (typeof COLOURED_HUES)[number] | "plain";

/** An area and a component have none of their own. */
const HUES: Readonly<Partial<Record<PartKind, Hue>>> = {
  repo: "plain",
  app: "blue",
  service: "magenta",
  infrastructure: "plain",
  datastore: "green",
  queue: "green",
  external: "plain",
  document: "plain",
};

function commonestHue(parts: ReadonlyArray<Part>): Hue | undefined {
  const groups = [...Map.groupBy(parts, ({ kind }) => HUES[kind])];
  return groups.sort(([, left], [, right]) => right.length - left.length)[0]?.[0];
}

function chooseHues(tree: PartTree<Part>): Map<string, Hue> {
  const hues = new Map<string, Hue>();
  let turn = COLOURED_HUES.length - 1;
  for (const { id, kind, parent } of tree.descendantsOf(null)) {
    if (kind === "area") {
      hues.set(
        id,
        commonestHue(tree.childrenOf(id)) ?? COLOURED_HUES[turn++ % COLOURED_HUES.length] ?? "plain",
      );
    } else {
      hues.set(id, HUES[kind] ?? hues.get(parent ?? "") ?? "plain");
    }
  }
  return hues;
}

const known = new WeakMap<PartTree<Part>, Map<string, Hue>>();

/** A component has its parent's hue. An area has that of most of what it holds, or else the next in turn. */
export function hueOf(tree: PartTree<Part>, id: string): Hue {
  const hues = known.get(tree) ?? chooseHues(tree);
  known.set(tree, hues);
  return hues.get(id) ?? "plain";
}
