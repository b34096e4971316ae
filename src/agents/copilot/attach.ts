import { join } from "node:path";
import * as Schema from "effect/Schema";
import type { Attach, AttachTools, HookReading } from "../../domain/attach/attach.ts";
import { flagValues, uuidAmong } from "../../domain/attach/commandLine.ts";
import { describeTool, eachRecord, finished } from "../../domain/attach/payloads.ts";
import { powerShellCommand, shCommand } from "../../domain/attach/quoting.ts";
import { maybe, maybeText, shape } from "../../domain/json/shape.ts";
import type { AgentEvent } from "../../domain/status/agentEvent.ts";
import { copilotHome } from "./folder.ts";
import { mcp } from "./mcp.ts";
import { skills } from "./skills.ts";

const hook = shape({
  sessionId: maybeText,
  parentAgentId: maybeText,
  toolName: maybeText,
  toolArgs: maybe(Schema.Unknown),
  notification_type: maybeText,
  message: maybeText,
});
type Hook = NonNullable<ReturnType<typeof hook>>;

function asked({ notification_type: type, message }: Hook): AgentEvent | null {
  if (type !== "permission_prompt" && type !== "elicitation_dialog") {
    return null;
  }
  return { type: "asked", kind: type === "permission_prompt" ? "permission" : "choice", text: message ?? "" };
}

/**
 * Left out: `permissionRequest`, which also fires for tools that are allowed, `errorOccurred`, which
 * fires for each attempt, and `sessionStart`, which comes only with the first prompt.
 */
const HOOKS: Readonly<Record<string, (payload: Hook) => AgentEvent | null>> = {
  userPromptSubmitted: () => ({ type: "turnStarted" }),
  preToolUse: ({ toolName, toolArgs }) => ({
    type: "toolStarted",
    summary: describeTool(toolName ?? "a tool", toolArgs),
  }),
  postToolUse: () => ({ type: "toolFinished" }),
  notification: asked,
  agentStop: () => finished(null),
  sessionEnd: () => ({ type: "ended" }),
};

function readHook(name: string, payload: unknown): HookReading {
  const fields = hook(payload);
  // A subagent has a prompt, an end and an id of its own, none of which is the pane's.
  if (fields?.parentAgentId && (name === "userPromptSubmitted" || name === "agentStop")) {
    return { events: [] };
  }

  const event = fields && Object.hasOwn(HOOKS, name) ? HOOKS[name]?.(fields) : null;
  return {
    events: event ? [event] : [],
    conversation: name === "userPromptSubmitted" ? fields?.sessionId : null,
  };
}

/** A `preToolUse` hook that fails denies the tool, so not even a missing Ember may make it fail. */
function commandFor(name: string, { client }: AttachTools): object {
  const words = [...client, "hook", name];
  return {
    type: "command",
    bash: `${shCommand(words)} || true`,
    powershell: `try { ${powerShellCommand(words)} } catch {}; exit 0`,
    timeoutSec: 10,
  };
}

const eventRecord = shape({
  type: Schema.String,
  agentId: maybeText,
  data: Schema.Struct({
    content: maybe(Schema.Unknown),
    message: maybe(Schema.Unknown),
    parentToolCallId: maybeText,
    toolRequests: maybe(Schema.Array(Schema.Unknown)),
  }),
});

function readRecord(record: unknown): AgentEvent | null {
  const fields = eventRecord(record);
  const isSubagents = fields?.agentId || fields?.data.parentToolCallId;
  if (!fields || isSubagents) {
    return null;
  }

  const { content, message, toolRequests } = fields.data;
  switch (fields.type) {
    case "assistant.message":
      return toolRequests?.length ? null : finished(typeof content === "string" ? content : "");
    case "permission.completed":
      return { type: "answered" };
    case "abort":
      return { type: "interrupted" };
    case "session.error":
      return { type: "failed", message: typeof message === "string" ? message : "The request failed" };
    default:
      return null;
  }
}

export const attach: Attach = {
  commandLine: {
    plainArguments: ["--acp", "app", "completion", "config", "init", "sessions", "version"],
    flagsWithNames: ["-n", "--name", "--agent", "-r", "--resume", "-i", "--interactive", "-C", "--add-dir"],
    conversationWords: [],
  },

  files: (tools) => ({
    "plugin.json": JSON.stringify({ name: "ember", version: "1.0.0", hooks: "hooks.json" }),
    "hooks.json": JSON.stringify({
      version: 1,
      hooks: Object.fromEntries(Object.keys(HOOKS).map((name) => [name, [commandFor(name, tools)]])),
    }),
  }),
  additions: ({ args }, { folder }) => ({
    args: [`--plugin-dir=${folder}`],
    conversation: uuidAmong(flagValues(args, "-r", "--resume", "--session-id")),
  }),
  // Unlike `--resume`, this starts afresh if the conversation has been deleted.
  resume: (conversation) => ["--session-id", conversation],
  mcp,
  skills,
  hooks: () => readHook,

  transcript: {
    locate: (conversation, place) => ({
      folder: join(copilotHome(place), "session-state"),
      pattern: `${conversation}/events.jsonl`,
    }),
    reader: () => eachRecord(readRecord),
    holdsReply: true,
  },
};
