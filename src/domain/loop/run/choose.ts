/** Which slice a loop may take, given work that lies unmerged on workspaces' branches. */
import { oneLine } from "../../text/oneLine.ts";
import { currentSlices, findSlice, holdUps, isStuck, readySlices } from "../order.ts";
import type { Criterion, LoopState, Prd, Slice } from "../state.ts";
import { receiptsIn } from "../whereabouts.ts";

function receiptBranches(prd: Prd): ReadonlyArray<string> {
  return Object.values(prd.criteria).flatMap(
    ({ status, receipt }) => (status === "done" && receipt?.branch) || [],
  );
}

/** Every branch that a done criterion's work was left on, with the newest commit that was judged there. */
export function lastCommitsByBranch(state: LoopState): ReadonlyMap<string, string> {
  const receipts = receiptsIn(state).toSorted((a, b) => a.completedAt.localeCompare(b.completedAt));
  return new Map(
    receipts.flatMap(({ branch, commit }) =>
      branch && commit && /^[\da-f]+$/.test(commit) ? [[branch, commit] as const] : [],
    ),
  );
}

/** A receipt names a branch only while its work is not on the checkout's own. */
export function withMerged(state: LoopState, merged: ReadonlySet<string>): LoopState {
  function settled(criterion: Criterion): Criterion {
    if (criterion.receipt?.branch === undefined || !merged.has(criterion.receipt.branch)) {
      return criterion;
    }
    const { branch: _branch, ...receipt } = criterion.receipt;
    return { ...criterion, receipt };
  }

  const prds = Object.entries(state.prds).map(([id, prd]) => {
    const criteria = Object.entries(prd.criteria).map(([key, criterion]) => [key, settled(criterion)]);
    return [id, { ...prd, criteria: Object.fromEntries(criteria) }];
  });
  return { ...state, prds: Object.fromEntries(prds) };
}

/** Of the unmerged branches, those that hold work of this PRD or of one that it depends on. */
export function branchesNeeded(
  state: LoopState,
  prdId: string,
  unmerged: ReadonlySet<string>,
): ReadonlyArray<string> {
  const reached = new Set([prdId]);
  const branches = new Set<string>();
  for (const id of reached) {
    const prd = state.prds[id];
    for (const dependency of prd?.dependsOn ?? []) {
      reached.add(dependency);
    }
    for (const branch of prd === undefined ? [] : receiptBranches(prd)) {
      branches.add(branch);
    }
  }
  return [...branches].filter((branch) => unmerged.has(branch));
}

/** The ready slices whose groundwork is all in the tree that they would be built in. */
export function buildableSlices(state: LoopState, unmerged: ReadonlySet<string>): ReadonlyArray<Slice> {
  return readySlices(state).filter(({ prdId }) => branchesNeeded(state, prdId, unmerged).length === 0);
}

/** The slice that a person named, or the fix that stands in its place. Otherwise, why it cannot be run. */
export function namedSlice(state: LoopState, typed: string): Slice | string {
  const named = findSlice(state, typed);
  const prd = named && state.prds[named.prdId];
  if (named === undefined || prd === undefined) {
    return `There is no slice "${oneLine(typed, 60)}". \`ember status\` lists them.`;
  }

  const criteria = named.criterionIds.flatMap((id) => prd.criteria[id] ?? []);
  if (prd.status === "archived" || criteria.length === 0) {
    return `The criterion of ${named.id} is no longer in a PRD. \`ember status\` lists those that are.`;
  }
  const open = criteria.find(({ status }) => status !== "done");
  if (open === undefined) {
    return `${named.id} is done. To have it done again, reword its criterion.`;
  }

  const slice = currentSlices(state, prd.id).get(open.id) ?? named;
  if (isStuck(slice)) {
    return `${slice.id} is ${slice.status}. \`ember reset\` returns it to pending.`;
  }
  const awaited = holdUps(state, slice);
  return awaited.length > 0 ? `${slice.id} waits for ${awaited.join(", ")}. Run that first.` : slice;
}
