/** Gives each of a PRD's criteria a slice that agrees with it. */
import { sliceIdOf } from "../prd/ids.ts";
import type { Criterion, Slice } from "../state.ts";
import type { Carried } from "./criteria.ts";

export function directSlice(prdId: string, criterion: Criterion, now: string): Slice {
  return {
    id: sliceIdOf(prdId, criterion.id),
    prdId,
    kind: "direct",
    title: criterion.text,
    status: criterion.status,
    criterionIds: [criterion.id],
    dependsOn: [],
    createdAt: now,
    completedAt: criterion.completedAt,
    reviewIterations: 0,
    blockReason: null,
  };
}

/**
 * The slices of a criterion that is gone or has other words are dropped, fixes and all. A running one
 * is left to its loop.
 */
export function syncSlices(
  prdId: string,
  carried: ReadonlyArray<Carried>,
  earlier: ReadonlyArray<Slice>,
  now: string,
): ReadonlyArray<Slice> {
  const unchanged = new Map(
    carried.filter(({ change }) => change === "none").map(({ criterion }) => [criterion.id, criterion]),
  );

  const kept = earlier.flatMap((slice): ReadonlyArray<Slice> => {
    if (slice.status === "running" || slice.criterionIds.length === 0) {
      return [slice];
    }
    const criteria = slice.criterionIds.flatMap((id) => unchanged.get(id) ?? []);
    if (criteria.length === 0) {
      return [];
    }
    const isOvertaken = slice.status === "pending" && criteria.every(({ status }) => status === "done");
    return [
      { ...slice, criterionIds: criteria.map(({ id }) => id), status: isOvertaken ? "done" : slice.status },
    ];
  });

  const covered = new Set(kept.flatMap(({ criterionIds }) => criterionIds));
  const inHand = new Set(
    kept.filter(({ status }) => status !== "done").flatMap(({ criterionIds }) => criterionIds),
  );
  const made = carried
    .filter(({ criterion: { id, status } }) => !(status === "done" ? covered : inHand).has(id))
    .map(({ criterion }) => directSlice(prdId, criterion, now));
  const replaced = new Set(made.map(({ id }) => id));
  return [...kept.filter(({ id }) => !replaced.has(id)), ...made];
}
