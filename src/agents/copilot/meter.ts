import { resolve } from "node:path";
import * as Schema from "effect/Schema";
import { maybe, maybeText, shape } from "../../domain/json/shape.ts";
import type { Action, Finding, Meter, RecordReader } from "../../domain/usage/meter.ts";
import { MOST_OPEN_CALLS, RecentMap } from "../../domain/usage/RecentMap.ts";
import {
  bill,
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
  UNKNOWN_LINES,
  withoutCached,
} from "../../domain/usage/records.ts";
import type { Tokens } from "../../domain/usage/usage.ts";

/** Its edits are named by their results, whichever tool made them. */
const TOOLS: ToolKinds = { view: "read", bash: "command", powershell: "command", task: "spawn" };

const envelope = shape({
  type: Schema.String,
  id: Schema.String,
  timestamp: maybeText,
  agentId: maybeText,
  data: Schema.Unknown,
});

/** Its `cost` is in premium requests, and not in money. */
const Counted = Schema.Struct({
  model: maybeText,
  inputTokens: maybeAmount,
  outputTokens: maybeAmount,
  cacheReadTokens: maybeAmount,
  cacheWriteTokens: maybeAmount,
  maxPromptTokens: maybeAmount,
});

const usageRecord = shape({ usage: Counted });
const compaction = shape({ compactionTokensUsed: maybe(Counted), postCompactionTokens: maybeAmount });
const message = shape({ content: Schema.String });
const toolStart = shape({
  toolCallId: Schema.String,
  toolName: Schema.String,
  arguments: maybe(Schema.Unknown),
});
const toolEnd = shape({
  toolCallId: Schema.String,
  success: Schema.Boolean,
  fileEdits: maybe(Schema.Array(Schema.Struct({ path: Schema.String }))),
  result: maybe(Schema.Struct({ detailedContent: maybeText })),
});

function tokensOf(counted: typeof Counted.Type): Tokens {
  return withoutCached({
    inputTokens: counted.inputTokens ?? null,
    outputTokens: counted.outputTokens ?? null,
    cacheReadTokens: counted.cacheReadTokens ?? null,
    cacheWriteTokens: counted.cacheWriteTokens ?? null,
  });
}

function readUsage(id: string, data: unknown): ReadonlyArray<Finding> {
  const usage = usageRecord(data)?.usage;
  if (!usage) {
    return [];
  }
  const tokens = tokensOf(usage);
  const size: Finding = { kind: "context", sizeTokens: usage.maxPromptTokens };
  return [...modelFinding(usage.model), bill(id, tokens), size, ...contextAfter(tokens)];
}

function readCompaction(id: string, data: unknown): ReadonlyArray<Finding> {
  const { compactionTokensUsed: used, postCompactionTokens: usedTokens } = compaction(data) ?? {};
  return [...(used ? [bill(id, tokensOf(used))] : []), { kind: "context", usedTokens }];
}

/** One result has the diffs of all its files, each under a heading that ends with the file's path. */
function editsOf({ fileEdits, result }: NonNullable<ReturnType<typeof toolEnd>>, cwd: string): Action[] {
  const diffs = (result?.detailedContent ?? "").split(/^diff --git /m).slice(1);
  return (fileEdits ?? []).map(({ path }) => {
    const ending = path.replaceAll("\\", "/");
    const diff = diffs.find((text) => text.split("\n", 1)[0]?.replaceAll("\\", "/").endsWith(ending));
    return { kind: "edit", path: resolve(cwd, path), ...(diff ? countDiff(diff) : UNKNOWN_LINES) };
  });
}

function transcriptReader(cwd: string): RecordReader {
  const intents = new RecentMap<Action | null>(MOST_OPEN_CALLS);

  function readToolStart(data: unknown): ReadonlyArray<Finding> {
    const call = toolStart(data);
    if (!call) {
      return [];
    }
    const intent = intendedAction(TOOLS, call.toolName, call.arguments, cwd);
    intents.set(call.toolCallId, intent);
    return callStarted(call.toolCallId, call.toolName, call.arguments, intent);
  }

  function readToolEnd(data: unknown): ReadonlyArray<Finding> {
    const call = toolEnd(data);
    if (!call) {
      return [];
    }
    const intent = intents.take(call.toolCallId) ?? null;
    return callEnded(call.toolCallId, ...(call.success ? [intent, ...editsOf(call, cwd)] : []));
  }

  function findingsOf(type: string, id: string, data: unknown): ReadonlyArray<Finding> {
    switch (type) {
      case "session.usage_record":
        return readUsage(id, data);
      case "session.compaction_complete":
        return readCompaction(id, data);
      case "assistant.message":
        return said(message(data)?.content);
      case "tool.execution_start":
        return readToolStart(data);
      case "tool.execution_complete":
        return readToolEnd(data);
      default:
        return [];
    }
  }

  return (record) => {
    const fields = envelope(record);
    const findings = fields ? findingsOf(fields.type, fields.id, fields.data) : [];
    return findings.length === 0
      ? null
      : { at: timeOf(fields?.timestamp), isSubagents: Boolean(fields?.agentId), findings };
  };
}

export const meter: Meter = { transcript: { reader: transcriptReader } };
