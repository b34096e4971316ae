/** What has become of the branches that earlier loops left their work on. */
import * as Effect from "effect/Effect";
import { LoopFiles } from "../../services/LoopFiles.ts";
import { lastCommitsByBranch, withMerged } from "../../src/domain/loop/run/choose.ts";
import type { LoopState } from "../../src/domain/loop/state.ts";
import type { Checkout } from "./Checkout.ts";

/** A branch that is `lost` is gone, and its work is plainly not here. */
type Fate = "unmerged" | "merged" | "lost";

const fateOf = Effect.fnUntraced(function* (checkout: Checkout, branch: string, lastCommit: string) {
  const tip = yield* checkout.ask(["rev-parse", "--verify", "--quiet", `refs/heads/${branch}`]);
  if (yield* checkout.holds("HEAD", lastCommit)) {
    return "merged" as Fate;
  }

  // A branch that was squashed or rebased would merge as no change. Undefined is a conflict.
  const merged = yield* checkout.ask([
    "merge-tree",
    "--write-tree",
    "--end-of-options",
    "HEAD",
    tip ?? lastCommit,
  ]);
  if (merged === (yield* checkout.text(["rev-parse", "HEAD^{tree}"]))) {
    return "merged";
  }
  if (tip !== undefined) {
    return "unmerged";
  }
  return merged === undefined ? "merged" : "lost";
});

export const branchFates = Effect.fnUntraced(function* (checkout: Checkout, state: LoopState) {
  const fates: Record<Fate, Set<string>> = { unmerged: new Set(), merged: new Set(), lost: new Set() };
  for (const [branch, commit] of lastCommitsByBranch(state)) {
    fates[yield* fateOf(checkout, branch, commit)].add(branch);
  }
  return fates;
});

/** Notes what has been merged while that can still be told: later edits hide a squashed branch's work. */
export const followBranches = Effect.fnUntraced(function* (checkout: Checkout, before: LoopState) {
  const { unmerged, merged, lost } = yield* branchFates(checkout, before);
  const state =
    merged.size === 0
      ? before
      : yield* (yield* LoopFiles).updateState(checkout.root, (current) => withMerged(current, merged));
  return { state, unmerged, lost };
});

/** Of the lost branches with criteria that were not reopened, since git could not tell for each. */
export function lostWarnings(state: LoopState, lost: ReadonlySet<string>): ReadonlyArray<string> {
  return [...lastCommitsByBranch(state).keys()]
    .filter((branch) => lost.has(branch))
    .map(
      (branch) =>
        `The branch ${branch} is gone, and its work is not here, though its criteria count as done. Reword them to have them done again.`,
    );
}
