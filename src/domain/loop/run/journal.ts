/**
 * All that is known of an unfinished slice. It is written before each step, and a step may be taken again
 * from it without harm, so a kill anywhere loses only the step in hand.
 */
import * as Schema from "effect/Schema";
import { LoopConfig } from "../config.ts";
import {
  Baseline,
  CheckReceipt,
  type Criterion,
  LoopState,
  type Prd,
  type Slice,
  Verdict,
} from "../state.ts";
import { LoopWorkspace, Step } from "./activity.ts";

export const JOURNAL_VERSION = 1;

const Texts = Schema.Array(Schema.String);

export const CheckRun = Schema.Struct({ ...CheckReceipt.fields, output: Schema.String });
export type CheckRun = typeof CheckRun.Type;

/** A file that git would offer to commit, and that is no work of the slice's. It stays where it is. */
const Bystander = Schema.Struct({
  path: Schema.String,
  /** Its time of last change, if it becomes the slice's by changing again. What checks write has null. */
  changedAt: Schema.NullOr(Schema.Finite),
});

/** What a slice could change without a diff showing it, as it was before the agent began. */
export const Surroundings = Schema.Struct({
  /** A folder ends in a slash. */
  ignored: Texts,
  editedSubmodules: Texts,
  /** Files that git was told not to look at. */
  unwatched: Texts,
  /** The last commits of other branches, which are no work of the slice's. */
  otherTips: Texts,
  hookFile: Schema.String,
  /** Hashes of git's settings and of that hook, by name. */
  settings: Schema.Record(Schema.String, Schema.String),
});
export type Surroundings = typeof Surroundings.Type;

/** `abandoned` returns the slice to pending: it was discarded, or the loop stopped before it could be judged. */
export const SliceResult = Schema.Literals(["done", "failed", "blocked", "unproven", "abandoned"]);
export type SliceResult = typeof SliceResult.Type;

export const Ending = Schema.Struct({
  result: SliceResult,
  summary: Schema.String,
  /** For the fix slice. */
  findings: Texts,
});
export type Ending = typeof Ending.Type;

/** What is read once, when a loop starts. */
export const Terms = Schema.Struct({
  config: LoopConfig,
  /** Agents' ids. */
  agent: Schema.String,
  evaluator: Schema.String,
  /** `runner.model`, if it is meant for `agent`. */
  model: Schema.NullOr(Schema.String),
});
export type Terms = typeof Terms.Type;

export const Journal = Schema.Struct({
  version: Schema.Literal(JOURNAL_VERSION),
  runId: Schema.String,
  terms: Terms,
  workspace: Schema.NullOr(LoopWorkspace),
  /** As in `refs/heads/main`. Null while HEAD is detached. */
  branch: Schema.NullOr(Schema.String),
  sliceId: Schema.String,
  /** The state before the slice. The state after it follows from this alone, whatever an agent did to the file. */
  before: LoopState,
  /** The PRD as it was then. */
  prdText: Schema.String,
  /** `EMBER.md` has no uncommitted change, so the loop commits what it adds. Set with `completedAt`. */
  commitsMemory: Schema.Boolean,

  /** The one to take next. */
  step: Step,
  base: Schema.String,
  bystanders: Schema.Array(Bystander),
  surroundings: Surroundings,
  /** Submodules with edits, and ignored files that the slice made. */
  uncommitted: Texts,
  changedSettings: Texts,
  /** The config and the PRDs, by path, as they must stay. */
  guarded: Schema.Record(Schema.String, Schema.Struct({ fingerprint: Schema.String, base64: Schema.String })),
  /** Those of them that the slice changed, and the state. They are put back. */
  tampered: Texts,
  preflight: Schema.Array(CheckRun),
  /** From the attempts before it. */
  baseline: Baseline,
  /** Runs of the agent that ended well and changed nothing. */
  idleRuns: Schema.Int,
  /** A run has begun and not ended well, so the tree may hold a part of the work. */
  wasCutShort: Schema.Boolean,
  /** The agent's last message. */
  reply: Schema.String,
  /** The last of the slice's commits. It is `base` if there are none, and null until that is known. */
  commit: Schema.NullOr(Schema.String),
  commits: Texts,
  checks: Schema.Array(CheckRun),
  verdict: Schema.NullOr(Verdict),
  ending: Schema.NullOr(Ending),
  revertedDiff: Schema.String,
  costUsd: Schema.NullOr(Schema.Finite),
  milliseconds: Schema.Finite,
  /** Set with the step `record`, so that taking it twice writes the same. */
  completedAt: Schema.NullOr(Schema.String),
});
export type Journal = typeof Journal.Type;

export type JournalStart = Pick<
  Journal,
  "runId" | "terms" | "workspace" | "branch" | "sliceId" | "before" | "prdText" | "base" | "bystanders"
>;

export function newJournal(start: JournalStart): Journal {
  return {
    version: JOURNAL_VERSION,
    ...start,
    commitsMemory: false,
    step: "preflight",
    surroundings: {
      ignored: [],
      editedSubmodules: [],
      unwatched: [],
      otherTips: [],
      hookFile: "",
      settings: {},
    },
    uncommitted: [],
    changedSettings: [],
    guarded: {},
    tampered: [],
    preflight: [],
    baseline: { passing: [], settings: {} },
    idleRuns: 0,
    wasCutShort: false,
    reply: "",
    commit: null,
    commits: [],
    checks: [],
    verdict: null,
    ending: null,
    revertedDiff: "",
    costUsd: null,
    milliseconds: 0,
    completedAt: null,
  };
}

export interface Subject {
  readonly slice: Slice;
  readonly prd: Prd;
  readonly criteria: ReadonlyArray<Criterion>;
}

/** A journal is only ever begun for a slice of its own state. */
export function subjectOf({ before, sliceId }: Pick<Journal, "before" | "sliceId">): Subject {
  const slice = before.slices[sliceId] as Slice;
  const prd = before.prds[slice.prdId] as Prd;
  return { slice, prd, criteria: slice.criterionIds.flatMap((id) => prd.criteria[id] ?? []) };
}

export function addCost(sum: number | null, cost: number | null): number | null {
  return cost === null ? sum : (sum ?? 0) + cost;
}
