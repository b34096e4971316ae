/** The rows that `dash` and the Loop page list, and the work that a chosen one stands for. */
import { totalsOf } from "../present.ts";
import { isLive } from "../run/activity.ts";
import { type Attempt, type LoopSnapshot, type Work, workOfAttempt, workOfReceipt } from "../snapshot.ts";
import type { CriterionReport, PrdReport, Stage } from "../status.ts";

const FEW_CRITERIA = 12;

export interface Choice {
  readonly snapshot: LoopSnapshot;
  /** The key of a row of the PRDs or the history. With null, the view follows the loop. */
  readonly chosen: string | null;
  /** The PRDs that were folded or unfolded by hand, and whether each is open. */
  readonly opened: ReadonlyMap<string, boolean>;
}

export type Row = { readonly key: string } & (
  | { readonly kind: "prd"; readonly prd: PrdReport; readonly isOpen: boolean }
  | { readonly kind: "criterion"; readonly prd: PrdReport; readonly criterion: CriterionReport }
  | { readonly kind: "attempt"; readonly attempt: Attempt }
);

function isInHand({ snapshot }: Choice, prd: PrdReport): boolean {
  return prd.criteria.some(
    ({ stage, slice }) => stage === "running" || (slice !== null && slice === snapshot.next),
  );
}

/** A PRD is open while the loop is at it, something in it is stuck or chosen, or all are short. */
export function prdRows(choice: Choice): ReadonlyArray<Row> {
  const { prds } = choice.snapshot;
  const areShort = prds.length === 1 || totalsOf(choice.snapshot).total <= FEW_CRITERIA;
  return prds.flatMap((prd): ReadonlyArray<Row> => {
    const criteria = prd.criteria.map(
      (criterion): Row => ({ kind: "criterion", key: `criterion ${prd.id} ${criterion.id}`, prd, criterion }),
    );
    const isStuck =
      prd.blockedBy === null && prd.criteria.some(({ stage }) => /blocked|failed|unproven/.test(stage));
    const isWanted =
      areShort || isInHand(choice, prd) || isStuck || criteria.some(({ key }) => key === choice.chosen);
    const isOpen = choice.opened.get(prd.id) ?? isWanted;
    return [{ kind: "prd", key: `prd ${prd.id}`, prd, isOpen }, ...(isOpen ? criteria : [])];
  });
}

export function historyRows({ snapshot }: Choice): ReadonlyArray<Row> {
  return snapshot.history.map((attempt) => ({
    kind: "attempt",
    key: `attempt ${attempt.runId} ${attempt.sliceId} ${attempt.completedAt}`,
    attempt,
  }));
}

export function chosenRow(choice: Choice): Row | undefined {
  return choice.chosen === null
    ? undefined
    : [...prdRows(choice), ...historyRows(choice)].find(({ key }) => key === choice.chosen);
}

/** The row that the loop is at, or comes to next. */
export function currentIndex(choice: Choice, rows: ReadonlyArray<Row>): number {
  const criteria = rows.map((row) => (row.kind === "criterion" ? row.criterion : undefined));
  const running = criteria.findIndex((criterion) => criterion?.stage === "running");
  return running >= 0
    ? running
    : Math.max(
        criteria.findIndex((criterion) => criterion?.slice === choice.snapshot.next),
        0,
      );
}

/** The work whose diff is wanted, and its slice: what is chosen, or in hand, or else the latest. */
export function workOf(choice: Choice): (Work & { readonly slice: string }) | null {
  const { root, activity, history } = choice.snapshot;
  const row = chosenRow(choice);
  const named = (work: Work | null, slice: string) => work && { ...work, slice };
  if (row?.kind === "attempt") {
    return named(workOfAttempt(root, row.attempt), row.attempt.sliceId);
  }
  if (row?.kind === "criterion" && row.criterion.receipt !== null) {
    return named(workOfReceipt(root, row.criterion.receipt), row.criterion.receipt.sliceId);
  }

  const isWanted = (slice: string): boolean => row?.kind !== "criterion" || slice === row.criterion.slice;
  const isUnfinished = isLive(activity) || choice.snapshot.loop === "interrupted";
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

/** An attempt's verdict is any word, since another tool may have written it. */
export function stageOf(verdict: string): Stage {
  if (/^(?:done|pass|success|complete)/i.test(verdict)) {
    return "done";
  }
  if (/^(?:fail|error|reject)/i.test(verdict)) {
    return "failed";
  }
  return verdict === "blocked" || verdict === "unproven" ? verdict : "waiting";
}
