/** What `dash` and the Loop page draw. */
import * as Schema from "effect/Schema";
import { Hunk } from "../review/diff.ts";
import { Caps, LoopActivity } from "./run/activity.ts";
import { HistoryEntry, type LoopState, type Receipt } from "./state.ts";
import { LoopStatus } from "./status.ts";

const MOST_ATTEMPTS = 200;

export const Attempt = Schema.Struct({ ...HistoryEntry.fields, title: Schema.String });
export type Attempt = typeof Attempt.Type;

export const LoopSnapshot = Schema.Struct({
  ...LoopStatus.fields,
  /** What the next loop would run and be held to. The defaults, if the config cannot be read. */
  checks: Schema.Array(Schema.String),
  caps: Caps,
  /** The latest attempts, newest first. */
  history: Schema.Array(Attempt),
  /** Of the running loop, or else of the last one. */
  activity: Schema.NullOr(LoopActivity),
});
export type LoopSnapshot = typeof LoopSnapshot.Type;

export function attemptsOf({ history, slices }: LoopState): ReadonlyArray<Attempt> {
  const latest = history.slice(-MOST_ATTEMPTS).reverse();
  return latest.map((entry) => ({ ...entry, title: slices[entry.sliceId]?.title ?? "" }));
}

/** Some work: from one commit to another, or with no `commit` to the working tree of `root`. */
export const Work = Schema.Struct({
  root: Schema.String,
  base: Schema.String,
  commit: Schema.NullOr(Schema.String),
});
export type Work = typeof Work.Type;

export function workOfAttempt(root: string, { base, commit }: Attempt): Work | null {
  return base === undefined || commit === undefined ? null : { root, base, commit };
}

export function workOfReceipt(root: string, { commit, commits: [first] }: Receipt): Work | null {
  return first === undefined || commit === null ? null : { root, base: `${first}^`, commit };
}

export const WorkFile = Schema.Struct({
  path: Schema.String,
  change: Schema.Literals(["added", "modified", "deleted", "renamed"]),
  additions: Schema.Int,
  deletions: Schema.Int,
  /** None for a binary file, or a change of only its name or mode. */
  hunks: Schema.Array(Hunk),
});
export type WorkFile = typeof WorkFile.Type;

export const WorkDiff = Schema.Struct({
  files: Schema.Array(WorkFile),
  /** A sentence, if it is not whole or cannot be had. */
  note: Schema.NullOr(Schema.String),
});
export type WorkDiff = typeof WorkDiff.Type;
