import * as Schema from "effect/Schema";
import { Checkpoint } from "../checkpoint/checkpoint.ts";
import { GitHubTrouble, Pull } from "./pull.ts";
import { Thread } from "./thread.ts";

export const ReviewState = Schema.Struct({
  /** The top of the working tree. */
  root: Schema.String,
  workspace: Schema.NullOr(Schema.Struct({ id: Schema.String, name: Schema.String })),
  /** Null when HEAD is detached. */
  branch: Schema.NullOr(Schema.String),
  /** Null before the first commit. */
  head: Schema.NullOr(Schema.String),
  /** What the whole branch is compared with, such as `origin/main`. Null if there is nothing. */
  base: Schema.NullOr(Schema.String),
  /** It changes when a file, HEAD or the base does. Lists and diffs are then worth asking for again. */
  revision: Schema.String,
  uncommittedFiles: Schema.Int,
  /** Those of them that may hold secrets, and that a commit takes only by name. */
  heldBack: Schema.Array(Schema.String),
  /** Where a push goes. Null with no remote. */
  remote: Schema.NullOr(Schema.String),
  /** Whether the remote has the branch. */
  isPublished: Schema.Boolean,
  unpushedCommits: Schema.Int,
  /** The newest first. */
  checkpoints: Schema.Array(Checkpoint),
  /** Why the last turn here has no checkpoint. */
  checkpointNotice: Schema.NullOr(Schema.String),
  /** Resolved ones too, by path and line. */
  threads: Schema.Array(Thread),
  /** The branch's pull request, as it was last seen. */
  pull: Schema.NullOr(Pull),
  github: Schema.Struct({
    /** Epoch milliseconds. Null until GitHub has first been asked. */
    checkedAt: Schema.NullOr(Schema.Finite),
    /** The message says what to do. */
    problem: Schema.NullOr(Schema.Struct({ kind: GitHubTrouble, message: Schema.String })),
  }),
});
export type ReviewState = typeof ReviewState.Type;

/** The whole state, at once and at each change. A session is followed from one repository to the next. */
export const ReviewNews = Schema.Union([
  Schema.Struct({ kind: Schema.Literal("ready"), state: ReviewState }),
  /** There is no such workspace or session, or it is in no repository. */
  Schema.Struct({ kind: Schema.Literal("nothing"), message: Schema.String }),
  Schema.Struct({ kind: Schema.Literal("failed"), message: Schema.String }),
]);
export type ReviewNews = typeof ReviewNews.Type;
