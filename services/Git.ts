import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Environment } from "../src/domain/host/localProtocol.ts";
import type { LoggedCommit, LogRequest } from "../src/domain/project/gitLog.ts";
import type { GitStatus } from "../src/domain/project/gitStatus.ts";

export class GitFailed extends Data.TaggedError("GitFailed")<{ readonly message: string }> {}

export interface Repository {
  /** The top of this working tree. */
  readonly root: string;
  /** The top of the main working tree, which a repository's worktrees share. */
  readonly main: string;
}

export interface DiffRequest {
  /** A commit or a range, which must not start with a dash. By default, the last commit. */
  readonly against: string | undefined;
  /** Absolute. With none, the whole repository. */
  readonly paths: ReadonlyArray<string>;
}

export interface Diff {
  readonly text: string;
  /** A sentence, if it is not whole. */
  readonly leftOut: string | null;
}

/**
 * - `guarded` runs no hook or filter and reaches no remote. It may still write objects and refs. A diff
 *   needs `--no-ext-diff --no-textconv` as well, and a merge may run a driver from the config.
 * - `user` is git as in the user's terminal, for what they asked for: a commit, a push, a merge.
 * - `userWithoutHooks` is the same for files that may be a stranger's, which a hook's path can lead into.
 */
export type GitMode = "guarded" | "user" | "userWithoutHooks";

export interface GitOptions {
  /** By default `guarded`. */
  readonly mode?: GitMode | undefined;
  readonly stdin?: string | undefined;
  /** By default `limits.gitSeconds` when guarded, and otherwise `limits.gitWriteSeconds`. */
  readonly seconds?: number | undefined;
  /** A file from `temporaryIndex`, to use in place of the index. */
  readonly index?: string | undefined;
  /** The caller's, for its SSH agent and the like. By default, and when guarded, a login shell's. */
  readonly environment?: Environment | undefined;
  /** Tries again for about three seconds while another git has the index. Only for a call that can be repeated. */
  readonly waitsForIndex?: boolean | undefined;
  /** Set on top of the environment. */
  readonly variables?: Environment | undefined;
  /** Characters that are kept of the output. By default `limits.gitOutputBytes`. */
  readonly kept?: number | undefined;
  /** Of standard input and output. With `latin1`, each character is one byte. */
  readonly encoding?: "utf8" | "latin1" | undefined;
}

export interface GitOutput {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
  /** There was more output than is kept. */
  readonly isCut: boolean;
}

export interface SnapshotRequest {
  readonly message: string;
  /** By default HEAD, if there is one. */
  readonly parents?: ReadonlyArray<string> | undefined;
  /** For all of it, once its turn has come. By default `limits.gitSeconds`. */
  readonly seconds?: number | undefined;
  /** Asked about each untracked file that is not ignored, by its path from the top. */
  readonly leavesOut?: ((path: string) => boolean) | undefined;
  /** Asked about each tracked or staged file that has changed. It is held as HEAD has it, unless it is gone. */
  readonly withholds?: ((path: string) => boolean) | undefined;
  /** With more untracked files than this, it fails before it reads any of them. */
  readonly mostUntracked?: number | undefined;
  /** A larger untracked file is left out. */
  readonly largestFileBytes?: number | undefined;
  /** By default `guarded`, which stores a changed file without its filter, such as Git LFS. */
  readonly mode?: GitMode | undefined;
}

export interface Snapshot {
  /** No ref holds it yet. */
  readonly commit: string;
  readonly tree: string;
  /** Null before the first commit. */
  readonly head: string | null;
  /** Untracked files that it lacks. Another repository inside this one is among them, with a final slash. */
  readonly leftOut: ReadonlyArray<string>;
}

/**
 * Runs git in repositories, which may be a stranger's. A call takes no optional lock, has a time limit,
 * and fails with the reason where git would ask for a password. Unless its mode says otherwise, it runs
 * no program that the repository names. A repository has one guarded call in flight and one other, so
 * that a slow hook or remote holds up no badge.
 */
export class Git extends Context.Service<
  Git,
  {
    /** The repository that holds a folder. It reads files and starts no process. */
    find(folder: string): Effect.Effect<Repository | undefined>;
    /** Runs in `repository.root`, and gives any exit code. Put `--end-of-options` or `--` before others' words. */
    run(
      repository: Repository,
      words: ReadonlyArray<string>,
      options?: GitOptions,
    ): Effect.Effect<GitOutput, GitFailed>;
    /** The output, less its last line break. It fails unless git succeeds and the output is whole. */
    text(
      repository: Repository,
      words: ReadonlyArray<string>,
      options?: GitOptions,
    ): Effect.Effect<string, GitFailed>;
    /** Tells, until the scope ends, of each call that may have changed a working tree's files or its HEAD. */
    onRewrite(listener: (repository: Repository) => void): Effect.Effect<void, never, Scope.Scope>;
    /** A copy of the index, with its stat data, or with `empty` a blank one. It is deleted with the scope. */
    temporaryIndex(
      repository: Repository,
      start?: "copy" | "empty",
    ): Effect.Effect<string, GitFailed, Scope.Scope>;
    /** Commits the working tree as it stands, untracked files too, and touches no index, ref or stash. */
    snapshot(repository: Repository, request: SnapshotRequest): Effect.Effect<Snapshot, GitFailed>;
    status(repository: Repository): Effect.Effect<GitStatus, GitFailed>;
    /** Untracked files count as added, except in a range of commits. */
    diff(repository: Repository, request: DiffRequest): Effect.Effect<Diff, GitFailed>;
    /** The newest first. A repository with no commit has none. */
    log(repository: Repository, request: LogRequest): Effect.Effect<ReadonlyArray<LoggedCommit>, GitFailed>;
    /** How a folder differs between two commits: git's letter and the path, a line for each file. */
    changedFiles(
      repository: Repository,
      folder: string,
      from: string,
      to: string,
    ): Effect.Effect<ReadonlyArray<string>, GitFailed>;
    /** The address of the remote `origin`, as it is written. It may hold a token. */
    origin(repository: Repository): Effect.Effect<string | undefined, GitFailed>;
  }
>()("ember/Git") {}
