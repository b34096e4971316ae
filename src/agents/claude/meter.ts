import * as Schema from "effect/Schema";
import { maybe, maybeText, shape } from "../../domain/json/shape.ts";
import type { Action, Finding, Meter, RecordReader } from "../../domain/usage/meter.ts";
import { MOST_OPEN_CALLS, RecentMap } from "../../domain/usage/RecentMap.ts";
import {
  Amount,
  bill,
  type ChangedLines,
  callEnded,
  callStarted,
  contextAfter,
  countHunkLines,
  countLines,
  intendedAction,
  modelFinding,
  said,
  type ToolKinds,
  timeOf,
  UNKNOWN_LINES,
  withLines,
} from "../../domain/usage/records.ts";
import { statusLineReader } from "./statusLineReader.ts";
import { NO_MODEL, RequestUsage, tokensOf } from "./tokens.ts";

const TOOLS: ToolKinds = {
  Read: "read",
  Edit: "edit",
  MultiEdit: "edit",
  NotebookEdit: "edit",
  Write: "edit",
  Bash: "command",
  PowerShell: "command",
  Agent: "spawn",
  Task: "spawn",
};

const envelope = shape({
  type: Schema.String,
  timestamp: maybeText,
  cwd: maybeText,
  isSidechain: maybe(Schema.Boolean),
});

const assistantRecord = shape({
  message: Schema.Struct({
    id: Schema.String,
    model: maybeText,
    usage: maybe(RequestUsage),
    content: maybe(
      Schema.Array(
        Schema.Struct({
          type: Schema.String,
          text: maybeText,
          id: maybeText,
          name: maybeText,
          input: maybe(Schema.Unknown),
        }),
      ),
    ),
  }),
});

const resultRecord = shape({
  message: Schema.Struct({
    content: Schema.Array(
      Schema.Struct({
        tool_use_id: maybeText,
        is_error: maybe(Schema.Boolean),
        content: maybe(Schema.Unknown),
      }),
    ),
  }),
  toolUseResult: maybe(Schema.Unknown),
});

const editResult = shape({
  type: maybeText,
  content: maybeText,
  structuredPatch: Schema.Array(Schema.Struct({ lines: Schema.Array(Schema.String) })),
});

/** A request outside any turn, such as the one that compacts. */
const sideCall = shape({
  uuid: Schema.String,
  attachment: Schema.Struct({
    type: Schema.Literal("model_call"),
    came: Schema.Struct({ usage: RequestUsage }),
  }),
});

const compaction = shape({ compactMetadata: Schema.Struct({ postTokens: Amount }) });

function linesOf(toolUseResult: unknown): ChangedLines {
  const result = editResult(toolUseResult);
  if (result?.type === "create") {
    return { linesAdded: countLines(result.content ?? ""), linesRemoved: 0 };
  }
  return result ? countHunkLines(result.structuredPatch.flatMap((hunk) => hunk.lines)) : UNKNOWN_LINES;
}

/** Each block of a message has a record of its own, which repeats the message's id and usage. */
function transcriptReader(launchFolder: string): RecordReader {
  const intents = new RecentMap<Action | null>(MOST_OPEN_CALLS);
  let speech = { id: "", text: "" };

  function readAssistant(record: unknown, cwd: string): ReadonlyArray<Finding> {
    const message = assistantRecord(record)?.message;
    if (!message || message.model === NO_MODEL) {
      return [];
    }

    const findings = [...modelFinding(message.model)];
    if (message.usage) {
      const tokens = tokensOf(message.usage);
      findings.push(bill(message.id, tokens), ...contextAfter(tokens));
    }
    for (const { type, text, id, name, input } of message.content ?? []) {
      if (type === "text" && text) {
        const continues = speech.id === message.id && !text.startsWith(speech.text);
        speech = { id: message.id, text: continues ? `${speech.text}\n\n${text}` : text };
        findings.push(...said(speech.text));
      } else if (type === "tool_use" && id && name) {
        const intent = intendedAction(TOOLS, name, input, cwd);
        intents.set(id, intent);
        findings.push(...callStarted(id, name, input, intent));
      }
    }
    return findings;
  }

  function readResults(record: unknown): ReadonlyArray<Finding> {
    const fields = resultRecord(record);
    return (fields?.message.content ?? []).flatMap(({ tool_use_id: call, is_error, content }) => {
      if (!call) {
        return [];
      }
      const intent = intents.take(call) ?? null;
      const hasRun = !is_error || (typeof content === "string" && content.startsWith("Exit code"));
      return callEnded(call, hasRun ? withLines(intent, () => linesOf(fields?.toolUseResult)) : null);
    });
  }

  function findingsOf(type: string, record: unknown, cwd: string): ReadonlyArray<Finding> {
    switch (type) {
      case "assistant":
        return readAssistant(record, cwd);
      case "user":
        return readResults(record);
      case "attachment": {
        const call = sideCall(record);
        return call ? [bill(call.uuid, tokensOf(call.attachment.came.usage))] : [];
      }
      case "system": {
        const usedTokens = compaction(record)?.compactMetadata.postTokens;
        return usedTokens === undefined ? [] : [{ kind: "context", usedTokens }];
      }
      default:
        return [];
    }
  }

  return (record) => {
    const fields = envelope(record);
    const findings = fields ? findingsOf(fields.type, record, fields.cwd ?? launchFolder) : [];
    return findings.length === 0
      ? null
      : { at: timeOf(fields?.timestamp), isSubagents: fields?.isSidechain === true, findings };
  };
}

export const meter: Meter = {
  transcript: {
    reader: transcriptReader,
    subagents: (file) => ({
      folder: file.replace(/\.jsonl$/, ""),
      pattern: "subagents/**/*.{jsonl,jsonl.record}",
    }),
  },
  hooks: statusLineReader,
};
