/** How the state changes when a slice begins and when it ends. */
import { withPrdStatuses } from "../order.ts";
import type { Criterion, HistoryEntry, LoopState, Receipt, Slice } from "../state.ts";
import { baselineAfter, joinBaselines } from "./baseline.ts";
import { type Ending, type Journal, subjectOf } from "./journal.ts";

function withSlices(state: LoopState, ...slices: ReadonlyArray<Slice>): LoopState {
  return {
    ...state,
    slices: { ...state.slices, ...Object.fromEntries(slices.map((slice) => [slice.id, slice])) },
  };
}

/** `origin` is the checkout that the loop was started in, which has the journal. */
export function stateWhileRunning(journal: Journal, origin: string): LoopState {
  const { runId, sliceId, before, workspace } = journal;
  const currentRun = { runId, sliceId, ...(workspace && { origin }) };
  const { slice } = subjectOf(journal);
  const baseline = joinBaselines(slice.baseline, baselineAfter(journal));
  return withPrdStatuses({
    ...withSlices(before, { ...slice, status: "running", baseline }),
    currentRun,
  });
}

/** A failure, which blocks the slice if its criterion has had all of its fixes. */
export function failure(journal: Journal, summary: string, findings: ReadonlyArray<string>): Ending {
  const hasFixesLeft =
    subjectOf(journal).slice.reviewIterations < journal.terms.config.loop.maxReviewIterations;
  return { result: hasFixesLeft ? "failed" : "blocked", summary, findings };
}

export function nextFixId(state: LoopState, prdId: string): string {
  const prefix = `${prdId}:fix-`;
  const ids = [...Object.keys(state.slices), ...state.history.map(({ sliceId }) => sliceId)];
  const numbers = ids.map((id) => (id.startsWith(prefix) ? Number(id.slice(prefix.length)) || 0 : 0));
  return `${prefix}${numbers.reduce((most, number) => Math.max(most, number), 0) + 1}`;
}

function carriedOver(journal: Journal, { findings }: Ending): Pick<Slice, "fix" | "baseline"> {
  const { sliceId, revertedDiff, uncommitted } = journal;
  return {
    fix: { of: sliceId, findings, revertedDiff, ...(uncommitted.length > 0 && { uncommitted }) },
    baseline: baselineAfter(journal),
  };
}

function fixFor(journal: Journal, ending: Ending): Slice {
  const { slice } = subjectOf(journal);
  return {
    id: nextFixId(journal.before, slice.prdId),
    prdId: slice.prdId,
    kind: "fix",
    title: slice.kind === "fix" ? slice.title : `Fix: ${slice.title}`,
    status: "pending",
    criterionIds: slice.criterionIds,
    dependsOn: slice.dependsOn,
    createdAt: journal.completedAt,
    completedAt: null,
    reviewIterations: slice.reviewIterations + 1,
    blockReason: null,
    ...carriedOver(journal, ending),
  };
}

function receiptOf(journal: Journal): Receipt {
  const { sliceId, commit, commits, verdict, costUsd, milliseconds, completedAt, workspace, terms } = journal;
  if (verdict?.passed !== true || completedAt === null) {
    throw new Error(`${sliceId} was about to be marked done without a verdict`);
  }
  return {
    sliceId,
    commit,
    commits,
    checks: journal.checks.map(({ output: _output, ...check }) => check),
    verdict,
    costUsd,
    milliseconds,
    completedAt,
    agent: terms.agent,
    ...(workspace && { branch: workspace.branch }),
  };
}

function withCriteria(journal: Journal, state: LoopState, change: Partial<Criterion>): LoopState {
  const { prd, criteria } = subjectOf(journal);
  const open = criteria.filter(({ status }) => status !== "done");
  const changed = Object.fromEntries(open.map((criterion) => [criterion.id, { ...criterion, ...change }]));
  return {
    ...state,
    prds: { ...state.prds, [prd.id]: { ...prd, criteria: { ...prd.criteria, ...changed } } },
  };
}

function withEnding(journal: Journal, ending: Ending): LoopState {
  const { before, completedAt, sliceId } = journal;
  const { slice } = subjectOf(journal);
  // A diff that has served its fix would otherwise stay in the state for good.
  const spent = { ...slice, ...(slice.fix && { fix: { ...slice.fix, revertedDiff: "" } }) };
  const blockReason = ending.summary;

  switch (ending.result) {
    case "done": {
      const state = withSlices(before, { ...spent, status: "done", completedAt, blockReason: null });
      const receipt = receiptOf(journal);
      return withCriteria(journal, state, {
        status: "done",
        completedAt,
        completedBySlice: sliceId,
        receipt,
      });
    }
    case "unproven":
      return withCriteria(journal, withSlices(before, { ...slice, status: "unproven", blockReason }), {
        status: "unproven",
      });
    case "failed":
      return withSlices(before, { ...spent, status: "failed", blockReason }, fixFor(journal, ending));
    case "blocked": {
      // After a `reset`, the next attempt starts from what this one was told.
      const carried = carriedOver(journal, ending);
      return withSlices(before, { ...slice, status: "blocked", blockReason, ...carried });
    }
    case "abandoned":
      return withSlices(before, { ...slice, status: "pending" });
  }
}

function historyEntryOf(journal: Journal, { result, summary }: Ending): HistoryEntry {
  const { runId, sliceId, completedAt, costUsd, milliseconds, base, commit } = journal;
  const work = commit === null || commit === base ? {} : { base, commit };
  const handedOn = result === "done" ? {} : { baseline: { ...baselineAfter(journal), commit: base } };
  return {
    runId,
    sliceId,
    verdict: result,
    summary,
    completedAt,
    costUsd,
    milliseconds,
    ...work,
    ...handedOn,
  };
}

export function stateAfter(journal: Journal, ending: Ending): LoopState {
  const history = [...journal.before.history, historyEntryOf(journal, ending)];
  return withPrdStatuses({ ...withEnding(journal, ending), history, currentRun: null });
}

/** Takes one PRD's progress from a workspace's state into the checkout's. Doing it twice changes nothing. */
export function withProgressOf(state: LoopState, workspaces: LoopState, prdId: string): LoopState {
  const keyOf = ({ runId, sliceId, completedAt }: HistoryEntry) => `${runId} ${sliceId} ${completedAt}`;
  const known = new Set(state.history.map(keyOf));
  const slices = Object.values(workspaces.slices).filter((slice) => slice.prdId === prdId);
  const prd = workspaces.prds[prdId];
  return {
    ...withSlices(state, ...slices),
    prds: prd === undefined ? state.prds : { ...state.prds, [prdId]: prd },
    history: [...state.history, ...workspaces.history.filter((entry) => !known.has(keyOf(entry)))],
  };
}

export function isUnfinished(state: LoopState): boolean {
  return state.currentRun !== null || Object.values(state.slices).some(({ status }) => status === "running");
}

export function withRunning(state: LoopState, sliceIds: ReadonlyArray<string>): LoopState {
  const pending = sliceIds
    .flatMap((id) => state.slices[id] ?? [])
    .filter(({ status }) => status === "pending");
  return withSlices(state, ...pending.map((slice) => ({ ...slice, status: "running" as const })));
}

/** For a run that left no journal, such as another tool's. */
export function withNothingRunning(state: LoopState): LoopState {
  const running = Object.values(state.slices).filter(({ status }) => status === "running");
  return {
    ...withSlices(state, ...running.map((slice) => ({ ...slice, status: "pending" as const }))),
    currentRun: null,
  };
}
