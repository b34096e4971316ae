/** A chat with Gemini, over `--acp`. */
import { join } from "node:path";
import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import * as Effect from "effect/Effect";
import { connectAcp } from "../../domain/acp/connectAcp.ts";
import type { CallReading, Dialect } from "../../domain/acp/dialect.ts";
import { editsIn, textIn } from "../../domain/acp/ToolCalls.ts";
import type { AttachTools } from "../../domain/attach/attach.ts";
import { type ChatRuntime, type ChatStart, RuntimeFailed } from "../../domain/chat/runtime.ts";
import { SERVER_NAME } from "../../domain/mcp/tool.ts";
import { withoutCached } from "../../domain/usage/records.ts";
import { headless, READING_TOOLS } from "./headless.ts";
import { setup } from "./setup.ts";

const CHAT_POLICY = "chat.toml";
const PLAN_POLICY = "plan.toml";

function rule(tools: string | ReadonlyArray<string>, decision: "allow" | "deny", priority: number): string {
  return `[[rule]]\ntoolName = ${JSON.stringify(tools)}\ndecision = "${decision}"\npriority = ${priority}\n`;
}

/**
 * Over ACP no rule with an `mcpName` matches, so Ember's tools go by their full names. Gemini's own plan
 * mode will not do: the model can leave it.
 */
function policies({ server }: AttachTools): Readonly<Record<string, string>> {
  const embers = server.harmlessTools.map((tool) => headless.toolName(SERVER_NAME, tool));
  const whilePlanning = [...READING_TOOLS, "google_web_search", ...embers];
  return {
    [CHAT_POLICY]: rule(embers, "allow", 0),
    [PLAN_POLICY]: rule("*", "deny", 998) + rule(whilePlanning, "allow", 999),
  };
}

/** `--policy` replaces the user's own policies, unless they have been named again. */
function chatArguments({ attached, tools }: ChatStart): ReadonlyArray<string> {
  const areNamed = attached.args.some((argument) => argument.startsWith("--policy="));
  return [...attached.args, ...(areNamed ? [`--policy=${join(tools.folder, CHAT_POLICY)}`] : [])];
}

/** `--admin-policy` is ignored on a machine that has policies of its own, so it replaces the user's too. */
function planArguments({ attached, tools }: ChatStart): ReadonlyArray<string> {
  const policy = join(tools.folder, PLAN_POLICY);
  const others = attached.args.filter((argument) => !argument.startsWith("--policy="));
  return [...others, "--approval-mode=default", `--admin-policy=${policy}`, `--policy=${policy}`];
}

/** A call's id starts with its tool's name. Until it ends, its text explains it and is no output. */
function readCall(update: ToolCallUpdate): CallReading {
  const name = /^(.+?)__/.exec(update.toolCallId)?.[1];
  const text = textIn(update);
  const hasEnded = update.status === "completed" || update.status === "failed";
  return {
    name: name?.replace(`mcp_${SERVER_NAME}_`, `mcp__${SERVER_NAME}__`),
    kind: name === "invoke_agent" ? "subagent" : undefined,
    edits: editsIn(update, true),
    refused: text?.endsWith(" denied by policy."),
    ...(hasEnded ? { output: text } : { detail: text?.replace(/^\[current working directory .*?\]\s*/, "") }),
  };
}

const dialect: Dialect = {
  name: "Gemini",
  signIn: setup.signIn,
  readCall,
  turnTokens: withoutCached,
  readAside(chunk) {
    const mode = /^\[MODE_UPDATE\] (\w+)$/.exec(chunk)?.[1];
    return mode ? { kind: "notice", text: `Gemini's approval mode is now ${mode}.` } : null;
  },
};

/** Gemini splits a policy's path at commas, and passes over a file that it cannot find. */
const COMMA_IN_PATH =
  "Gemini cannot be held to plan mode while the path of Ember's home has a comma. Set EMBER_HOME to another folder.";

export const chat: ChatRuntime = {
  capabilities: {
    images: true,
    plan: true,
    resume: true,
    branch: "never",
    branchElsewhere: false,
    refusalReason: false,
    terminal: true,
  },
  files: policies,
  launch: (start) => ({
    args: ["--acp", ...(start.planning ? planArguments(start) : chatArguments(start))],
    environment: start.attached.environment,
  }),
  connect: (wire, start) =>
    start.planning && start.tools.folder.includes(",")
      ? Effect.fail(new RuntimeFailed({ message: COMMA_IN_PATH }))
      : connectAcp(dialect, wire, start),
};
