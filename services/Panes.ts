import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type * as Stream from "effect/Stream";
import type { Agent } from "../src/domain/agent/agent.ts";
import type { BlockList } from "../src/domain/blocks/BlockList.ts";
import type { BlockNews } from "../src/domain/blocks/block.ts";
import type { HistorySource } from "../src/domain/history/format.ts";
import type { Conversation } from "../src/domain/session/savedTerminal.ts";
import type { PaneId, SessionId } from "../src/domain/session/session.ts";
import type { StatusSignal } from "../src/domain/status/signals.ts";
import type { Tracker } from "../src/domain/status/tracker.ts";
import type { HostFrame } from "../src/domain/terminal/frames.ts";
import type { Screen, ScreenDetail, Size } from "../src/domain/terminal/screen.ts";
import type { Exit } from "../src/domain/terminal/signals.ts";
import type { Viewer } from "./Bridge.ts";
import type { Snapshot } from "./Mirrors.ts";
import type { Launch, SpawnFailed } from "./Processes.ts";

export class TooManyPanes extends Data.TaggedError("TooManyPanes")<{ readonly message: string }> {}

export type Unsubscribe = () => void;

/** What a terminal must be fed, in order, to stay the same as the pane. */
export type PaneOutput =
  { readonly kind: "output"; readonly bytes: Uint8Array } | { readonly kind: "size"; readonly size: Size };

export interface PaneFacts {
  /** What the program last called itself, or empty. */
  readonly title: string;
  readonly cwd: string;
  /** The conversation of the agent that runs there now, once it is known. */
  readonly conversation: Conversation | null;
  /** Set once the program has ended. */
  readonly exit: Exit | null;
  /** The latest typing, and whether it was done in a window. */
  readonly lastInput: { readonly at: number; readonly inWindow: boolean } | null;
}

export interface PaneProgram {
  readonly launch: Launch;
  readonly kind: "shell" | "program";
  /** The name to show for it. */
  readonly name: string;
  readonly agent?: Agent | undefined;
}

/** One pty and its screen. The methods that give no effect are called for every key or chunk. */
export interface Pane {
  readonly id: PaneId;
  readonly session: SessionId;
  /** Closes with the pane. */
  readonly scope: Scope.Scope;
  readonly startedByAgent: boolean;
  /** Runs a program below what the screen already shows. Whatever ran before must have ended. */
  start(program: PaneProgram): Effect.Effect<void, SpawnFailed>;
  /** Sends input, as if typed. False if none of it was taken, because the program has left too much unread. */
  type(input: string | Uint8Array): boolean;
  /** Draws on the screen, as if the program had printed it. */
  print(text: string): void;

  /** Of its program. Null while none runs. */
  pid(): number | null;
  tracker(): Tracker;
  facts(): PaneFacts;
  signal(signal: StatusSignal): void;
  setConversation(conversation: Conversation): void;
  /** Waits until the latest input has had time to take effect, and the tracker has seen the result. */
  readonly settle: Effect.Effect<void>;

  screen(detail?: ScreenDetail): Effect.Effect<Screen>;
  lastLines(count: number): Effect.Effect<ReadonlyArray<string>>;
  /** It holds exactly the output that listeners had been given when it was run. */
  snapshot(extent: "screen" | "scrollback"): Effect.Effect<Snapshot>;
  /** For `History` to read. */
  historySource(): Effect.Effect<HistorySource>;
  readonly blocks: Readonly<Omit<BlockList, "take">>;

  onOutput(listener: (output: PaneOutput) => void): Unsubscribe;
  /** After the tracker and the facts have taken the signal in. */
  onSignal(listener: (signal: StatusSignal) => void): Unsubscribe;
  /** Only what a person types in a window, without mouse and focus reports. */
  onWindowInput(listener: (bytes: Uint8Array) => void): Unsubscribe;
}

export interface PaneOptions {
  /** A pane that had this id before has its history continued. */
  readonly id: PaneId;
  readonly session: SessionId;
  readonly cwd: string;
  /** What an agent starts has at most an agent's rights. */
  readonly startedByAgent: boolean;
}

export class Panes extends Context.Service<
  Panes,
  {
    /** A pane with no program yet. Closing the scope ends its processes, and leaves its history. */
    open(options: PaneOptions): Effect.Effect<Pane, TooManyPanes, Scope.Scope>;
    find(id: PaneId): Pane | undefined;
    connectViewer(send: (frame: HostFrame) => void): Viewer;
    readonly blockNews: Stream.Stream<BlockNews>;
    /** Deletes the history of these panes, or of all. That of an open pane always stays. */
    deleteHistory(panes: ReadonlyArray<PaneId> | "all"): Effect.Effect<void>;
  }
>()("ember/Panes") {}
