import * as Schema from "effect/Schema";
import { maybe, maybeText, shape } from "../../domain/json/shape.ts";
import type { Action, Finding, Meter, RecordReader } from "../../domain/usage/meter.ts";
import { MOST_OPEN_CALLS, RecentMap } from "../../domain/usage/RecentMap.ts";
import {
  Amount,
  bill,
  callEnded,
  callStarted,
  contextAfter,
  countDiff,
  countLines,
  intendedAction,
  maybeAmount,
  said,
  type ToolKinds,
  timeOf,
  withLines,
} from "../../domain/usage/records.ts";
import type { Tokens } from "../../domain/usage/usage.ts";

const TOOLS: ToolKinds = {
  read: "read",
  edit: "edit",
  write: "edit",
  bash: "command",
  powershell: "command",
};

export const Counted = Schema.Struct({
  input: Amount,
  output: Amount,
  cacheRead: maybeAmount,
  cacheWrite: maybeAmount,
  cost: maybe(Schema.Struct({ total: maybeAmount })),
});

const Part = Schema.Struct({
  type: Schema.String,
  text: maybeText,
  id: maybeText,
  name: maybeText,
  arguments: maybe(Schema.Unknown),
});

const Message = Schema.Struct({
  role: Schema.String,
  content: Schema.Array(Part),
  usage: maybe(Counted),
  toolCallId: maybeText,
  isError: maybe(Schema.Boolean),
  details: maybe(Schema.Unknown),
});
type Message = typeof Message.Type;

/** Compacting, summing up a branch and a tool that asks a model have a `usage` too. */
const entry = shape({
  id: Schema.String,
  timestamp: Schema.String,
  usage: maybe(Counted),
  message: maybe(Message),
});

const written = shape({ content: Schema.String });
const edited = shape({ patch: Schema.String });
const described = shape({ model: Schema.Struct({ id: Schema.String, contextWindow: maybeAmount }) });

export function tokensOf({
  input,
  output,
  cacheRead = null,
  cacheWrite = null,
}: typeof Counted.Type): Tokens {
  return {
    inputTokens: input,
    outputTokens: output,
    cacheReadTokens: cacheRead,
    cacheWriteTokens: cacheWrite,
  };
}

function textIn({ content }: Message): string {
  return content.flatMap((part) => part.text ?? []).join("\n\n");
}

function transcriptReader(cwd: string): RecordReader {
  const intents = new RecentMap<Action | null>(MOST_OPEN_CALLS);

  function readCall({ type, id, name, arguments: input }: typeof Part.Type): ReadonlyArray<Finding> {
    if (type !== "toolCall" || !id || !name) {
      return [];
    }
    // Nothing says what a written file held before.
    const content = written(input)?.content;
    const lines = () => ({
      linesAdded: content === undefined ? null : countLines(content),
      linesRemoved: null,
    });
    const intent = withLines(intendedAction(TOOLS, name, input, cwd), lines);
    intents.set(id, intent);
    return callStarted(id, name, input, intent);
  }

  function readResult(call: string, message: Message): ReadonlyArray<Finding> {
    const intent = intents.take(call) ?? null;
    if (message.isError) {
      const hasRun = intent?.kind === "command" && /Command (exited|timed out|aborted)/.test(textIn(message));
      return callEnded(call, hasRun ? intent : null);
    }
    const patch = edited(message.details)?.patch;
    return callEnded(call, patch ? withLines(intent, () => countDiff(patch)) : intent);
  }

  function readMessage(message: Message): ReadonlyArray<Finding> {
    if (message.role !== "assistant") {
      return message.toolCallId ? readResult(message.toolCallId, message) : [];
    }
    const context = message.usage ? contextAfter(tokensOf(message.usage)) : [];
    return [...context, ...said(textIn(message)), ...message.content.flatMap(readCall)];
  }

  return (record) => {
    const fields = entry(record);
    if (!fields) {
      return null;
    }
    const usage = fields.message?.usage ?? fields.usage;
    // An entry's id is unique only in its own file, and some providers number every turn's calls from 0.
    const id = `${fields.id} ${fields.timestamp}`;
    const findings = [
      ...(usage ? [bill(id, tokensOf(usage), usage.cost?.total)] : []),
      ...(fields.message ? readMessage(fields.message) : []),
    ].map((finding) => (finding.kind === "action" ? { ...finding, id } : finding));
    return findings.length === 0 ? null : { at: timeOf(fields.timestamp), findings };
  };
}

export const meter: Meter = {
  transcript: { reader: transcriptReader },
  hooks: () => (_event, payload) => {
    const model = described(payload)?.model;
    if (!model) {
      return null;
    }
    const size: Finding = { kind: "context", sizeTokens: model.contextWindow };
    return { at: null, findings: [{ kind: "model", id: model.id }, size] };
  },
};
