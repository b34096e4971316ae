/** What the dashboard knows, and what is in view. */
import type { LoopSnapshot, Work } from "../snapshot.ts";
import { type Choice, isSameWork, workOf } from "../view/choice.ts";
import type { DiffView } from "./diffView.ts";

export const PANES = ["prds", "history", "files", "detail", "diff"] as const;
export type Pane = (typeof PANES)[number];

export interface Dash extends Choice {
  /** Of the work that `workOf` gave when it was read. */
  readonly diff: { readonly work: Work; readonly view: DiffView } | null;
  readonly focus: Pane;
  readonly isZoomed: boolean;
  /** The first line in view. With null, the activity shows its end, and anything else its start. */
  readonly detailTop: number | null;
  readonly diffTop: number;
  /** Characters of each line of code that are out of view, to the left. */
  readonly diffLeft: number;
  readonly isAskingToStop: boolean;
  /** What went wrong last, until it goes right or a key is pressed. */
  readonly trouble: string | null;
}

export function startDash(snapshot: LoopSnapshot): Dash {
  return {
    snapshot,
    diff: null,
    focus: "prds",
    isZoomed: false,
    chosen: null,
    opened: new Map(),
    detailTop: null,
    diffTop: 0,
    diffLeft: 0,
    isAskingToStop: false,
    trouble: null,
  };
}

/** Undefined while it is being read, or if there is none. */
export function shownDiff(dash: Dash): DiffView | undefined {
  return isSameWork(dash.diff?.work, workOf(dash)) ? dash.diff?.view : undefined;
}
