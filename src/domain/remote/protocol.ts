/**
 * A link is one ssh connection, which carries lines. The near end asks and the far end answers: the far end
 * has no message with which to ask for anything. An empty line is a heartbeat, one that starts with
 * `FRAME_MARK` is a terminal frame in base64, and any other is JSON. A kind that is not known is skipped.
 */
import * as Schema from "effect/Schema";
import { BlockNews } from "../blocks/block.ts";
import { OpenQuestion } from "../delivery/inbox.ts";
import { BriefStatus } from "../delivery/receipt.ts";
import { limits } from "../limits.ts";
import { Reply } from "../overview/glimpse.ts";
import { Author, PanelDocument } from "../panel/panel.ts";
import { Card, SessionId } from "../session/session.ts";
import { PromptState } from "../status/question.ts";
import { StatusChange } from "../status/status.ts";
import { PlanWindow, SessionUsage } from "../usage/usage.ts";

/** Raised only by a change that an older Ember would misread. New fields and new kinds are not such. */
export const LINK_PROTOCOL = 1;

export const FRAME_MARK = "!";

/** Tells this host's process from any other, so that it is never linked to itself. */
export function hostInstance(): string {
  return `${process.pid}-${performance.timeOrigin}`;
}

/** The far end's first line. Any two versions must be able to tell which is older, so it never changes. */
export const Greeting = Schema.Struct({
  ember: Schema.Literal("link"),
  protocol: Schema.Int,
  version: Schema.String.check(Schema.isPattern(/^[\w.+-]{1,40}$/)),
  instance: Schema.String,
  /** Its clock, in epoch milliseconds. */
  now: Schema.Finite,
  userHome: Schema.String,
});
export type Greeting = typeof Greeting.Type;

/** Who a command is run for. The near end's gate has already let an agent's call through. */
export const Asker = Schema.Union([
  Schema.Struct({ kind: Schema.Literal("person") }),
  Schema.Struct({ kind: Schema.Literal("orchestrator") }),
  Schema.Struct({ kind: Schema.Literal("agent"), session: Schema.NullOr(SessionId) }),
]);
export type Asker = typeof Asker.Type;

export const LinkRequest = Schema.Union([
  Schema.Struct({ kind: Schema.Literal("run"), command: Schema.String, input: Schema.Json, asker: Asker }),
  /** However often one key is sent, its brief is submitted once. Its progress is `BriefStanding`, and it gives `BriefEnding`. */
  Schema.Struct({
    kind: Schema.Literal("deliver"),
    key: Schema.String,
    session: Schema.String,
    text: Schema.String,
  }),
  /** Gives true if a waiting call took the answer. Otherwise it has gone as a brief, under that key. */
  Schema.Struct({
    kind: Schema.Literal("answerPanel"),
    key: Schema.String,
    question: Schema.String,
    answer: Schema.String,
    author: Author,
  }),
  /** Its progress is `ChatNews`, for as long as the chat is open. */
  Schema.Struct({ kind: Schema.Literal("chat"), session: Schema.String }),
  Schema.Struct({ kind: Schema.Literal("document"), document: Schema.String }),
  Schema.Struct({
    kind: Schema.Literals(["wake", "settle", "recipient", "reopen"]),
    session: Schema.String,
  }),
]);
export type LinkRequest = typeof LinkRequest.Type;

export const NearMessage = Schema.Union([
  Schema.Struct({ kind: Schema.Literal("request"), id: Schema.Int, request: LinkRequest }),
  Schema.Struct({ kind: Schema.Literal("cancel"), id: Schema.Int }),
  /** The session that a focused window shows. */
  Schema.Struct({ kind: Schema.Literal("watching"), session: Schema.NullOr(SessionId) }),
]);
export type NearMessage = typeof NearMessage.Type;

export const BriefStanding = Schema.Struct({
  status: BriefStatus,
  reason: Schema.String,
  wasDelivered: Schema.Boolean,
});
export type BriefStanding = typeof BriefStanding.Type;

export const BriefEnding = Schema.Struct({ ...BriefStanding.fields, reply: Schema.NullOr(Schema.String) });
export type BriefEnding = typeof BriefEnding.Type;

function atMost<Item extends Schema.Top>(most: number, item: Item) {
  return Schema.Array(item).check(Schema.isMaxLength(most));
}

export const RemotePanel = Schema.Struct({
  documents: atMost(limits.panelDocuments + limits.panelQuestions, PanelDocument),
  isOpen: Schema.Boolean,
});
export type RemotePanel = typeof RemotePanel.Type;

/** All that is shown of one session. */
export const SessionReport = Schema.Struct({
  card: Card,
  prompt: PromptState,
  changes: Schema.Array(StatusChange),
  questions: Schema.Array(OpenQuestion),
  reply: Schema.NullOr(Reply),
  usage: Schema.NullOr(SessionUsage),
  panel: RemotePanel,
  /** A person opened one of its panes, so an agent that started it no longer owns it. */
  hasPersonsPane: Schema.optionalKey(Schema.Boolean),
});
export type SessionReport = typeof SessionReport.Type;

/** The first has every session. A result comes after the news of all that its request changed. */
export const SessionNews = Schema.Struct({
  kind: Schema.Literal("sessions"),
  present: atMost(limits.machineSessions, SessionId),
  changed: atMost(limits.machineSessions, SessionReport),
  windows: Schema.Array(PlanWindow),
});
export type SessionNews = typeof SessionNews.Type;

export const FarMessage = Schema.Union([
  SessionNews,
  Schema.Struct({ kind: Schema.Literal("blocks"), news: BlockNews }),
  Schema.Struct({ kind: Schema.Literal("progress"), id: Schema.Int, value: Schema.Unknown }),
  Schema.Struct({ kind: Schema.Literal("result"), id: Schema.Int, value: Schema.Unknown }),
  Schema.Struct({
    kind: Schema.Literal("failure"),
    id: Schema.Int,
    failure: Schema.Literals(["failed", "refused", "usage", "timeout"]),
    message: Schema.String,
  }),
]);
export type FarMessage = typeof FarMessage.Type;

export const FAR_KINDS: ReadonlyArray<unknown> = FarMessage.members.map(({ fields }) => fields.kind.literal);
