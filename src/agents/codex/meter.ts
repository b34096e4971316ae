import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import * as Schema from "effect/Schema";
import { maybe, maybeText, shape } from "../../domain/json/shape.ts";
import { Content, textOf } from "../../domain/run/lineShapes.ts";
import type { Action, Finding, Meter, RecordReader } from "../../domain/usage/meter.ts";
import { USUAL_WINDOWS } from "../../domain/usage/planWindows.ts";
import {
  Amount,
  bill,
  callEnded,
  callStarted,
  countDiff,
  countLines,
  maybeAmount,
  modelFinding,
  said,
  timeOf,
  withoutCached,
} from "../../domain/usage/records.ts";

const envelope = shape({ type: Schema.String, timestamp: maybeText, payload: Schema.Unknown });
const turnContext = shape({ cwd: maybeText, model: maybeText });

/** One for each response. The `token_count` events repeat themselves, and some are estimates. */
const usageRecord = shape({
  response_id: Schema.String,
  usage: Schema.Struct({
    input_tokens: maybeAmount,
    cached_input_tokens: maybeAmount,
    cache_write_input_tokens: maybeAmount,
    output_tokens: maybeAmount,
  }),
});

function readUsage(payload: unknown): ReadonlyArray<Finding> {
  const record = usageRecord(payload);
  if (!record) {
    return [];
  }
  const tokens = withoutCached({
    inputTokens: record.usage.input_tokens ?? null,
    outputTokens: record.usage.output_tokens ?? null,
    cacheReadTokens: record.usage.cached_input_tokens ?? null,
    cacheWriteTokens: record.usage.cache_write_input_tokens ?? null,
  });
  return [bill(record.response_id, tokens)];
}

const Limit = maybe(
  Schema.Struct({ used_percent: Amount, window_minutes: maybeAmount, resets_at: maybeAmount }),
);

const tokenCount = shape({
  type: Schema.Literal("token_count"),
  info: maybe(
    Schema.Struct({
      last_token_usage: maybe(Schema.Struct({ total_tokens: Amount })),
      model_context_window: maybeAmount,
    }),
  ),
  rate_limits: maybe(
    Schema.Struct({ limit_id: maybeText, limit_name: maybeText, primary: Limit, secondary: Limit }),
  ),
});
type TokenCount = NonNullable<ReturnType<typeof tokenCount>>;

/** Which of `primary` and `secondary` is the weekly one depends on the plan, so they go by their lengths. */
function windowsOf(limits: NonNullable<TokenCount["rate_limits"]>): Finding {
  const scope = (limits.limit_id ?? "codex") === "codex" ? "" : `_${limits.limit_name ?? limits.limit_id}`;
  const windows = (["primary", "secondary"] as const).flatMap((rank) => {
    const limit = limits[rank];
    if (!limit) {
      return [];
    }
    const minutes = limit.window_minutes || null;
    const usual = Object.keys(USUAL_WINDOWS).find((name) => USUAL_WINDOWS[name] === minutes);
    const name = (usual ?? (minutes ? `${minutes}_minutes` : rank)) + scope;
    const resetsAt = limit.resets_at ? limit.resets_at * 1000 : null;
    return [{ name, minutes, usedPercent: limit.used_percent, resetsAt }];
  });
  return { kind: "windows", windows };
}

function readTokenCount({ info, rate_limits }: TokenCount): ReadonlyArray<Finding> {
  const usedTokens = info?.last_token_usage?.total_tokens;
  const context: Finding = { kind: "context", usedTokens, sizeTokens: info?.model_context_window };
  return rate_limits ? [context, windowsOf(rate_limits)] : [context];
}

const completedItem = shape({
  type: Schema.Literal("item_completed"),
  item: Schema.Struct({
    type: Schema.String,
    id: Schema.String,
    status: maybeText,
    content: maybe(Content),
    command: maybe(Schema.Array(Schema.String)),
    cwd: maybeText,
    parsed_cmd: maybe(Schema.Array(Schema.Struct({ type: Schema.String, path: maybeText }))),
    changes: maybe(
      Schema.Record(
        Schema.String,
        Schema.Struct({
          type: Schema.String,
          content: maybeText,
          unified_diff: maybeText,
          move_path: maybeText,
        }),
      ),
    ),
    tool: maybeText,
    prompt: maybeText,
    receiver_thread_ids: maybe(Schema.Array(Schema.String)),
  }),
});
type Item = NonNullable<ReturnType<typeof completedItem>>["item"];

function folderOf({ cwd }: Item, turnsFolder: string): string {
  try {
    return cwd?.startsWith("file:") ? fileURLToPath(cwd) : (cwd ?? turnsFolder);
  } catch {
    return turnsFolder;
  }
}

/** Codex has no tool for reading. It says itself which parts of a command only read a file. */
function commandActions(item: Item, turnsFolder: string): ReadonlyArray<Action> {
  const parts = item.parsed_cmd ?? [];
  const reads = parts.flatMap(
    ({ type, path }): ReadonlyArray<Action> =>
      type === "read" && path ? [{ kind: "read", path: resolve(folderOf(item, turnsFolder), path) }] : [],
  );
  const words = item.command ?? [];
  const isThroughShell = /^-(l?c|Command)$/.test(words.at(-2) ?? "");
  const command = (isThroughShell ? words.slice(-1) : words).join(" ");
  if (item.status !== "completed") {
    return item.status === "declined" ? [] : [{ kind: "command", command }];
  }
  return reads.length > 0 && reads.length === parts.length ? reads : [{ kind: "command", command }, ...reads];
}

function editActions({ changes }: Item, cwd: string): ReadonlyArray<Action> {
  return Object.entries(changes ?? {}).map(([file, { type, content, unified_diff, move_path }]) => {
    const path = resolve(cwd, move_path ?? file);
    if (type === "update") {
      return { kind: "edit", path, ...countDiff(unified_diff) };
    }
    const lines = countLines(content ?? "");
    return {
      kind: "edit",
      path,
      linesAdded: type === "add" ? lines : 0,
      linesRemoved: type === "add" ? 0 : lines,
    };
  });
}

function readItem(item: Item, cwd: string): ReadonlyArray<Finding> {
  switch (item.type) {
    case "AgentMessage":
      return said(textOf(item.content));
    case "CommandExecution":
      return callEnded(item.id, ...commandActions(item, cwd));
    case "FileChange":
      return callEnded(item.id, ...(item.status === "completed" ? editActions(item, cwd) : []));
    case "CollabAgentToolCall": {
      const threads = item.receiver_thread_ids ?? [];
      const subagents = threads.map((conversation): Finding => ({ kind: "subagent", conversation }));
      const action: Action = { kind: "spawn", description: item.prompt ?? "" };
      const isSpawn = item.tool === "spawn_agent" && threads.length > 0;
      return isSpawn ? [...subagents, { kind: "action", id: item.id, action }] : subagents;
    }
    default:
      return [];
  }
}

const toolItem = shape({
  type: Schema.String,
  call_id: Schema.String,
  name: maybeText,
  arguments: maybe(Schema.Unknown),
  input: maybe(Schema.Unknown),
});
const shellArguments = shape({ arguments: Schema.fromJsonString(Schema.Struct({ cmd: Schema.String })) });

function readToolItem(payload: unknown): ReadonlyArray<Finding> {
  const item = toolItem(payload);
  if (!item) {
    return [];
  }
  if (item.type.endsWith("_output")) {
    return callEnded(item.call_id);
  }

  const command = shellArguments(payload)?.arguments.cmd;
  const path = typeof item.input === "string" && /^\*\*\* \w+ File: (.+)$/m.exec(item.input)?.[1];
  if (command) {
    return callStarted(item.call_id, "shell", { command }, null);
  }
  return callStarted(item.call_id, path ? "edit" : (item.name ?? "a tool"), path ? { path } : {}, null);
}

function transcriptReader(launchFolder: string): RecordReader {
  let cwd = launchFolder;

  function findingsOf(type: string, payload: unknown): ReadonlyArray<Finding> {
    switch (type) {
      case "turn_context": {
        const turn = turnContext(payload);
        cwd = turn?.cwd ?? cwd;
        return modelFinding(turn?.model);
      }
      case "token_usage_record":
        return readUsage(payload);
      case "response_item":
        return readToolItem(payload);
      case "event_msg": {
        const count = tokenCount(payload);
        const item = completedItem(payload)?.item;
        return [...(count ? readTokenCount(count) : []), ...(item ? readItem(item, cwd) : [])];
      }
      default:
        return [];
    }
  }

  return (record) => {
    const fields = envelope(record);
    const findings = fields ? findingsOf(fields.type, fields.payload) : [];
    return findings.length === 0 ? null : { at: timeOf(fields?.timestamp), findings };
  };
}

export const meter: Meter = { transcript: { reader: transcriptReader } };
