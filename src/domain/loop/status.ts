/** What `status` prints, and what `dash` and the Loop page draw. */
import * as Schema from "effect/Schema";
import {
  blockerOf,
  currentSlices,
  holdUps,
  isFinished,
  orderedPrds,
  readySlices,
  waitsFor,
} from "./order.ts";
import { loopPaths } from "./paths.ts";
import {
  type Criterion,
  CriterionStatus,
  type LoopState,
  type Prd,
  PrdStatus,
  Receipt,
  type Slice,
} from "./state.ts";
import {
  type Sightings,
  sightingOf,
  WHEREABOUTS_WORDS,
  Whereabouts,
  whereaboutsWarnings,
  withoutGone,
} from "./whereabouts.ts";

const TextOrNull = Schema.NullOr(Schema.String);

export const Stage = Schema.Literals([
  "done",
  "running",
  "ready",
  "waiting",
  "blocked",
  "failed",
  "unproven",
]);
export type Stage = typeof Stage.Type;

export const CriterionReport = Schema.Struct({
  id: Schema.String,
  text: Schema.String,
  status: CriterionStatus,
  /** Its status in more detail, from its slice and its PRD's dependencies. */
  stage: Stage,
  /** Its newest slice. */
  slice: TextOrNull,
  /** Why it is not done, if anything stands in its way. */
  reason: TextOrNull,
  completedAt: TextOrNull,
  /** Null for a done one if a person ticked it, or another tool did it. */
  receipt: Schema.NullOr(Receipt),
  /** Of the work that was accepted for it, if git can tell. With `gone`, it has lost its receipt. */
  whereabouts: Schema.optionalKey(Whereabouts),
  /** A person's tick is all that says it is done. */
  ticked: Schema.Boolean,
});
export type CriterionReport = typeof CriterionReport.Type;

export const PrdReport = Schema.Struct({
  id: Schema.String,
  title: Schema.String,
  /** From the top of the checkout. */
  file: Schema.String,
  status: PrdStatus,
  priority: Schema.String,
  dependsOn: Schema.Array(Schema.String),
  /** The unfinished PRDs that it depends on. */
  waitsFor: Schema.Array(Schema.String),
  /** The stuck slice, in one of those, that blocks it. */
  blockedBy: TextOrNull,
  done: Schema.Int,
  total: Schema.Int,
  criteria: Schema.Array(CriterionReport),
});
export type PrdReport = typeof PrdReport.Type;

export const LoopStatus = Schema.Struct({
  root: Schema.String,
  /** In the order of work. */
  prds: Schema.Array(PrdReport),
  /** The slice that `run` would take. */
  next: TextOrNull,
  /** `interrupted` is a run that `resume` can finish. */
  loop: Schema.Literals(["idle", "running", "interrupted"]),
  /** Of every attempt so far. Null if none reported a cost. */
  costUsd: Schema.NullOr(Schema.Finite),
  /** The loop refuses to start until these are mended. */
  faults: Schema.Array(Schema.String),
  warnings: Schema.Array(Schema.String),
});
export type LoopStatus = typeof LoopStatus.Type;

const DOUBTED_TICK =
  "Its box was ticked while a run was unfinished, perhaps by the agent, so that does not count.";

type Standing = Pick<CriterionReport, "stage" | "reason">;

function standingOf(
  state: LoopState,
  criterion: Criterion,
  slice: Slice | undefined,
  blocker: Slice | undefined,
): Standing {
  if (criterion.status === "done") {
    return { stage: "done", reason: null };
  }
  if (slice !== undefined && slice.status !== "pending" && slice.status !== "done") {
    return { stage: slice.status, reason: slice.blockReason };
  }
  if (blocker !== undefined) {
    return {
      stage: "blocked",
      reason: `Its PRD depends on ${blocker.prdId}, where ${blocker.id} is ${blocker.status}.`,
    };
  }
  const awaited = slice === undefined ? [] : holdUps(state, slice);
  return awaited.length > 0
    ? { stage: "waiting", reason: `It waits for ${awaited.join(", ")}.` }
    : { stage: "ready", reason: criterion.doubted ? DOUBTED_TICK : null };
}

/** `stored` is the PRD as it was before what is gone was reopened. */
function reportPrd(state: LoopState, prd: Prd, stored: Prd | undefined, sightings: Sightings): PrdReport {
  const slices = currentSlices(state, prd.id);
  const blocker = isFinished(prd) ? undefined : blockerOf(state, prd);
  const criteria = Object.values(prd.criteria).map((criterion): CriterionReport => {
    const { id, text, status, completedAt } = criterion;
    const slice = slices.get(id);
    const isDone = status === "done";
    const whereabouts = sightingOf(stored?.criteria[id] ?? criterion, sightings);
    return {
      id,
      text,
      status,
      ...standingOf(state, criterion, slice, blocker),
      ...(whereabouts && { whereabouts }),
      ...(whereabouts === "gone" && !isDone && { reason: WHEREABOUTS_WORDS.gone }),
      slice: slice?.id ?? null,
      // Nobody knows when a box was ticked, only when that was first read.
      completedAt: criterion.ticked && criterion.completedBySlice === null ? null : completedAt,
      receipt: (isDone && criterion.receipt) || null,
      ticked: isDone && criterion.completedBySlice === null && criterion.ticked === true,
    };
  });

  return {
    id: prd.id,
    title: prd.title,
    file: `${loopPaths.prds}/${prd.filename}`,
    status: prd.status,
    priority: String(prd.priority ?? "normal"),
    dependsOn: prd.dependsOn,
    waitsFor: isFinished(prd) ? [] : waitsFor(state, prd).map(({ id }) => id),
    blockedBy: blocker?.id ?? null,
    done: criteria.filter(({ status }) => status === "done").length,
    total: criteria.length,
    criteria,
  };
}

export function statusOf(
  root: string,
  { state: stored, faults, warnings }: { state: LoopState } & Pick<LoopStatus, "faults" | "warnings">,
  isRunning: boolean,
  sightings: Sightings = new Map(),
): LoopStatus {
  const state = withoutGone(stored, sightings, stored.lastSyncedAt ?? "");
  const costs = state.history.flatMap(({ costUsd }) => costUsd ?? []);
  const isUnfinished =
    state.currentRun !== null || Object.values(state.slices).some(({ status }) => status === "running");
  const atRest = isUnfinished ? "interrupted" : "idle";
  return {
    root,
    prds: orderedPrds(state).map((prd) => reportPrd(state, prd, stored.prds[prd.id], sightings)),
    next: faults.length > 0 ? null : (readySlices(state)[0]?.id ?? null),
    loop: isRunning ? "running" : atRest,
    costUsd: costs.length > 0 ? costs.reduce((sum, cost) => sum + cost) : null,
    faults,
    warnings: [...warnings, ...whereaboutsWarnings(stored, sightings)],
  };
}
