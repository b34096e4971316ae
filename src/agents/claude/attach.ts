import { join } from "node:path";
import * as Schema from "effect/Schema";
import type { Attach, AttachTools, HookReading } from "../../domain/attach/attach.ts";
import { describeTool, eachRecord, finished } from "../../domain/attach/payloads.ts";
import { shCommand } from "../../domain/attach/quoting.ts";
import { maybe, maybeText, shape } from "../../domain/json/shape.ts";
import { Content, textOf } from "../../domain/run/lineShapes.ts";
import type { AgentEvent } from "../../domain/status/agentEvent.ts";
import { configFolder } from "./folder.ts";
import { mcp } from "./mcp.ts";
import { planning } from "./planning.ts";
import { skills } from "./skills.ts";
import { STATUS_LINE_EVENT, statusLineAdditions, statusLineFiles } from "./statusLine.ts";

const hook = shape({
  session_id: maybeText,
  transcript_path: maybeText,
  source: maybeText,
  tool_name: maybeText,
  tool_input: maybe(Schema.Unknown),
  last_assistant_message: maybeText,
  background_tasks: maybe(Schema.Array(Schema.Unknown)),
  error: maybe(Schema.Unknown),
});
type Hook = NonNullable<ReturnType<typeof hook>>;

const questions = shape({ questions: Schema.NonEmptyArray(Schema.Struct({ question: Schema.String })) });

function toolOf({ tool_name, tool_input }: Hook): string {
  return describeTool(tool_name ?? "a tool", tool_input);
}

function asked(payload: Hook): AgentEvent {
  const question = questions(payload.tool_input)?.questions[0].question;
  return question
    ? { type: "asked", kind: "choice", text: question }
    : { type: "asked", kind: "permission", text: toolOf(payload) };
}

const HOOKS: Readonly<Record<string, (payload: Hook) => AgentEvent | null>> = {
  SessionStart: ({ source }) => (source === "compact" ? null : { type: "sessionStarted" }),
  UserPromptSubmit: () => ({ type: "turnStarted" }),
  PreToolUse: (payload) => ({ type: "toolStarted", summary: toolOf(payload) }),
  PermissionRequest: asked,
  PostToolUse: () => ({ type: "toolFinished" }),
  Stop: (payload) => finished(payload.last_assistant_message, Boolean(payload.background_tasks?.length)),
  StopFailure: ({ last_assistant_message, error }) => ({
    type: "failed",
    message: last_assistant_message || String(error ?? "The request failed"),
  }),
  SessionEnd: () => ({ type: "ended" }),
};

function readHook(name: string, payload: unknown): HookReading {
  const fields = hook(payload);
  const event = fields && Object.hasOwn(HOOKS, name) ? HOOKS[name]?.(fields) : null;
  const events = event ? [event] : [];
  // After `/clear`, the end of the old conversation or its status line may come after the start of the new.
  return name === "SessionEnd" || name === STATUS_LINE_EVENT
    ? { events }
    : { events, conversation: fields?.session_id, transcript: fields?.transcript_path };
}

/** On Windows a command line may meet either Git Bash or PowerShell, so it is given as words. */
function commandFor(name: string, { client, platform }: AttachTools): object {
  const [program, ...args] = [...client, "hook", name];
  return platform === "win32"
    ? { command: program, args }
    : { command: shCommand([...client, "hook", name]) };
}

const userRecord = shape({
  type: Schema.Literal("user"),
  isSidechain: maybe(Schema.Literal(false)),
  message: Schema.Struct({ content: Content }),
});

/** The hooks tell everything else, but none fires on Esc or on a refusal. */
function readRecord(record: unknown): AgentEvent | null {
  const text = textOf(userRecord(record)?.message.content);
  return /^\[Request interrupted by user[^\]]*\]$/m.test(text) ? { type: "interrupted" } : null;
}

export const attach: Attach = {
  commandLine: {
    plainArguments: ["--bg", "--background", "--desktop", "--cloud", "agents", "doctor", "setup-token"],
    flagsWithNames: ["-n", "--name", "--agent", "-w", "--worktree", "-r", "--resume", "--add-dir"],
    conversationWords: [],
  },

  // A plugin, because a second `--settings` would discard the first.
  files: (tools) => ({
    ...statusLineFiles(tools),
    ".claude-plugin/plugin.json": JSON.stringify({
      name: "ember",
      description: "Tells Ember what this session is doing",
    }),
    "hooks/hooks.json": JSON.stringify({
      hooks: Object.fromEntries(
        Object.keys(HOOKS).map((name) => [
          name,
          [{ hooks: [{ type: "command", timeout: 10, ...commandFor(name, tools) }] }],
        ]),
      ),
    }),
  }),
  additions(launch, tools) {
    const statusLine = statusLineAdditions(launch, tools);
    return { ...statusLine, args: [`--plugin-dir=${tools.folder}`, ...(statusLine.args ?? [])] };
  },
  resume: (conversation) => ["--resume", conversation],
  mcp,
  skills,
  planning,
  hooks: () => readHook,

  transcript: {
    locate: (conversation, place) => ({
      folder: join(configFolder(place), "projects"),
      pattern: `*/${conversation}.jsonl`,
    }),
    reader: () => eachRecord(readRecord),
    provesResumable: true,
  },
};
