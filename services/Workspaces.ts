import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Stream from "effect/Stream";
import type { Caller } from "../src/domain/commands/caller.ts";
import type { SessionId } from "../src/domain/session/session.ts";
import type { ShownSettings } from "../src/domain/workspace/settings.ts";
import type {
  IssueText,
  LinkedPullRequest,
  Workspace,
  WorkspaceId,
  WorkspaceStatus,
} from "../src/domain/workspace/workspace.ts";

export class WorkspaceNotFound extends Data.TaggedError("WorkspaceNotFound")<{ readonly message: string }> {}

export class WorkspaceFailed extends Data.TaggedError("WorkspaceFailed")<{ readonly message: string }> {}

export type WorkspaceSource =
  /** A new branch, named after the workspace. */
  | { readonly kind: "name" }
  /** The same, but cut at `head`, and with the files of another commit as its uncommitted changes. */
  | { readonly kind: "files"; readonly head: string; readonly files: string }
  /** A local or a remote branch. If there is none, it is cut from the base. */
  | { readonly kind: "branch"; readonly branch: string }
  | { readonly kind: "pullRequest"; readonly number: number }
  | { readonly kind: "issue"; readonly issue: IssueText };

export interface NewWorkspace {
  /** Any folder in the repository. */
  readonly folder: string;
  /** One that is taken is refused. Without one, a free name is made from the source. */
  readonly name?: string | undefined;
  readonly source: WorkspaceSource;
  readonly base?: string | undefined;
  /** By default `in-progress`. */
  readonly status?: WorkspaceStatus | undefined;
  /** The user trusts its scripts as they are. */
  readonly trust?: boolean | undefined;
  readonly caller: Caller;
}

export interface UpdateResult {
  readonly outcome: "current" | "updated" | "conflicts" | "aborted";
  readonly files: ReadonlyArray<string>;
  readonly notices: ReadonlyArray<string>;
}

type Changed = Effect.Effect<Workspace, WorkspaceFailed>;

/** Git worktrees that Ember made, each with its branch, port, scripts and column. */
export class Workspaces extends Context.Service<
  Workspaces,
  {
    /** Starts its setup, if that is trusted, and no other session. A failure leaves nothing behind. */
    create(request: NewWorkspace): Changed;
    /** The oldest first, archived ones too. */
    readonly list: Effect.Effect<ReadonlyArray<Workspace>>;
    /** By id, name or branch; the caller's project settles a tie. With no reference, the one that the caller is in. */
    resolve(reference: string | undefined, caller: Caller): Effect.Effect<Workspace, WorkspaceNotFound>;
    holding(folder: string): Effect.Effect<Workspace | undefined>;
    /** As `list`, at once and then at each change. */
    readonly changes: Stream.Stream<ReadonlyArray<Workspace>>;
    /** Looks again at one workspace or at all: how far behind it is, its branch and its scripts. */
    refresh(id?: WorkspaceId): Effect.Effect<void>;
    /** Looks again at which would conflict. */
    readonly compare: Effect.Effect<void, WorkspaceFailed>;

    move(id: WorkspaceId, status: WorkspaceStatus): Changed;
    notePullRequest(id: WorkspaceId, pullRequest: LinkedPullRequest | null): Changed;
    /** Moves no commit and no file. */
    setBase(id: WorkspaceId, base: string, caller: Caller): Changed;
    /** Fetches the base and takes it in. Conflicts are left in the files. */
    update(
      id: WorkspaceId,
      method: "merge" | "rebase" | "abort",
      caller: Caller,
    ): Effect.Effect<UpdateResult, WorkspaceFailed>;

    /** Runs its archive script, closes its sessions, saves everything and removes the worktree. */
    archive(
      id: WorkspaceId,
      caller: Caller,
      options?: { readonly skipScript?: boolean | undefined },
    ): Changed;
    restore(id: WorkspaceId, caller: Caller): Changed;
    /** Deletes an archived workspace, with all that was saved of it. Commits that nothing else holds get a branch. */
    remove(id: WorkspaceId): Effect.Effect<{ readonly keptOn: string | null }, WorkspaceFailed>;

    /** The first brief that waits, which only a person may send. */
    brief(id: WorkspaceId): Effect.Effect<string | null>;
    dropBrief(id: WorkspaceId): Changed;
    dropNotices(id: WorkspaceId): Changed;
    /** The files that were copied into it from the main checkout. */
    copied(id: WorkspaceId): Effect.Effect<ReadonlyArray<string>>;

    /** Read afresh from its worktree, or else from the main checkout. */
    settings(id: WorkspaceId): Effect.Effect<ShownSettings, WorkspaceFailed>;
    /** With the fingerprint that was shown, it fails if they have changed since. */
    trust(id: WorkspaceId, fingerprint?: string): Effect.Effect<ShownSettings, WorkspaceFailed>;
    /** For what starts in it: its port and paths, and the settings file's variables if they are trusted. */
    variables(id: WorkspaceId): Effect.Effect<Readonly<Record<string, string>>, WorkspaceFailed>;
    /** Gives no session if there is no need to run it. */
    setUp(
      id: WorkspaceId,
      caller: Caller,
      options?: { readonly force?: boolean | undefined },
    ): Effect.Effect<SessionId | null, WorkspaceFailed>;
    /** By default the default script. One that is running is started afresh. */
    runScript(
      id: WorkspaceId,
      name: string | undefined,
      caller: Caller,
    ): Effect.Effect<SessionId, WorkspaceFailed>;
    stopScripts(id: WorkspaceId, name?: string): Effect.Effect<void>;
  }
>()("ember/Workspaces") {}
