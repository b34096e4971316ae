/** `.ember/state.json`. Every time in it is an ISO 8601 text. */
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";

export const STATE_VERSION = 1;

/** A key that a file may leave out. */
export function orElse<Value>(schema: Schema.Codec<Value, unknown>, fallback: NoInfer<Value>) {
  return schema.pipe(Schema.withDecodingDefaultTypeKey(Effect.succeed(fallback)));
}

const Texts = orElse(Schema.Array(Schema.String), []);
const TextOrNull = orElse(Schema.NullOr(Schema.String), null);

export const Verdict = Schema.Struct({
  passed: Schema.Boolean,
  issues: Schema.Array(Schema.String),
  summary: Schema.String,
});
export type Verdict = typeof Verdict.Type;

export const CheckReceipt = Schema.Struct({
  command: Schema.String,
  /** `flaky` failed and then passed. `alreadyFailing` was red before the slice, and still is. */
  result: Schema.Literals(["passed", "flaky", "alreadyFailing", "failed"]),
  milliseconds: Schema.Finite,
});
export type CheckReceipt = typeof CheckReceipt.Type;

/** Why a criterion counts as done. */
export const Receipt = Schema.Struct({
  sliceId: Schema.String,
  /** The commit that was judged. With no `commits`, the code met the criterion as it stood. */
  commit: Schema.NullOr(Schema.String),
  /** The slice's own commits, oldest first. */
  commits: Schema.Array(Schema.String),
  checks: Schema.Array(CheckReceipt),
  verdict: Verdict,
  /** Null if the agent reports none. */
  costUsd: Schema.NullOr(Schema.Finite),
  milliseconds: Schema.Finite,
  completedAt: Schema.String,
  agent: Schema.optionalKey(Schema.String),
  /** The workspace's branch, if the work is not on the checkout's own. */
  branch: Schema.optionalKey(Schema.String),
});
export type Receipt = typeof Receipt.Type;

export const CriterionStatus = Schema.Literals(["pending", "done", "unproven"]);

export const Criterion = Schema.Struct({
  /** As in `AC-001`. It is the criterion's key in its PRD. */
  id: Schema.String,
  text: Schema.String,
  status: orElse(CriterionStatus, "pending"),
  completedAt: TextOrNull,
  /** Null for one that a person ticked. */
  completedBySlice: TextOrNull,
  receipt: Schema.optionalKey(Receipt),
  /** Whether its box was ticked when the PRD was last read, so that a change of it can be told. */
  ticked: Schema.optionalKey(Schema.Boolean),
  /** Its box was ticked while a run was unfinished. The tick may be the agent's, and counts for nothing. */
  doubted: Schema.optionalKey(Schema.Boolean),
});
export type Criterion = typeof Criterion.Type;

/** `archived` is a PRD whose file is gone. */
export const PrdStatus = Schema.Literals(["pending", "in_progress", "completed", "archived"]);

export const Prd = Schema.Struct({
  id: Schema.String,
  title: orElse(Schema.String, ""),
  /** Its path inside `docs/prd`. */
  filename: orElse(Schema.String, ""),
  status: orElse(PrdStatus, "pending"),
  priority: orElse(Schema.NullOr(Schema.Union([Schema.String, Schema.Finite])), "normal"),
  /** The ids of PRDs. */
  dependsOn: Texts,
  /** In the order of the file. */
  criteria: orElse(Schema.Record(Schema.String, Criterion), {}),
});
export type Prd = typeof Prd.Type;

/** How things stood before attempts that were not accepted. */
export const Baseline = Schema.Struct({
  /** The checks that passed. None of them is excused for failing in a later pre-flight. */
  passing: Schema.Array(Schema.String),
  /** The hashes of those of git's settings that were changed since. Null for one that was not set. */
  settings: Schema.Record(Schema.String, Schema.NullOr(Schema.String)),
});
export type Baseline = typeof Baseline.Type;

/** A slice is `failed` when its work was reverted, whether or not a fix slice has taken over. */
const SliceStatus = Schema.Literals(["pending", "running", "done", "blocked", "failed", "unproven"]);

export const Slice = Schema.Struct({
  /** As in `001:ac-001` and `001:fix-1`. */
  id: Schema.String,
  prdId: Schema.String,
  /** Ember makes `direct` and `fix`. */
  kind: orElse(Schema.String, "direct"),
  title: orElse(Schema.String, ""),
  status: orElse(SliceStatus, "pending"),
  criterionIds: Texts,
  /** The ids of slices. */
  dependsOn: Texts,
  createdAt: TextOrNull,
  completedAt: TextOrNull,
  /** How many fixes its criterion has been given, this one included. */
  reviewIterations: orElse(Schema.Finite, 0),
  /** Why it is blocked, failed or unproven. */
  blockReason: TextOrNull,
  /** What a fix slice carries from the slice that it replaces. */
  fix: Schema.optionalKey(
    Schema.Struct({
      of: Schema.String,
      findings: Schema.Array(Schema.String),
      revertedDiff: Schema.String,
      /** What it left on disk that no revert reaches. */
      uncommitted: Schema.optionalKey(Schema.Array(Schema.String)),
    }),
  ),
  /** What it is held to. A running slice has its own, in case `reset` leaves its work unjudged. */
  baseline: Schema.optionalKey(Baseline),
});
export type Slice = typeof Slice.Type;

/** One attempt at a slice. */
export const HistoryEntry = Schema.Struct({
  runId: orElse(Schema.String, ""),
  sliceId: Schema.String,
  /** One word for how it ended, such as `done`, `failed`, `blocked`, `unproven` or `error`. */
  verdict: orElse(Schema.String, ""),
  summary: orElse(Schema.NullOr(Schema.String), ""),
  completedAt: TextOrNull,
  costUsd: orElse(Schema.NullOr(Schema.Finite), null),
  milliseconds: Schema.optionalKey(Schema.Finite),
  /** The attempt's work is the difference between these two commits, even if it was reverted. */
  base: Schema.optionalKey(Schema.String),
  commit: Schema.optionalKey(Schema.String),
  /** Of an attempt that is not done. It holds while the files are those of this commit. */
  baseline: Schema.optionalKey(Schema.Struct({ ...Baseline.fields, commit: Schema.String })),
});
export type HistoryEntry = typeof HistoryEntry.Type;

/** A value that was read from a file also has the file's unknown keys, so change it by spreading. */
export const LoopState = Schema.Struct({
  version: orElse(Schema.Literal(STATE_VERSION), STATE_VERSION),
  projectRoot: orElse(Schema.String, ""),
  lastSyncedAt: TextOrNull,
  prds: orElse(Schema.Record(Schema.String, Prd), {}),
  slices: orElse(Schema.Record(Schema.String, Slice), {}),
  /** The unfinished run, which the loop decodes for itself: another tool's has another shape. */
  currentRun: orElse(Schema.NullOr(Schema.Record(Schema.String, Schema.Unknown)), null),
  history: orElse(Schema.Array(HistoryEntry), []),
  learnings: orElse(Schema.Array(Schema.Unknown), []),
});
export type LoopState = typeof LoopState.Type;

export function emptyState(projectRoot: string): LoopState {
  return {
    version: STATE_VERSION,
    projectRoot,
    lastSyncedAt: null,
    prds: {},
    slices: {},
    currentRun: null,
    history: [],
    learnings: [],
  };
}
