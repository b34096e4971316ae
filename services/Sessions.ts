import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Schema from "effect/Schema";
import type * as Scope from "effect/Scope";
import type * as Stream from "effect/Stream";
import type { Caller } from "../src/domain/commands/caller.ts";
import type { OpenQuestion } from "../src/domain/delivery/inbox.ts";
import type { Progress } from "../src/domain/delivery/progress.ts";
import type { QuestionKey, QuestionScreen, Reply } from "../src/domain/overview/glimpse.ts";
import type { Author } from "../src/domain/panel/panel.ts";
import type { Conversation } from "../src/domain/session/savedTerminal.ts";
import type { Card, SessionId } from "../src/domain/session/session.ts";
import type { PromptState } from "../src/domain/status/question.ts";
import type { StatusChange } from "../src/domain/status/status.ts";

export class SessionNotFound extends Data.TaggedError("SessionNotFound")<{ readonly message: string }> {}

export class CannotRevive extends Data.TaggedError("CannotRevive")<{ readonly message: string }> {}

export class BadName extends Data.TaggedError("BadName")<{ readonly message: string }> {}

export class NoRecipient extends Data.TaggedError("NoRecipient")<{ readonly message: string }> {}

/** The message is the reason on the brief's receipt. */
export class BriefFailed extends Data.TaggedError("BriefFailed")<{ readonly message: string }> {}

export class AnswerFailed extends Data.TaggedError("AnswerFailed")<{ readonly message: string }> {}

export type ReportProgress = (progress: Progress) => Effect.Effect<void>;

/** The part of a card that comes from its driver, and what only the host needs to know. */
export interface DriverState extends Omit<Card, "id" | "givenName" | "parent"> {
  readonly prompt: PromptState;
  readonly changes: ReadonlyArray<StatusChange>;
}

/** Questions that a program draws on a screen, and that keys answer. */
export interface Dialogs {
  /** Null unless this driver is asking that question. */
  screen(question: string): Effect.Effect<QuestionScreen | null>;
  /** Presses nothing if the question is no longer asked or, with `view`, no longer looks like that. */
  press(question: string, key: QuestionKey, view?: string): Effect.Effect<void, AnswerFailed>;
}

/** What stands behind a session. Closing the scope that it was made in ends it. */
export interface Driver {
  state(): DriverState;
  /** What a reviver needs to bring it back. */
  saved(): Schema.Json;
  /** What it shows now or, with `lines`, the end of its history. */
  read(lines?: number): Effect.Effect<string>;
  /** Waits until `state` reflects what was just sent to it. */
  readonly settle: Effect.Effect<void>;
  /** Starts whatever was left asleep when it was revived. */
  readonly wake: Effect.Effect<void>;
  /** The same, for what a script may ask of dozens of sessions at once. Absent if waking costs this machine nothing. */
  readonly wakeInTurn?: Effect.Effect<void>;
  /** Run after its scope has closed, if the session was closed and not just ended with the host. */
  readonly discard: Effect.Effect<void>;
  /** Whether a focused window shows it. */
  setWatched(watched: boolean): void;
  /** Its `done` has been read without a visit. */
  markSeen?(): void;
  /** The last turn's, while it is at rest. */
  lastReply?(): Reply | null;
  /** The agents' conversations that it writes to, or will once it wakes. */
  conversations?(): ReadonlyArray<Conversation>;
  /** Its agent is held to plan mode, so it may write nothing through Ember either. */
  isPlanning?(): boolean;
  /** For panes that are on another machine: whether a person opened one of them. */
  hasPersonsPane?(): boolean;
  /** The roots of the process trees that it runs outside any pane. */
  pids?(): ReadonlyArray<number>;

  /** Names the agent that a brief sent now would be for. */
  readonly recipient: Effect.Effect<string, NoRecipient>;
  /**
   * Waits until the recipient can take a brief, submits it, and gives the reply. Once interrupted, it
   * submits nothing. Only `Delivery` calls this, with a clean brief, and one at a time for a recipient.
   */
  deliver(
    recipient: string,
    brief: string,
    report: ReportProgress,
  ): Effect.Effect<string | null, BriefFailed>;
  questions(): ReadonlyArray<OpenQuestion>;
  /** Chooses an option, counted from 0, unless that question is no longer the one that is asked. */
  answer(question: string, option: number): Effect.Effect<void, AnswerFailed>;
  readonly dialogs?: Dialogs;
  /**
   * For a panel that is a copy of another machine's. True if a call that waited there took the answer.
   * Otherwise `brief` is to be delivered next, which then only follows what was sent there.
   */
  relayAnswer?(
    question: string,
    answer: string,
    author: Author,
    brief: string,
  ): Effect.Effect<boolean, AnswerFailed>;
}

/** What a driver may tell its session. */
export interface DriverHost {
  readonly id: SessionId;
  /** `state` or `saved` may give something new. */
  changed(): void;
  /** `read` may give something new. */
  printed(): void;
  /** It has nothing left to show, so its card can go. */
  finished(): void;
}

export type Reviver = (
  host: DriverHost,
  saved: Schema.Json,
) => Effect.Effect<Driver, CannotRevive, Scope.Scope>;

/** Who puts a question to the user from outside the driver: the session's panel, or the gate. */
export type Poster = "panel" | "approval";

/** The driver knows nothing of it. */
export type PostedQuestion = Pick<OpenQuestion, "id" | "text" | "options" | "since"> & {
  readonly detail?: string;
};

export interface Session {
  readonly id: SessionId;
  readonly driver: Driver;
  card(): Card;
  /** These two are the driver's, with the posted questions taken into account. */
  state(): DriverState;
  questions(): ReadonlyArray<OpenQuestion>;
  /** The state at once, then whenever it changes or the session prints. It ends when the session closes. */
  readonly updates: Stream.Stream<DriverState>;
  readonly untilClosed: Effect.Effect<void>;
}

export interface NewSession<Failure> {
  readonly id: SessionId;
  readonly name: string | undefined;
  readonly driver: string;
  make(host: DriverHost): Effect.Effect<Driver, Failure, Scope.Scope>;
}

/** The cards: their order, names and records. It knows nothing of what stands behind them. */
export class Sessions extends Context.Service<
  Sessions,
  {
    registerDriver(driver: string, revive: Reviver): Effect.Effect<void>;
    /**
     * Brings back the sessions that the last host left. Run once, when every driver is registered.
     * Closing the scope stores all sessions for the next host, and ends them.
     * `leftOut` counts those that stay stored and could not be brought back, such as a newer Ember's.
     */
    readonly restore: Effect.Effect<{ readonly leftOut: number }, never, Scope.Scope>;
    add<Failure>(session: NewSession<Failure>): Effect.Effect<Session, Failure | BadName>;
    /** Brings back the session that was closed last. */
    readonly reopen: Effect.Effect<Session, SessionNotFound | CannotRevive>;
    reopenById(id: SessionId): Effect.Effect<Session, SessionNotFound | CannotRevive>;
    /** Those that can be brought back. */
    readonly closed: Effect.Effect<ReadonlyArray<SessionId>>;
    close(id: SessionId): Effect.Effect<void>;
    /** Takes a closed session out of those that `reopen` brings back. */
    forget(id: SessionId): Effect.Effect<void>;
    rename(id: SessionId, name: string): Effect.Effect<void, BadName>;
    /** `position` counts from 1. A card takes its descendants along, to the nearest place among its siblings. */
    move(id: SessionId, position: number): Effect.Effect<void>;
    /** It holds whenever both are open, so it may be said before they are restored. */
    nest(id: SessionId, parent: SessionId): Effect.Effect<void>;
    /**
     * Replaces that poster's, by default the panel's. The card is in `question` while there are any. They
     * may be posted before the session is restored.
     */
    postQuestions(id: SessionId, questions: ReadonlyArray<PostedQuestion>, by?: Poster): Effect.Effect<void>;

    readonly list: Effect.Effect<ReadonlyArray<Session>>;
    /** Undefined unless it is open. */
    find(id: SessionId | null | undefined): Effect.Effect<Session | undefined>;
    /** By id, position or unique name. With no reference, the caller's own. */
    resolve(reference: string | undefined, caller: Caller): Effect.Effect<Session, SessionNotFound>;
    /**
     * Every card at once, then at each change. One that has not changed is the same object, and a slow
     * reader gets only the latest.
     */
    readonly changes: Stream.Stream<ReadonlyArray<Card>>;
  }
>()("ember/Sessions") {}
