/** OpenCode's plugin events. Its subagents have sessions of their own, whose turns are not the pane's. */

import * as Schema from "effect/Schema";
import type { HookReader } from "../../domain/attach/attach.ts";
import { describeTool, finished } from "../../domain/attach/payloads.ts";
import { maybe, maybeText, shape } from "../../domain/json/shape.ts";
import type { AgentEvent } from "../../domain/status/agentEvent.ts";
import { paragraphs } from "../../domain/text/paragraphs.ts";

export const FORWARDED_EVENTS = [
  ...["session.created", "session.status", "session.error", "message.part.updated"],
  ...["permission.asked", "permission.replied", "question.asked", "question.replied", "question.rejected"],
];

const properties = shape({
  sessionID: maybeText,
  info: maybe(Schema.Struct({ id: Schema.String, parentID: maybeText })),
  status: maybe(Schema.Struct({ type: Schema.String })),
  error: maybe(Schema.Struct({ name: Schema.String, data: maybe(Schema.Struct({ message: maybeText })) })),
  part: maybe(
    Schema.Struct({
      sessionID: Schema.String,
      type: Schema.String,
      text: maybeText,
      tool: maybeText,
      callID: maybeText,
      state: maybe(Schema.Struct({ status: Schema.String, input: maybe(Schema.Unknown) })),
    }),
  ),
  permission: maybeText,
  patterns: maybe(Schema.Array(Schema.String)),
  questions: maybe(Schema.Array(Schema.Struct({ question: Schema.String }))),
  reply: maybeText,
});
type Properties = NonNullable<ReturnType<typeof properties>>;

interface Turn {
  readonly session: string;
  /** What it has said since its last tool. */
  reply: string | null;
  /** The error or the interruption that it has reported. */
  ending: AgentEvent | null;
  /** After a refusal, or Esc during a retry, it goes idle with neither an error nor a reply. */
  mayBeCutShort: boolean;
  openQuestions: number;
  readonly tools: Set<string>;
}

function readPart(turn: Turn, { part }: Properties): AgentEvent | null {
  if (part?.type === "text") {
    turn.reply = paragraphs(turn.reply, part.text);
    return null;
  }
  if (part?.type !== "tool") {
    return null;
  }

  turn.reply = null;
  const call = part.callID ?? "";
  if (part.state?.status === "running" && !turn.tools.has(call)) {
    turn.tools.add(call);
    return { type: "toolStarted", summary: describeTool(part.tool ?? "a tool", part.state.input) };
  }
  return part.state?.status === "completed" && turn.tools.delete(call) ? { type: "toolFinished" } : null;
}

function readQuestion(turn: Turn, name: string, fields: Properties): AgentEvent | null {
  if (name.endsWith(".asked")) {
    turn.openQuestions++;
    const question = fields.questions?.[0]?.question;
    return question
      ? { type: "asked", kind: "choice", text: question }
      : {
          type: "asked",
          kind: "permission",
          text: [fields.permission, fields.patterns?.join(", ")].join(": "),
        };
  }

  turn.openQuestions = Math.max(0, turn.openQuestions - 1);
  if (name === "question.rejected" || fields.reply === "reject") {
    turn.mayBeCutShort = true;
  }
  return turn.openQuestions === 0 ? { type: "answered" } : null;
}

function readWithinTurn(turn: Turn, name: string, fields: Properties): AgentEvent | null {
  const { error, status } = fields;
  // An overflow is followed by compacting, and the turn goes on.
  if (error && error.name !== "ContextOverflowError") {
    turn.ending =
      error.name === "MessageAbortedError"
        ? { type: "interrupted" }
        : { type: "failed", message: error.data?.message ?? error.name };
    return null;
  }
  if (status?.type === "retry") {
    turn.mayBeCutShort = true;
    return null;
  }
  if (name !== "message.part.updated") {
    return null;
  }

  const event = readPart(turn, fields);
  // A tool is announced as running after it has asked for permission, too.
  return turn.openQuestions === 0 ? event : null;
}

function endOf({ ending, reply, mayBeCutShort }: Turn): AgentEvent {
  return ending ?? (mayBeCutShort && reply === null ? { type: "interrupted" } : finished(reply));
}

export function hookReader(): HookReader {
  const subagents = new Set<string>();
  let turn: Turn | null = null;

  return (name, payload) => {
    const fields = properties(payload) ?? {};
    const session = fields.sessionID ?? fields.part?.sessionID ?? "";
    if (fields.info?.parentID) {
      subagents.add(fields.info.id);
    }

    if (!turn && fields.status?.type === "busy" && !subagents.has(session)) {
      turn = { session, reply: null, ending: null, mayBeCutShort: false, openQuestions: 0, tools: new Set() };
      return { events: [{ type: "turnStarted" }], conversation: session };
    }
    if (!turn) {
      return { events: [] };
    }

    let event: AgentEvent | null = null;
    if (/^(permission|question)\./.test(name)) {
      event = readQuestion(turn, name, fields);
    } else if (session === turn.session && fields.status?.type === "idle") {
      event = endOf(turn);
      turn = null;
    } else if (session === turn.session) {
      event = readWithinTurn(turn, name, fields);
    }
    return { events: event ? [event] : [] };
  };
}
