/** All that a window shows of a chat besides its entries, and how it hears of changes. */
import * as Schema from "effect/Schema";
import { SessionId } from "../session/session.ts";
import { ChatCapabilities, ChatOffer } from "./capabilities.ts";
import { Entry, UserEntry } from "./entry.ts";

export const Draft = Schema.Struct({ text: Schema.String, images: Schema.Array(Schema.String) });
export type Draft = typeof Draft.Type;

export const noDraft: Draft = { text: "", images: [] };

export const Queued = Schema.Struct({ id: Schema.String, ...Draft.fields, from: UserEntry.fields.from });
export type Queued = typeof Queued.Type;

/** Context and cost are in the topic `usage`, like any session's. */
export const ChatState = Schema.Struct({
  capabilities: ChatCapabilities,
  /** `asleep` has no process: the next message starts one. In `terminal`, a terminal has the conversation. */
  phase: Schema.Literals(["asleep", "starting", "ready", "working", "stopping", "terminal"]),
  terminal: Schema.NullOr(SessionId),
  planning: Schema.Boolean,
  queue: Schema.Array(Queued),
  /** After a stop, a failure or a restart, the queue waits for `chat retry` or for a new message. */
  isQueueHeld: Schema.Boolean,
  /** Why the CLI did not start, or the last turn failed. `chat retry` is on offer while it is set. */
  error: Schema.NullOr(Schema.String),
  /** The entries that wait for the user, the oldest first. */
  asking: Schema.Array(Schema.Int),
  turns: Schema.Int,
});
export type ChatState = typeof ChatState.Type;

/** What is left out has not changed. The first has everything, with the last page of entries. */
export const ChatNews = Schema.Struct({
  /** The entries replace all that the window has. Also set for a window that fell far behind. */
  isFresh: Schema.Boolean,
  /** New or changed, in order. Earlier ones, down to id 1, come from `chat entries`. */
  entries: Schema.Array(Entry),
  /** More of the `text` of an entry that the window has. */
  appended: Schema.Array(Schema.Struct({ id: Schema.Int, text: Schema.String })),
  state: Schema.optionalKey(ChatState),
  offer: Schema.optionalKey(ChatOffer),
  /** In the first, and when the panel has added to it. Otherwise a window's composer is the truth. */
  draft: Schema.optionalKey(Draft),
});
export type ChatNews = typeof ChatNews.Type;

export const ChatHit = Schema.Struct({
  session: SessionId,
  name: Schema.String,
  /** A closed chat comes back with `chat reopen`. */
  isOpen: Schema.Boolean,
  entry: Schema.Int,
  kind: Schema.String,
  at: Schema.Finite,
  /** One line around the match. */
  excerpt: Schema.String,
});
export type ChatHit = typeof ChatHit.Type;
