/** Which slice comes next, and what holds the others up. */
import { idKey } from "./prd/ids.ts";
import type { LoopState, Prd, Slice } from "./state.ts";

const NORMAL_RANK = 2;

/** On the scale of P0 to P4. */
const RANKS: ReadonlyArray<readonly [RegExp, number]> = [
  [/\b(?:critical|urgent|blocker|highest|top|asap|very high)\b/, 0],
  [/\b(?:lowest|trivial|very low|won'?t)\b/, 4],
  [/\b(?:high|must|major|hoch|haute|alta)\b|[高]/, 1],
  [/\b(?:normal|medium|med|mid|default|should|mittel|moyenne|media|média)\b|[中]/, NORMAL_RANK],
  [/\b(?:low|could|minor|nice|niedrig|basse|baja|baixa|bassa)\b|[低]/, 3],
];

/** A lower one goes first. Undefined for a word that is no priority. */
export function priorityRank(priority: Prd["priority"]): number | undefined {
  const written = String(priority ?? "normal").toLowerCase();
  const number = /^\W*p?(\d+)\b/.exec(written)?.[1];
  return number === undefined ? RANKS.find(([words]) => words.test(written))?.[1] : Number(number);
}

function prdWithId(state: LoopState, id: string): Prd | undefined {
  return Object.hasOwn(state.prds, id) ? state.prds[id] : undefined;
}

function dependenciesOf(state: LoopState, prd: Prd): ReadonlyArray<Prd> {
  return prd.dependsOn.flatMap((id) => prdWithId(state, id) ?? []);
}

/** A PRD with no criteria is never finished: nothing says that it is. */
export function isFinished(prd: Prd): boolean {
  const criteria = Object.values(prd.criteria);
  return criteria.length > 0 && criteria.every(({ status }) => status === "done");
}

/** The PRDs that have a file, each after those that it depends on, then by priority, then by id. */
export function orderedPrds(state: LoopState): ReadonlyArray<Prd> {
  const rank = (prd: Prd): number => priorityRank(prd.priority) ?? NORMAL_RANK;
  const left = Object.values(state.prds)
    .filter(({ status }) => status !== "archived")
    .sort((a, b) => rank(a) - rank(b) || a.id.localeCompare(b.id, "en", { numeric: true }));

  const waiting = new Set(left.map(({ id }) => id));
  const ordered: Prd[] = [];
  while (left.length > 0) {
    // In a cycle none is free, and the first will do.
    const free = left.findIndex(({ dependsOn }) => !dependsOn.some((id) => waiting.has(id)));
    for (const prd of left.splice(Math.max(free, 0), 1)) {
      waiting.delete(prd.id);
      ordered.push(prd);
    }
  }
  return ordered;
}

/** The unfinished PRDs that this one depends on, directly or through others, nearest first. */
export function waitsFor(state: LoopState, prd: Prd): ReadonlyArray<Prd> {
  const reached = new Set(dependenciesOf(state, prd));
  for (const dependency of reached) {
    for (const further of dependenciesOf(state, dependency)) {
      reached.add(further);
    }
  }
  return [...reached].filter((dependency) => !isFinished(dependency));
}

function slicesOf(state: LoopState, prdId: string): ReadonlyArray<Slice> {
  return Object.values(state.slices).filter((slice) => slice.prdId === prdId);
}

/** Each criterion's newest slice, by the criterion's id: its last fix, if it has any. */
export function currentSlices(state: LoopState, prdId: string): ReadonlyMap<string, Slice> {
  const entries = slicesOf(state, prdId).flatMap((slice) =>
    slice.criterionIds.map((id) => [id, slice] as const),
  );
  const isOpen = ([, { status }]: readonly [string, Slice]): number =>
    Number(status === "pending" || status === "running");
  return new Map(entries.sort((a, b) => isOpen(a) - isOpen(b)));
}

export function isStuck({ status }: Slice): boolean {
  return status === "blocked" || status === "failed" || status === "unproven";
}

/** The slice that keeps this PRD from ever starting: a stuck one, in a PRD that it depends on. */
export function blockerOf(state: LoopState, prd: Prd): Slice | undefined {
  return waitsFor(state, prd)
    .flatMap((dependency) => [...currentSlices(state, dependency.id).values()])
    .find(isStuck);
}

function pendingOf(state: LoopState, prd: Prd): ReadonlyArray<Slice> {
  const current = currentSlices(state, prd.id);
  const wanted = Object.values(prd.criteria).filter(({ status }) => status !== "done");
  const slices = new Set(wanted.flatMap(({ id }) => current.get(id) ?? []));
  return [...slices].filter(({ status }) => status === "pending");
}

/** Every pending slice in the order of work, with those that must wait. A fix stands in its criterion's place. */
export function pendingSlices(state: LoopState): ReadonlyArray<Slice> {
  return orderedPrds(state).flatMap((prd) => pendingOf(state, prd));
}

/** The ids of the PRDs or slices that must be done before this slice can start. */
export function holdUps(state: LoopState, slice: Slice): ReadonlyArray<string> {
  const prd = prdWithId(state, slice.prdId);
  const prds = prd === undefined ? [] : waitsFor(state, prd).map(({ id }) => id);
  const slices = slice.dependsOn.filter((id) => {
    const earlier = state.slices[id];
    if (earlier === undefined || earlier.criterionIds.some((own) => slice.criterionIds.includes(own))) {
      return false;
    }
    const criteria = prdWithId(state, earlier.prdId)?.criteria ?? {};
    return earlier.criterionIds.some((own) => (criteria[own]?.status ?? "done") !== "done");
  });
  return [...prds, ...slices];
}

/** The pending slices that nothing holds up. The first is the next. */
export function readySlices(state: LoopState): ReadonlyArray<Slice> {
  return pendingSlices(state).filter((slice) => holdUps(state, slice).length === 0);
}

/** By its id as a person types it: `1:AC-1` is `001:ac-001`. */
export function findSlice(state: LoopState, typed: string): Slice | undefined {
  return Object.values(state.slices).find(({ id }) => idKey(id) === idKey(typed));
}

/** Sets each PRD's status from its criteria and slices. */
export function withPrdStatuses(state: LoopState): LoopState {
  const begun = new Set(
    Object.values(state.slices).flatMap(({ status, prdId }) => (status === "pending" ? [] : [prdId])),
  );

  function statusOf(prd: Prd): Prd["status"] {
    if (prd.status === "archived") {
      return "archived";
    }
    if (isFinished(prd)) {
      return "completed";
    }
    const hasProgress = Object.values(prd.criteria).some(({ status }) => status !== "pending");
    return hasProgress || begun.has(prd.id) ? "in_progress" : "pending";
  }

  const prds = Object.entries(state.prds).map(([id, prd]) => [id, { ...prd, status: statusOf(prd) }]);
  return { ...state, prds: Object.fromEntries(prds) };
}
