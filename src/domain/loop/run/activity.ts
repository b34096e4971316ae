/** What a running loop tells of itself, for `dash`, the Loop page and its card. Times are epoch milliseconds. */
import * as Schema from "effect/Schema";
import { WorkspaceId } from "../../workspace/workspace.ts";

export const ACTIVITY_VERSION = 1;

/** In order. A slice has `revert` only if it failed. */
export const Step = Schema.Literals([
  "preflight",
  "work",
  "commit",
  "checks",
  "evaluate",
  "revert",
  "record",
]);
export type Step = typeof Step.Type;

export const STEP_WORDS: Readonly<Record<Step, string>> = {
  preflight: "Pre-flight checks",
  work: "The agent works",
  commit: "Committing",
  checks: "Running the checks",
  evaluate: "The evaluator judges",
  revert: "Reverting",
  record: "Recording the result",
};

export const Caps = Schema.Struct({ slices: Schema.Int, hours: Schema.Finite, spendUsd: Schema.Finite });
export type Caps = typeof Caps.Type;

export const LoopWorkspace = Schema.Struct({
  id: WorkspaceId,
  name: Schema.String,
  path: Schema.String,
  branch: Schema.String,
  port: Schema.Int,
});
export type LoopWorkspace = typeof LoopWorkspace.Type;

export const LiveSlice = Schema.Struct({
  id: Schema.String,
  title: Schema.String,
  /** The top of the checkout that it changes: the loop's own, or its workspace's. */
  root: Schema.String,
  workspace: Schema.NullOr(LoopWorkspace),
  /** Its work so far is the difference between this commit and the working tree. */
  base: Schema.String,
  step: Step,
  startedAt: Schema.Finite,
  stepStartedAt: Schema.Finite,
});
export type LiveSlice = typeof LiveSlice.Type;

export const ActivityLine = Schema.Struct({
  at: Schema.Finite,
  slice: Schema.NullOr(Schema.String),
  /** `text` and `tool` are the agent's or the evaluator's, and the others are Ember's. */
  kind: Schema.Literals(["step", "text", "tool", "check", "result", "notice", "warning"]),
  /** One line, with no control characters. It is untrusted. */
  text: Schema.String,
});
export type ActivityLine = typeof ActivityLine.Type;

export const LoopActivity = Schema.Struct({
  version: Schema.Literal(ACTIVITY_VERSION),
  /** The top of the checkout that the loop was started in. */
  root: Schema.String,
  runId: Schema.String,
  command: Schema.Literals(["run", "afk", "resume"]),
  pid: Schema.Int,
  /** The Ember session that it runs in. */
  session: Schema.NullOr(Schema.String),
  /** An agent's id. */
  agent: Schema.String,
  /**
   * `pausing` finishes the slices in hand, and is then `paused`. `waiting` is for a rate limit's reset.
   * `killed` is never written: a reader gives it for a loop that died before it had `ended`.
   */
  state: Schema.Literals(["running", "pausing", "paused", "waiting", "stopping", "ended", "killed"]),
  waitsUntil: Schema.NullOr(Schema.Finite),
  startedAt: Schema.Finite,
  /** At least every second while it runs. */
  updatedAt: Schema.Finite,
  caps: Caps,
  slicesTaken: Schema.Int,
  slicesDone: Schema.Int,
  /** Null while the agent has reported no cost. */
  spentUsd: Schema.NullOr(Schema.Finite),
  /** Those in hand, or once it has ended those that were interrupted. Only `--parallel` has more than one. */
  slices: Schema.Array(LiveSlice),
  /** The last few hundred, oldest first. */
  lines: Schema.Array(ActivityLine),
  /** Set once it has ended. `report` is what the command printed last. */
  ending: Schema.NullOr(
    Schema.Struct({
      outcome: Schema.Literals(["finished", "failed"]),
      reason: Schema.String,
      report: Schema.String,
    }),
  ),
});
export type LoopActivity = typeof LoopActivity.Type;

/** `pause` takes no new slice until `continue`. `stop` is Ctrl+C: it ends at once, and `resume` finishes the slice. */
export const Control = Schema.Literals(["pause", "continue", "stop"]);
export type Control = typeof Control.Type;

/** Whether slices have run side by side, so that a line must say whose it is. */
export function isInterleaved({ lines }: LoopActivity): boolean {
  const turns = lines
    .flatMap(({ slice }) => slice ?? [])
    .filter((slice, index, all) => slice !== all[index - 1]);
  return new Set(turns).size < turns.length;
}

export function isLive(activity: LoopActivity | null): boolean {
  return activity !== null && activity.state !== "ended" && activity.state !== "killed";
}
