import { join } from "node:path";
import * as Schema from "effect/Schema";
import type { Attach, AttachTools, HookReader } from "../../domain/attach/attach.ts";
import { describeTool, finished } from "../../domain/attach/payloads.ts";
import { maybe, maybeText, shape } from "../../domain/json/shape.ts";
import { Content, textOf } from "../../domain/run/lineShapes.ts";
import type { AgentEvent } from "../../domain/status/agentEvent.ts";
import { mcp } from "./mcp.ts";
import { skills } from "./skills.ts";

const EVENTS = [
  ...["session_start", "agent_start", "tool_execution_start", "tool_execution_end", "message_end"],
  ...["model_select", "agent_settled", "session_shutdown"],
];

/** Pi waits for a handler's promise, so only a turn's start, for its checkpoint, and the last event return one. */
function extension({ bridgeModule }: AttachTools): string {
  return `import { report } from ${JSON.stringify(bridgeModule)};

export default function (pi) {
  for (const name of ${JSON.stringify(EVENTS)}) {
    pi.on(name, ({ toolName, args, aborted, message }, context) => {
      if (message && message.role !== "assistant") {
        return;
      }
      const file = context.sessionManager.getSessionFile();
      const session = file && context.sessionManager.getSessionId();
      const model = { id: context.model?.id, contextWindow: context.model?.contextWindow };
      const sent = report(name, JSON.stringify({ session, file, model, toolName, args, aborted, message }));
      return name === "agent_start" || name === "session_shutdown" ? sent.then(() => {}) : undefined;
    });
  }
}
`;
}

const hook = shape({
  session: maybeText,
  file: maybeText,
  toolName: maybeText,
  args: maybe(Schema.Unknown),
  aborted: maybe(Schema.Boolean),
  message: maybe(Schema.Struct({ content: Content, stopReason: maybeText, errorMessage: maybeText })),
});
type Hook = NonNullable<ReturnType<typeof hook>>;

function endOf(aborted: Hook["aborted"], last: Hook["message"]): AgentEvent {
  if (aborted || last?.stopReason === "aborted") {
    return { type: "interrupted" };
  }
  return last?.stopReason === "error"
    ? { type: "failed", message: last.errorMessage ?? "The request failed" }
    : finished(textOf(last?.content));
}

/** `agent_end` comes after every retry. `agent_settled` is the real end, and only the last message says how. */
function hookReader(): HookReader {
  let isInTurn = false;
  let lastMessage: Hook["message"] = null;

  function eventOf(name: string, fields: Hook): AgentEvent | null {
    switch (name) {
      case "session_start":
        return { type: "sessionStarted" };
      case "agent_start": {
        const isRetry = isInTurn;
        isInTurn = true;
        lastMessage = null;
        return isRetry ? null : { type: "turnStarted" };
      }
      case "tool_execution_start":
        return { type: "toolStarted", summary: describeTool(fields.toolName ?? "a tool", fields.args) };
      case "tool_execution_end":
        return { type: "toolFinished" };
      case "message_end":
        lastMessage = fields.message;
        return null;
      case "agent_settled":
        isInTurn = false;
        return endOf(fields.aborted, lastMessage);
      case "session_shutdown":
        return { type: "ended" };
      default:
        return null;
    }
  }

  return (name, payload) => {
    const fields = hook(payload) ?? {};
    const event = eventOf(name, fields);
    return { events: event ? [event] : [], conversation: fields.session, transcript: fields.file };
  };
}

export const attach: Attach = {
  commandLine: {
    plainArguments: ["--export", "--list-models", "auth", "config", "mcp", "uninstall"],
    flagsWithNames: ["-n", "--name", "--session", "--session-id", "--skill"],
    conversationWords: [],
  },
  files: (tools) => ({ "ember.js": extension(tools) }),
  additions: (_launch, { folder }) => ({ args: ["--extension", join(folder, "ember.js")] }),
  // Unlike `--session`, this starts afresh if the conversation never had a turn.
  resume: (conversation) => ["--session-id", conversation],
  mcp,
  skills,
  hooks: hookReader,
};
