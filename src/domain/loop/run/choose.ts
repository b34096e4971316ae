/** Which slice a loop may take, given work that lies unmerged on workspaces' branches. */
import { oneLine } from "../../text/oneLine.ts";
import { currentSlices, findSlice, holdUps, isStuck, readySlices } from "../order.ts";
import type { LoopState, Prd, Slice } from "../state.ts";

function receiptBranches(prd: Prd): ReadonlyArray<string> {
  return Object.values(prd.criteria).flatMap(
    ({ status, receipt }) => (status === "done" && receipt?.branch) || [],
  );
}

/** Every branch that a done criterion's work was left on. */
export function workspaceBranches(state: LoopState): ReadonlyArray<string> {
  return [...new Set(Object.values(state.prds).flatMap(receiptBranches))];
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
