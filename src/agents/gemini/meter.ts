import { dirname, join } from "node:path";
import * as Schema from "effect/Schema";
import { maybe, maybeText, shape } from "../../domain/json/shape.ts";
import { Content, textOf } from "../../domain/run/lineShapes.ts";
import type { Finding, Meter, RecordReader } from "../../domain/usage/meter.ts";
import {
  Amount,
  bill,
  type ChangedLines,
  callEnded,
  callStarted,
  contextAfter,
  countDiff,
  intendedAction,
  maybeAmount,
  modelFinding,
  said,
  type ToolKinds,
  timeOf,
  withLines,
  withoutCached,
} from "../../domain/usage/records.ts";

const TOOLS: ToolKinds = {
  read_file: "read",
  replace: "edit",
  write_file: "edit",
  run_shell_command: "command",
  invoke_agent: "spawn",
};

const ENDINGS = ["success", "error", "cancelled"];

const ToolCall = Schema.Struct({
  id: Schema.String,
  name: Schema.String,
  status: Schema.String,
  args: maybe(Schema.Unknown),
  resultDisplay: maybe(Schema.Unknown),
});

/** Compressing writes earlier messages again under new ids, but with no model. */
const modelsMessage = shape({
  type: Schema.Literal("gemini"),
  id: Schema.String,
  model: Schema.String,
  timestamp: maybeText,
  content: maybe(Content),
  tokens: maybe(
    Schema.Struct({
      input: Amount,
      output: Amount,
      cached: maybeAmount,
      thoughts: maybeAmount,
      tool: maybeAmount,
    }),
  ),
  toolCalls: maybe(Schema.Array(ToolCall)),
});
type Message = NonNullable<ReturnType<typeof modelsMessage>>;

const editDisplay = shape({ fileDiff: Schema.String });

function linesOf(resultDisplay: unknown): ChangedLines {
  return countDiff(editDisplay(resultDisplay)?.fileDiff);
}

function readTokens({ id, tokens: counted }: Message): ReadonlyArray<Finding> {
  if (!counted) {
    return [];
  }
  const tokens = withoutCached({
    inputTokens: counted.input + (counted.tool ?? 0),
    outputTokens: counted.output + (counted.thoughts ?? 0),
    cacheReadTokens: counted.cached ?? null,
    cacheWriteTokens: null,
  });
  return [bill(id, tokens), ...contextAfter(tokens)];
}

function readCall({ id, name, status, args, resultDisplay }: typeof ToolCall.Type, cwd: string) {
  const intent = intendedAction(TOOLS, name, args, cwd);
  const started = callStarted(id, name, args, intent);
  if (!ENDINGS.includes(status)) {
    return started;
  }
  const done = status === "success" ? withLines(intent, () => linesOf(resultDisplay)) : null;
  return [...started, ...callEnded(id, done)];
}

/** A message is written again, whole, each time that it or one of its tool calls changes. */
function transcriptReader(cwd: string): RecordReader {
  return (record) => {
    const message = modelsMessage(record);
    if (!message) {
      return null;
    }
    const findings = [
      ...modelFinding(message.model),
      ...readTokens(message),
      ...said(textOf(message.content)),
      ...(message.toolCalls ?? []).flatMap((call) => readCall(call, cwd)),
    ];
    return { at: timeOf(message.timestamp), findings };
  };
}

export const meter: Meter = {
  transcript: {
    reader: transcriptReader,
    subagents: (file, conversation) => ({ folder: join(dirname(file), conversation), pattern: "*.jsonl" }),
  },
};
