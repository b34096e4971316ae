/** `reset`: gives stuck criteria another go. What is done stays done. */
import { currentSlices, isStuck } from "./order.ts";
import type { Criterion, LoopState, Prd, Slice } from "./state.ts";
import { directSlice } from "./sync/slices.ts";

export interface Reset {
  readonly state: LoopState;
  /** The ids of the slices that are pending again. */
  readonly slices: ReadonlyArray<string>;
}

function reopened(criterion: Criterion): Criterion {
  return criterion.status === "unproven" ? { ...criterion, status: "pending", completedAt: null } : criterion;
}

/** A stuck slice keeps the findings that it carries, and may have all its fixes again. */
function retried(slice: Slice): Slice {
  return { ...slice, status: "pending", completedAt: null, reviewIterations: 0, blockReason: null };
}

/** With `all`, a criterion that was ever tried starts from a first slice, and its fixes are forgotten. */
export function resetState(state: LoopState, all: boolean, now: string): Reset {
  const slices = new Map(Object.entries(state.slices));
  const pending = new Set<string>();

  function resetPrd(prd: Prd): Prd {
    const current = currentSlices(state, prd.id);
    for (const criterion of Object.values(prd.criteria).filter(({ status }) => status !== "done")) {
      const slice = current.get(criterion.id);
      const first = directSlice(prd.id, reopened(criterion), now);
      const isHeld = slice !== undefined && (isStuck(slice) || slice.status === "running");
      if (all && slice?.criterionIds.length === 1 && (isHeld || slice.kind === "fix")) {
        for (const [id, { prdId, criterionIds }] of slices) {
          if (prdId === prd.id && criterionIds.join() === criterion.id) {
            slices.delete(id);
          }
        }
        // An interrupted slice's work is still in the tree, and must excuse no check.
        const { baseline } = slice;
        slices.set(first.id, slice.status === "running" && baseline ? { ...first, baseline } : first);
        pending.add(first.id);
      } else if (isHeld) {
        slices.set(slice.id, retried(slice));
        pending.add(slice.id);
      }
    }
    const criteria = Object.entries(prd.criteria).map(([id, criterion]) => [id, reopened(criterion)]);
    return { ...prd, criteria: Object.fromEntries(criteria) };
  }

  const prds = Object.entries(state.prds).map(([id, prd]) => [
    id,
    prd.status === "archived" ? prd : resetPrd(prd),
  ]);
  // One whose criterion is done or gone would otherwise look interrupted for ever.
  for (const [id, slice] of slices) {
    if (slice.status === "running") {
      slices.set(id, retried(slice));
    }
  }
  return {
    state: { ...state, currentRun: null, prds: Object.fromEntries(prds), slices: Object.fromEntries(slices) },
    slices: [...pending],
  };
}
