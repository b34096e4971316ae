/** `.ember/run/live.json`: what a running loop says about itself, for `status`, `dash` and the Loop page. */
import * as Schema from "effect/Schema";

export const LIVE_VERSION = 1;

/** Lines of activity that the file keeps: the latest. */
export const LIVE_LINES = 200;

export const ActivityLine = Schema.Struct({
  at: Schema.String,
  /** A `step` of the loop, what the agent `says`, a `tool` that it calls, and `good` or `bad` news. */
  kind: Schema.Literals(["step", "says", "tool", "good", "bad"]),
  text: Schema.String,
  slice: Schema.NullOr(Schema.String),
});
export type ActivityLine = typeof ActivityLine.Type;

/** A slice that is being worked on. */
export const LiveSlice = Schema.Struct({
  id: Schema.String,
  /** `waiting` is for a rate limit's reset. */
  step: Schema.Literals(["preflight", "agent", "checks", "evaluator", "finishing", "waiting"]),
  startedAt: Schema.String,
  /** The top of the checkout or workspace where it works. */
  folder: Schema.String,
  /** The commit that it started from. */
  base: Schema.NullOr(Schema.String),
});
export type LiveSlice = typeof LiveSlice.Type;

export const LiveLoop = Schema.Struct({
  version: Schema.Literal(LIVE_VERSION),
  /** The loop counts as running while this process lives, until `endedAt` is set. */
  pid: Schema.Int,
  agent: Schema.String,
  startedAt: Schema.String,
  endedAt: Schema.NullOr(Schema.String),
  paused: Schema.Boolean,
  caps: Schema.Struct({ slices: Schema.Finite, hours: Schema.Finite, spendUsd: Schema.Finite }),
  slicesTaken: Schema.Int,
  costUsd: Schema.NullOr(Schema.Finite),
  /** Several under `--parallel`. */
  slices: Schema.Array(LiveSlice),
  /** Oldest first. */
  activity: Schema.Array(ActivityLine),
});
export type LiveLoop = typeof LiveLoop.Type;
