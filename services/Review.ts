import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Stream from "effect/Stream";
import type { Caller } from "../src/domain/commands/caller.ts";
import type { DraftMaterial } from "../src/domain/review/briefs.ts";
import type {
  Changes,
  Commit,
  Content,
  DiffSource,
  FileList,
  Hunks,
  Side,
} from "../src/domain/review/diff.ts";
import type { CheckoutReference } from "../src/domain/review/fields.ts";
import type { Check, Merged, MergeMethod, MergePlan, Pull } from "../src/domain/review/pull.ts";
import type { ReviewNews, ReviewState } from "../src/domain/review/state.ts";
import type { Author, Thread } from "../src/domain/review/thread.ts";
import type { CheckpointFailure } from "./Checkpoints.ts";
import type { Diff, Repository } from "./Git.ts";
import type { GitHubFailed } from "./GitHub.ts";

export class NothingToReview extends Data.TaggedError("NothingToReview")<{ readonly message: string }> {}

export class ReviewFailed extends Data.TaggedError("ReviewFailed")<{ readonly message: string }> {}

type ReviewFailure = ReviewFailed | CheckpointFailure | GitHubFailed;

type Done<Value> = Effect.Effect<Value, ReviewFailure>;

export interface DiffChoice {
  readonly source?: DiffSource;
  readonly at?: string;
}

export interface HunksRequest {
  readonly oldBlob?: string;
  readonly newBlob?: string;
  readonly ignoreWhitespace?: boolean;
}

export interface NewThread {
  readonly path: string;
  readonly line: number;
  readonly endLine?: number;
  readonly side?: Side;
  readonly blob?: string;
  readonly text: string;
}

export interface CommitRequest {
  readonly message: string;
  readonly path?: ReadonlyArray<string>;
  readonly except?: ReadonlyArray<string>;
}

export interface PullText {
  readonly title?: string;
  readonly body?: string;
}

/** Git's words, for `runCommit` and `runPush` or for a terminal. */
export interface PreparedCommit {
  readonly words: ReadonlyArray<string>;
  readonly files: number;
  /** What it would have taken, but for the secrets that may be in them. */
  readonly heldBack: ReadonlyArray<string>;
}

export interface PushRequest {
  readonly force?: boolean;
  readonly withSecrets?: boolean;
}

export interface PreparedPush {
  readonly words: ReadonlyArray<string>;
  readonly remote: string;
  readonly branch: string;
}

/** One working tree, for one caller. Paths are from its top. */
export interface OpenReview {
  readonly repository: Repository;
  /** The repository's `[prompts]`. */
  readonly prompts: Effect.Effect<Readonly<Record<string, string>>>;
  /** With the pull request as it was last seen. */
  readonly state: Done<ReviewState>;
  /** Asks GitHub. What goes wrong there is told in the state. */
  readonly refresh: Done<void>;

  readonly files: Done<FileList>;
  file(path: string): Done<Content>;
  blob(id: string): Done<Content>;
  changes(choice: DiffChoice): Done<Changes>;
  hunks(request: HunksRequest): Done<Hunks>;
  patch(choice: DiffChoice, path?: string): Done<Diff>;
  readonly commits: Done<ReadonlyArray<Commit>>;
  discard(path: string): Done<{ readonly checkpoint: string; readonly paths: ReadonlyArray<string> }>;

  thread(id: string): Done<Thread>;
  comment(thread: NewThread, author: Author): Done<Thread>;
  /** These two go to GitHub for a thread from there, and ask nobody. */
  reply(thread: string, text: string, author: Author): Done<Thread>;
  setResolved(thread: string, isResolved: boolean): Done<Thread>;
  editComment(comment: string, text: string): Done<Thread>;
  deleteComment(commentOrThread: string): Done<void>;
  markSent(threads: ReadonlyArray<Thread>): Done<void>;

  /** Stages the files. */
  prepareCommit(request: CommitRequest): Done<PreparedCommit>;
  runCommit(commit: PreparedCommit): Done<string>;
  preparePush(request: PushRequest): Done<PreparedPush>;
  runPush(push: PreparedPush): Done<void>;
  draftMaterial(of: DraftMaterial["of"], except: ReadonlyArray<string>): Done<DraftMaterial>;

  /** Asked afresh. It fails if there is none. */
  readonly pull: Done<Pull>;
  log(pull: Pull, check: Check): Done<string>;
  createPull(text: PullText, isDraft: boolean): Done<Pull>;
  editPull(text: PullText, isReady: boolean): Done<Pull>;
  readonly planMerge: Done<MergePlan>;
  merge(head: string, method: MergeMethod): Done<Merged>;
}

/** Diffs, comments and the pull request of a working tree. It also notices a workspace's PR being merged. */
export class Review extends Context.Service<
  Review,
  {
    open(reference: CheckoutReference, caller: Caller): Effect.Effect<OpenReview, NothingToReview>;
    /** Asks GitHub now about each unfinished workspace that has been pushed. */
    readonly refreshPulls: Effect.Effect<void>;
    /** The files are looked at, and GitHub is asked, only while this runs. */
    news(reference: CheckoutReference): Stream.Stream<ReviewNews>;
  }
>()("ember/Review") {}
