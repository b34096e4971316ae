import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type * as Stream from "effect/Stream";
import type { CommandError } from "../src/domain/commands/CommandError.ts";
import type { Caller } from "../src/domain/commands/caller.ts";
import type { CommandResult, Topic, TopicEvent } from "../src/domain/host/api.ts";
import type { Build, Environment } from "../src/domain/host/localProtocol.ts";
import type { PaneId, SessionId } from "../src/domain/session/session.ts";
import type { HostFrame, ViewerFrame } from "../src/domain/terminal/frames.ts";

export class CannotListen extends Data.TaggedError("CannotListen")<{ readonly message: string }> {}

/** Whoever was given a token. */
export interface TokenHolder {
  readonly session: SessionId | null;
  readonly pane?: PaneId;
  /** Asked at each call, because an agent comes and goes in a pane. */
  readonly isAgent: Effect.Effect<boolean>;
  /**
   * Set for the orchestrator. Its calls are made with the person's folder and environment, because its own
   * are those of a headless run, with a scratch home and no tools.
   */
  readonly orchestrator?: Pick<Caller, "cwd" | "environment">;
}

/** The host's end of one window's terminal socket. */
export interface Viewer {
  receive(frame: ViewerFrame): void;
  close(): void;
}

/** The connection that carries another machine's link. */
export interface LinkSocket {
  write(text: string): void;
  onText(listener: (text: string) => void): void;
}

/** A page that needs no token, because its URL cannot be guessed. */
export interface ServedDocument {
  readonly html: string;
  readonly headers: { readonly "Content-Security-Policy": string; readonly [name: string]: string };
}

/** What stands behind a control socket. */
export interface ControlTarget {
  run(command: string, input: unknown, caller: Caller): Effect.Effect<CommandResult, CommandError>;
  watch(topic: Topic): Stream.Stream<TopicEvent, CommandError>;
}

/** What stands behind the listeners. `src/host` hands it over once every service is built. */
export interface BridgeTarget extends ControlTarget {
  /** The same, cut down to what that paired device may do. */
  forDevice(id: string): ControlTarget;
  /** What is at a path under `DOCUMENT_PREFIX`, if anything. */
  document(path: string): Effect.Effect<ServedDocument | undefined>;
  connectViewer(send: (frame: HostFrame) => void): Viewer;
  /** Lasts as long as the link does. */
  serveLink(socket: LinkSocket): Effect.Effect<void>;
  /** A client of a newer build than the host's has called. */
  noticeUpdate(build: Build): Effect.Effect<void>;
  readonly notesFolder: Effect.Effect<string>;
  readonly stop: Effect.Effect<void>;
}

/** Owns the listeners and the tokens, and knows no feature. */
export class Bridge extends Context.Service<
  Bridge,
  {
    readonly url: string;
    readonly newLink: Effect.Effect<string>;
    /** The variables with which a child calls the host. The token lasts as long as the scope. */
    grant(holder: TokenHolder): Effect.Effect<Environment, never, Scope.Scope>;
    /** Calls wait until this is run, and are turned away once its scope has closed. */
    serve(target: BridgeTarget): Effect.Effect<void, never, Scope.Scope>;
    /**
     * When a client was last connected, in epoch milliseconds: the present, while one is. A token with no
     * session is a run's, and counts as a client for as long as it lasts.
     */
    readonly lastUsed: Effect.Effect<number>;
  }
>()("ember/Bridge") {}
