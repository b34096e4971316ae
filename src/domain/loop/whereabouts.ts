/** Whether a receipt's work is still on the branch. A person may have reset, reverted or squashed it since. */
import * as Schema from "effect/Schema";
import { someOf } from "../workspace/names.ts";
import { withPrdStatuses } from "./order.ts";
import type { Criterion, LoopState, Prd, Receipt } from "./state.ts";
import { opened } from "./sync/criteria.ts";
import { directSlice } from "./sync/slices.ts";

/**
 * `gone`: it was reverted or reset away, and is no longer done. `elsewhere`: only another branch has it.
 * `unknown`: its commit is not on the branch, and the files do not tell, as after a squash and later edits.
 */
export const Whereabouts = Schema.Literals(["present", "gone", "elsewhere", "unknown"]);
export type Whereabouts = typeof Whereabouts.Type;

/** By `receiptKey`. */
export type Sightings = ReadonlyMap<string, Whereabouts>;

export const WHEREABOUTS_WORDS: Readonly<Record<Whereabouts, string>> = {
  present: "",
  gone: "It was done, but that work has been reverted or reset away.",
  elsewhere: "Its work is on another branch, and not on this one.",
  unknown: "Its commit is no longer on this branch. It was rebased, squashed or reset away.",
};

/** With its first commit too, since one that was already met shares its commit with another. */
export function receiptKey({ commit, commits }: Receipt): string {
  return `${commit} ${commits[0]}`;
}

export function receiptsIn(state: LoopState): ReadonlyArray<Receipt> {
  return Object.values(state.prds)
    .flatMap((prd) => (prd.status === "archived" ? [] : Object.values(prd.criteria)))
    .flatMap(({ status, receipt }) => (status === "done" && receipt) || []);
}

export function sightingOf({ status, receipt }: Criterion, sightings: Sightings): Whereabouts | undefined {
  return status === "done" && receipt ? sightings.get(receiptKey(receipt)) : undefined;
}

/** A file's contents, as git names them. Null where there is no such file. */
interface FileVersions {
  /** Before the slice, and before each earlier slice that is off the branch too. */
  readonly earlier: ReadonlyArray<string | null>;
  readonly after: string | null;
  readonly now: string | null;
}

export interface Evidence {
  /** `ahead` is a commit that builds on the branch's last one, as one that was reset away does. */
  readonly commit: "onBranch" | "reverted" | "ahead" | "aside";
  readonly isOnAnyBranch: boolean;
  /** Those that the slice changed. */
  readonly files: ReadonlyArray<FileVersions>;
}

export function whereaboutsOf({ commit, isOnAnyBranch, files }: Evidence): Whereabouts {
  if (files.length > 0 && files.every(({ after, now }) => now === after)) {
    return "present";
  }
  const isUndone = files.length > 0 && files.every(({ earlier, now }) => earlier.includes(now));
  if (commit === "onBranch" || commit === "reverted") {
    // New files that are no longer there may only have been moved.
    const isRestored = commit === "reverted" || files.some(({ now }) => now !== null);
    return isUndone && isRestored ? "gone" : "present";
  }
  if (isUndone || commit === "ahead") {
    return isOnAnyBranch ? "elsewhere" : "gone";
  }
  return "unknown";
}

/** Reopens each criterion whose work is gone. One that a person has ticked stays done, on their word. */
export function withoutGone(state: LoopState, sightings: Sightings, now: string): LoopState {
  const slices = new Map(Object.entries(state.slices));

  function reopen(prd: Prd, criterion: Criterion): Criterion {
    if (sightingOf(criterion, sightings) !== "gone") {
      return criterion;
    }
    if (criterion.ticked) {
      return { ...opened(criterion), status: "done" };
    }
    for (const [id, { prdId, criterionIds }] of slices) {
      if (prdId === prd.id && criterionIds.join() === criterion.id) {
        slices.delete(id);
      }
    }
    const first = directSlice(prd.id, opened(criterion), now);
    slices.set(first.id, first);
    return opened(criterion);
  }

  const prds = Object.entries(state.prds).map(([id, prd]) => {
    const criteria = Object.entries(prd.criteria).map(([key, criterion]) => [key, reopen(prd, criterion)]);
    return [id, { ...prd, criteria: Object.fromEntries(criteria) }];
  });
  return withPrdStatuses({ ...state, prds: Object.fromEntries(prds), slices: Object.fromEntries(slices) });
}

export function whereaboutsWarnings(state: LoopState, sightings: Sightings): ReadonlyArray<string> {
  const named = (wanted: Whereabouts) =>
    Object.values(state.prds).flatMap((prd) =>
      Object.values(prd.criteria)
        .filter((criterion) => !criterion.ticked && sightingOf(criterion, sightings) === wanted)
        .map(({ id }) => `${prd.id} ${id}`),
    );
  const gone = named("gone");
  const elsewhere = named("elsewhere");
  return [
    gone.length > 0 &&
      `The work for ${someOf(gone)} has been reverted or reset away, so that is pending again.`,
    elsewhere.length > 0 &&
      `The work for ${someOf(elsewhere)} counts as done, but is on another branch. Merge that to build on it.`,
  ].filter((warning) => warning !== false);
}
