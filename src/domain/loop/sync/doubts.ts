import type { LoopState } from "../state.ts";

/**
 * Notes the ticks that `found`, a reading of the PRDs during an unfinished run, does not believe. They then
 * count for nothing after the run as well, until the box is cleared.
 */
export function withDoubts(state: LoopState, found: LoopState): LoopState {
  const prds = Object.entries(state.prds).map(([prdId, prd]) => {
    const criteria = Object.entries(prd.criteria).map(([id, criterion]) => [
      id,
      found.prds[prdId]?.criteria[id]?.doubted ? { ...criterion, doubted: true } : criterion,
    ]);
    return [prdId, { ...prd, criteria: Object.fromEntries(criteria) }];
  });
  return { ...state, prds: Object.fromEntries(prds) };
}
