/** A chat with Copilot, over `--acp`. */
import type { ToolCallUpdate } from "@agentclientprotocol/sdk";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { connectAcp } from "../../domain/acp/connectAcp.ts";
import type { Aside, CallReading, Dialect } from "../../domain/acp/dialect.ts";
import { editsIn, kindOf, textIn } from "../../domain/acp/ToolCalls.ts";
import { editFromPatch } from "../../domain/chat/fileEdit.ts";
import { type ChatRuntime, type ChatStart, RuntimeFailed } from "../../domain/chat/runtime.ts";
import type { FileEdit } from "../../domain/chat/tool.ts";
import { maybe, maybeText, shape } from "../../domain/json/shape.ts";
import { SERVER_NAME } from "../../domain/mcp/tool.ts";
import { withoutCached } from "../../domain/usage/records.ts";
import type { Tokens } from "../../domain/usage/usage.ts";
import { READING_TOOLS } from "./headless.ts";
import { setup } from "./setup.ts";
import { untrustedHooks } from "./trust.ts";

const proposal = shape({ fileName: Schema.String, diff: Schema.String });
const shellInput = shape({ command: Schema.String });
const delegation = shape({ agent_type: Schema.String, prompt: Schema.String });
const bySubagent = shape({ "github.com/copilot": Schema.Struct({ agentId: Schema.String }) });
const result = shape({
  content: maybeText,
  message: maybeText,
  code: maybeText,
  contents: maybe(Schema.Array(Schema.Struct({ exitCode: maybe(Schema.Number) }))),
});

/** Only a request for permission has the file's own line numbers. */
function editsOf(update: ToolCallUpdate, isRequest: boolean): ReadonlyArray<FileEdit> | undefined {
  const proposed = isRequest ? proposal(update.rawInput) : undefined;
  return proposed ? [editFromPatch(proposed.fileName, proposed.diff)] : editsIn(update, false);
}

/**
 * It names no tool of its own. A call's kind is guessed from the tool's name, and its title may be the model's
 * words. A request for permission has neither fault, so what the user approves goes by that.
 */
function identify(update: ToolCallUpdate, isRequest: boolean): Pick<CallReading, "name" | "kind"> {
  const { kind, title } = update;
  const embers = !isRequest && title?.match(new RegExp(`^${SERVER_NAME}-(\\w+)$`))?.[1];
  if (embers && (kind !== "execute" || !shellInput(update.rawInput))) {
    return { name: `mcp__${SERVER_NAME}__${embers}`, kind: "other" };
  }
  if (!isRequest && kind === "other" && delegation(update.rawInput)) {
    return { name: "task", kind: "subagent" };
  }
  return kind ? { name: (kind === "other" ? title : kind) ?? undefined, kind: kindOf(update) } : {};
}

function readCall(update: ToolCallUpdate, isRequest: boolean): CallReading {
  const { content, message, code, contents } = result(update.rawOutput) ?? {};
  const output = textIn(update) ?? content ?? message;
  return {
    ...identify(update, isRequest),
    edits: editsOf(update, isRequest),
    output: output?.replace(/\n?<shellId: \S+ completed with exit code 0>$/, ""),
    failed: contents?.some(({ exitCode }) => Boolean(exitCode)),
    refused: code === "denied" || /^Tool '.+' does not exist\.$/.test(message ?? ""),
    parent: bySubagent(update._meta) ? true : undefined,
  };
}

/** Each of these comes whole, in one chunk. Even a request that failed ends its turn with `end_turn`. */
function readAside(chunk: string): Aside | null {
  const [, label, text] = /^(Error|Warning|Info): (\S.{3,})$/s.exec(chunk) ?? [];
  if (text === undefined) {
    return null;
  }
  if (label === "Error") {
    return { kind: "error", text };
  }
  // It gives the path of each file that it makes, and takes a refusal for a cancellation.
  const isNoise = /^(\/|[A-Za-z]:\\|Operation cancelled by user$|Disabled tools: |Unknown tool name)/.test(
    text,
  );
  return { kind: isNoise ? "noise" : "notice", text };
}

/** It reports what its process has used so far. */
function tokensSinceLast(): (total: Tokens) => Tokens {
  let last: Tokens | undefined;
  return (total) => {
    const before = last;
    last = total;
    const since = (field: keyof Tokens) => total[field] && Math.max(0, total[field] - (before?.[field] ?? 0));
    return withoutCached({
      inputTokens: since("inputTokens"),
      outputTokens: since("outputTokens"),
      cacheReadTokens: since("cacheReadTokens"),
      cacheWriteTokens: since("cacheWriteTokens"),
    });
  };
}

export function copilotDialect(): Dialect {
  return {
    name: "Copilot",
    signIn: setup.signIn,
    readCall,
    readAside,
    turnTokens: tokensSinceLast(),
    mixesSubagentsIn: true,
  };
}

/** Other tools do not exist for it, whatever the user allows. Its own sub-agents are among them. */
function planArguments({ tools }: ChatStart): ReadonlyArray<string> {
  const embers = tools.server.harmlessTools.map((tool) => `${SERVER_NAME}-${tool}`);
  return [
    `--available-tools=${[...READING_TOOLS, ...embers].join(",")}`,
    "--deny-tool=write",
    "--deny-tool=shell",
  ];
}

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
  launch: (start) => ({
    args: ["--acp", ...start.attached.args, ...(start.planning ? planArguments(start) : [])],
    environment: start.attached.environment,
  }),
  connect(wire, start) {
    const message = untrustedHooks(start);
    return message ? Effect.fail(new RuntimeFailed({ message })) : connectAcp(copilotDialect(), wire, start);
  },
};
