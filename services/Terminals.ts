import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type { Agent } from "../src/domain/agent/agent.ts";
import type { Caller } from "../src/domain/commands/caller.ts";
import type { PaneSummary } from "../src/domain/pane/summary.ts";
import type { Layout, PaneId, SessionId } from "../src/domain/session/session.ts";
import type { Pane, TooManyPanes } from "./Panes.ts";
import type { FolderNotFound, ProgramNotFound, SpawnFailed } from "./Processes.ts";
import type { BadName, Session } from "./Sessions.ts";

export class ProfileNotFound extends Data.TaggedError("ProfileNotFound")<{ readonly message: string }> {}

export class NotATerminal extends Data.TaggedError("NotATerminal")<{ readonly message: string }> {}

export type StartFailure = TooManyPanes | ProfileNotFound | ProgramNotFound | FolderNotFound | SpawnFailed;

export type TerminalProgram =
  /** With no profile, the one that the settings name, or else the user's own shell. */
  | { readonly kind: "shell"; readonly profile?: string | undefined }
  /** `planning` holds it to plan mode for as long as the pane lasts. It needs `Attach.planning`. */
  | {
      readonly kind: "agent";
      readonly agent: Agent;
      readonly args: ReadonlyArray<string>;
      readonly planning?: boolean;
    }
  | { readonly kind: "command"; readonly program: string; readonly args: ReadonlyArray<string> };

export interface TerminalRequest {
  readonly program: TerminalProgram;
  /** As it was typed: it may start with `~`, or be relative to the caller's folder. */
  readonly folder?: string | undefined;
  readonly name?: string | undefined;
  /** For an agent, the conversation to resume. */
  readonly conversation?: string | undefined;
  readonly caller: Caller;
}

/** The variables that belong to a folder, such as a workspace's port. */
export type VariablesOf = (folder: string) => Effect.Effect<Readonly<Record<string, string>>>;

/** A session made of panes. */
export interface Terminal {
  panes(): ReadonlyArray<Pane>;
  summaries(): ReadonlyArray<PaneSummary>;
  activePane(): Pane;
  layout(): Layout;
  /** `shares` and `active` must describe the panes that there are. */
  setLayout(layout: Layout): void;
  /** Adds a shell after a pane, in its folder. */
  split(beside: PaneId, direction: Layout["direction"], caller: Caller): Effect.Effect<Pane, StartFailure>;
  /** What a pane shows now or, with `lines`, the end of its history. */
  readPane(id: PaneId, lines?: number): Effect.Effect<string>;
  /** Erases a pane's history, and its screen above the prompt. */
  clear(id: PaneId): Effect.Effect<void>;
  /** Closing the last pane closes the session. */
  closePane(id: PaneId): Effect.Effect<void>;
}

/** The driver for sessions that are terminals. */
export class Terminals extends Context.Service<
  Terminals,
  {
    create(request: TerminalRequest): Effect.Effect<Session, StartFailure | BadName>;
    find(session: SessionId): Effect.Effect<Terminal, NotATerminal>;
    /** Every pane that starts from now on, a split or a revived one too, gets its folder's. */
    addVariables(variablesOf: VariablesOf): Effect.Effect<void>;
    /** Those of all the sources together, for what starts in a folder without a pane. */
    readonly variablesOf: VariablesOf;
    /** Deletes the history that no session can show again. Run once the sessions are restored. */
    readonly sweep: Effect.Effect<void>;
  }
>()("ember/Terminals") {}
