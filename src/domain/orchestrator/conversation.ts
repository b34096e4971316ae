/** The orchestrator's conversation. Turns are stored as this JSON, so a new field must be optional. */
import * as Schema from "effect/Schema";
import { SessionId } from "../session/session.ts";

export const ToolCall = Schema.Struct({
  kind: Schema.Literal("tool"),
  id: Schema.String,
  name: Schema.String,
  /** The start of its arguments, on one line. */
  input: Schema.String,
  /** The start of its result. Null until there is one. */
  output: Schema.NullOr(Schema.String),
  failed: Schema.Boolean,
});
export type ToolCall = typeof ToolCall.Type;

/** What the orchestrator said or did, in order. Text is Markdown. */
export const Part = Schema.Union([
  Schema.Struct({ kind: Schema.Literal("text"), text: Schema.String }),
  ToolCall,
]);
export type Part = typeof Part.Type;

/** A job whose end a turn was told of. */
export const ToldJob = Schema.Struct({
  id: Schema.String,
  session: SessionId,
  sessionName: Schema.String,
  title: Schema.String,
  failed: Schema.Boolean,
  /** The start of its report, or why it failed. */
  excerpt: Schema.String,
});
export type ToldJob = typeof ToldJob.Type;

export const TurnError = Schema.Struct({
  /** A run's error, such as `NotSignedIn`, or else `NoSuchAgent` or `HostStopped`. */
  kind: Schema.String,
  message: Schema.String,
});
export type TurnError = typeof TurnError.Type;

/** Times are in epoch milliseconds. */
export const Turn = Schema.Struct({
  id: Schema.Int,
  startedBy: Schema.Literals(["person", "jobs"]),
  /** What the person said. Empty for a turn that only takes in reports. */
  text: Schema.String,
  jobs: Schema.Array(ToldJob),
  /** The other machines that its tools have reached or told of. */
  heard: Schema.optionalKey(Schema.Array(Schema.String)),
  /** The CLI, once it has been chosen. */
  agent: Schema.NullOr(Schema.Struct({ id: Schema.String, name: Schema.String })),
  status: Schema.Literals(["queued", "running", "done", "stopped", "failed"]),
  parts: Schema.Array(Part),
  /** Its last message, once it is done. */
  reply: Schema.NullOr(Schema.String),
  error: Schema.NullOr(TurnError),
  askedAt: Schema.Finite,
  endedAt: Schema.NullOr(Schema.Finite),
});
export type Turn = typeof Turn.Type;

/** Reports that wait for a person's word, and why: too many turns had none, or the last was cut short. */
export const Held = Schema.Struct({ reports: Schema.Int, why: Schema.Literals(["capped", "paused"]) });
export type Held = typeof Held.Type;

export interface Conversation {
  /** Oldest first. A turn that has not changed is the same object. */
  readonly turns: ReadonlyArray<Turn>;
  readonly held: Held | null;
}

export const NO_CONVERSATION: Conversation = { turns: [], held: null };

/** How a conversation differs from the one that a reader was last sent. */
export const ConversationNews = Schema.Struct({
  order: Schema.Array(Schema.Int),
  changed: Schema.Array(Turn),
  held: Schema.NullOr(Held),
});
export type ConversationNews = typeof ConversationNews.Type;

export function newsSince(before: Conversation, { turns, held }: Conversation): ConversationNews {
  const known = new Set(before.turns);
  return { order: turns.map(({ id }) => id), changed: turns.filter((turn) => !known.has(turn)), held };
}

export function withNews(before: Conversation, { order, changed, held }: ConversationNews): Conversation {
  const byId = new Map([...before.turns, ...changed].map((turn) => [turn.id, turn]));
  return { turns: order.flatMap((id) => byId.get(id) ?? []), held };
}

export function hasEnded({ status }: Turn): boolean {
  return status !== "queued" && status !== "running";
}

/** The reply, or while there is none, the latest that it has said. */
export function lastWords(turn: Turn): string {
  return turn.reply ?? turn.parts.findLast((part) => part.kind === "text")?.text ?? "";
}
