import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Stream from "effect/Stream";
import type { Agent } from "../src/domain/agent/agent.ts";
import type { ChatOffer } from "../src/domain/chat/capabilities.ts";
import type { ListedChat } from "../src/domain/chat/commands.ts";
import type { EndEntry, Entry } from "../src/domain/chat/entry.ts";
import type { Prompt } from "../src/domain/chat/runtime.ts";
import type { ChatHit, ChatNews, ChatState, Draft } from "../src/domain/chat/state.ts";
import type { Answers } from "../src/domain/chat/tool.ts";
import type { Caller } from "../src/domain/commands/caller.ts";
import type { SessionId } from "../src/domain/session/session.ts";
import type { FolderNotFound, ProgramNotFound } from "./Processes.ts";
import type { BadName, CannotRevive, Session } from "./Sessions.ts";
import type { StoreFailed } from "./Store.ts";
import type { StartFailure } from "./Terminals.ts";

export class NotAChat extends Data.TaggedError("NotAChat")<{ readonly message: string }> {}

/** The chat cannot do that, or not now. Nothing has changed. */
export class ChatRefused extends Data.TaggedError("ChatRefused")<{ readonly message: string }> {}

export type ChatStartFailure = ChatRefused | ProgramNotFound | FolderNotFound | BadName | StoreFailed;

type Done<Value = void> = Effect.Effect<Value, ChatRefused | StoreFailed>;

export interface ChatRequest {
  readonly agent: Agent;
  /** As it was typed: it may start with `~`, or be relative to the caller's folder. */
  readonly folder?: string | undefined;
  readonly name?: string | undefined;
  /** Refused for a runtime that cannot be held to it. */
  readonly planning?: boolean | undefined;
  /** The session in plan mode whose agent starts this one. */
  readonly plansFor?: SessionId | undefined;
  readonly model?: string | undefined;
  readonly caller: Caller;
}

export interface BranchRequest {
  /** The last turn to keep. */
  readonly end: EndEntry;
  /** By default, the original's. */
  readonly folder?: string | undefined;
  readonly name?: string | undefined;
  readonly caller: Caller;
}

interface PlanVerdict {
  readonly approve: boolean;
  readonly plan?: string | undefined;
  readonly comment?: string | undefined;
}

/** One open chat. Where `entry` is undefined, it is the only one that asks. */
export interface OpenChat {
  state(): ChatState;
  offer(): ChatOffer;
  /** All at once, then what has changed. A slow reader gets it in larger pieces, and holds nothing up. */
  readonly news: Stream.Stream<ChatNews>;
  entries(before: number | undefined, count: number): Done<ReadonlyArray<Entry>>;
  /** The end of that turn, by default of the last that has ended. */
  endOf(turn: number | undefined): Done<EndEntry>;

  send(message: Draft): Done<{ readonly id: string; readonly isQueued: boolean }>;
  unqueue(message: string): Done<Draft>;
  readonly stop: Effect.Effect<void>;
  readonly retry: Done;
  keepDraft(draft: Draft): Done;
  attach(base64: string): Done<string>;
  image(id: string): Done<Prompt["images"][number]>;

  allow(entry: number | undefined, forSession: boolean): Done;
  refuse(entry: number | undefined, reason: string | undefined): Done;
  answer(entry: number | undefined, answers: Answers | null): Done;
  decidePlan(entry: number | undefined, verdict: PlanVerdict): Done;

  setPlanning(planning: boolean): Done;
  choose(setting: "model" | "thinking", id: string): Done;
  /** Says `notice` in the timeline, and `toModel` with the next message. */
  tell(notice: string, toModel: string): void;
  /** Adds to what is in the composer, and sends nothing. */
  insert(text: string): Done;
}

/** The driver for sessions that are chats. A card's `chat` says whether it is one, and whether it plans. */
export class Chat extends Context.Service<
  Chat,
  {
    create(request: ChatRequest): Effect.Effect<Session, ChatStartFailure>;
    find(session: SessionId): Effect.Effect<OpenChat, NotAChat>;
    branch(session: SessionId, request: BranchRequest): Effect.Effect<Session, ChatStartFailure | NotAChat>;
    /** Ends the chat's process first, and starts none until that terminal's agent has gone. */
    openInTerminal(
      session: SessionId,
      caller: Caller,
    ): Effect.Effect<Session, ChatRefused | NotAChat | StartFailure | BadName>;

    /** These know closed chats too. */
    readonly list: Done<ReadonlyArray<ListedChat>>;
    search(query: string, session?: SessionId): Done<ReadonlyArray<ChatHit>>;
    markdown(session: SessionId): Done<{ readonly name: string; readonly markdown: string }>;
    /** What was sent from composers: this chat's first, and the latest first. */
    history(session: SessionId): Done<ReadonlyArray<string>>;
    reopen(session: SessionId): Effect.Effect<Session, ChatRefused | CannotRevive | StoreFailed>;
    erase(session: SessionId): Done;
  }
>()("ember/Chat") {}
