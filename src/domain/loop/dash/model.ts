/** What the dashboard knows, and what is chosen in it. */
import { totalsOf } from "../present.ts";
import { isLive } from "../run/activity.ts";
import { type Attempt, type LoopSnapshot, type Work, workOfAttempt, workOfReceipt } from "../snapshot.ts";
import type { CriterionReport, PrdReport } from "../status.ts";
import type { DiffView } from "./diffView.ts";

export const PANES = ["prds", "history", "files", "detail", "diff"] as const;
export type Pane = (typeof PANES)[number];

const FEW_CRITERIA = 12;

export interface Dash {
  readonly snapshot: LoopSnapshot;
  /** Of the work that `workOf` gave when it was read. */
  readonly diff: { readonly work: Work; readonly view: DiffView } | null;
  readonly focus: Pane;
  readonly isZoomed: boolean;
  /** The key of a row of the PRDs or the history. With null, the dashboard follows the loop. */
  readonly chosen: string | null;
  /** The PRDs that were folded or unfolded by hand, and whether each is open. */
  readonly opened: ReadonlyMap<string, boolean>;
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

export type Row = { readonly key: string } & (
  | { readonly kind: "prd"; readonly prd: PrdReport; readonly isOpen: boolean }
  | { readonly kind: "criterion"; readonly prd: PrdReport; readonly criterion: CriterionReport }
  | { readonly kind: "attempt"; readonly attempt: Attempt }
);

function isInHand({ snapshot }: Dash, prd: PrdReport): boolean {
  return prd.criteria.some(
    ({ stage, slice }) => stage === "running" || (slice !== null && slice === snapshot.next),
  );
}

/** A PRD is open while the loop is at it, something in it is stuck or chosen, or all are short. */
export function prdRows(dash: Dash): ReadonlyArray<Row> {
  const { prds } = dash.snapshot;
  const areShort = prds.length === 1 || totalsOf(dash.snapshot).total <= FEW_CRITERIA;
  return prds.flatMap((prd): ReadonlyArray<Row> => {
    const criteria = prd.criteria.map(
      (criterion): Row => ({ kind: "criterion", key: `criterion ${prd.id} ${criterion.id}`, prd, criterion }),
    );
    const isStuck =
      prd.blockedBy === null && prd.criteria.some(({ stage }) => /blocked|failed|unproven/.test(stage));
    const isWanted =
      areShort || isInHand(dash, prd) || isStuck || criteria.some(({ key }) => key === dash.chosen);
    const isOpen = dash.opened.get(prd.id) ?? isWanted;
    return [{ kind: "prd", key: `prd ${prd.id}`, prd, isOpen }, ...(isOpen ? criteria : [])];
  });
}

export function historyRows({ snapshot }: Dash): ReadonlyArray<Row> {
  return snapshot.history.map((attempt) => ({
    kind: "attempt",
    key: `attempt ${attempt.runId} ${attempt.sliceId} ${attempt.completedAt}`,
    attempt,
  }));
}

export function chosenRow(dash: Dash): Row | undefined {
  return dash.chosen === null
    ? undefined
    : [...prdRows(dash), ...historyRows(dash)].find(({ key }) => key === dash.chosen);
}

/** The row that the loop is at, or comes to next. */
export function currentIndex(dash: Dash, rows: ReadonlyArray<Row>): number {
  const criteria = rows.map((row) => (row.kind === "criterion" ? row.criterion : undefined));
  const running = criteria.findIndex((criterion) => criterion?.stage === "running");
  return running >= 0
    ? running
    : Math.max(
        criteria.findIndex((criterion) => criterion?.slice === dash.snapshot.next),
        0,
      );
}

/** The work whose diff is wanted, and its slice: what is chosen, or in hand, or else the latest. */
export function workOf(dash: Dash): (Work & { readonly slice: string }) | null {
  const { root, activity, history } = dash.snapshot;
  const row = chosenRow(dash);
  const named = (work: Work | null, slice: string) => work && { ...work, slice };
  if (row?.kind === "attempt") {
    return named(workOfAttempt(root, row.attempt), row.attempt.sliceId);
  }
  if (row?.kind === "criterion" && row.criterion.receipt !== null) {
    return named(workOfReceipt(root, row.criterion.receipt), row.criterion.receipt.sliceId);
  }

  const isWanted = (slice: string): boolean => row?.kind !== "criterion" || slice === row.criterion.slice;
  const isUnfinished = isLive(activity) || dash.snapshot.loop === "interrupted";
  const inHand = isUnfinished ? activity?.slices.find(({ id }) => isWanted(id)) : undefined;
  if (inHand !== undefined) {
    return { root: inHand.root, base: inHand.base, commit: null, slice: inHand.id };
  }
  const latest = history.find(
    (attempt) => isWanted(attempt.sliceId) && workOfAttempt(root, attempt) !== null,
  );
  return latest === undefined ? null : named(workOfAttempt(root, latest), latest.sliceId);
}

export function isSameWork(a: Work | null | undefined, b: Work | null | undefined): boolean {
  return a?.root === b?.root && a?.base === b?.base && a?.commit === b?.commit;
}

/** Undefined while it is being read, or if there is none. */
export function shownDiff(dash: Dash): DiffView | undefined {
  return isSameWork(dash.diff?.work, workOf(dash)) ? dash.diff?.view : undefined;
}
