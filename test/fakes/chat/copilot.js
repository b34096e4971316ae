/** Plays `copilot --acp`. Like the real one, it reports an error as a reply, and ends a turn at a refusal. */
import { readFileSync } from "node:fs";
import {
  addUsage,
  delegate,
  isPermitted,
  modelOption,
  say,
  serve,
  textContent,
  update,
} from "./acp/serve.js";
import { callServer } from "./standInServer.js";
import { changeOf, flags, kindOf, patchOf, pathOf, perform } from "./standInTools.js";

const available = flags("available-tools")[0]?.split(",");

function embersServer() {
  return JSON.parse(readFileSync(flags("additional-mcp-config")[0].slice(1), "utf8")).mcpServers.ember;
}

async function runTool(call, child) {
  const { id: toolCallId, name, input } = call;
  const kind = kindOf(name);
  const _meta = child ? { "github.com/copilot": { agentId: child } } : undefined;
  const about = {
    toolCallId,
    title: input.description ?? name,
    kind: kind === "subagent" ? "other" : kind,
    locations: pathOf(input) ? [{ path: pathOf(input) }] : undefined,
  };
  const end = (fields) => update({ sessionUpdate: "tool_call_update", toolCallId, _meta, ...fields });
  update({ sessionUpdate: "tool_call", ...about, status: "pending", rawInput: input, _meta });

  if (available && !available.includes(name)) {
    const message = `Tool '${name}' does not exist.`;
    end({ status: "failed", rawOutput: { message, code: "failure" } });
    return { text: message, failed: true };
  }

  const asks = ["edit", "execute"].includes(kind) && !process.env.COPILOT_ALLOW_ALL;
  const rawInput = kind === "edit" ? { fileName: pathOf(input), diff: patchOf(changeOf(input)) } : input;
  if (asks && !(await isPermitted({ ...about, rawInput }))) {
    const message = "The user rejected this tool call.";
    end({ status: "failed", rawOutput: { message, code: "rejected" } });
    say("Info: Operation cancelled by user");
    return { text: message, failed: true, endsTurn: true };
  }

  let result;
  if (kind === "subagent") {
    result = { text: await delegate(ways, call, toolCallId) };
  } else {
    const embers = /^ember-(\w+)$/.exec(name)?.[1];
    result = embers ? await callServer(embersServer(), embers, input) : perform(call);
  }
  const { text, failed, exitCode } = result;
  const content = kind === "execute" ? `${text}<shellId: 0 completed with exit code ${exitCode}>` : text;
  const rawOutput = {
    content,
    contents: kind === "execute" ? [{ type: "shell_exit", exitCode }] : undefined,
  };
  end({ status: failed ? "failed" : "completed", content: textContent(content), rawOutput });
  return result;
}

let used;

const ways = {
  runTool,
  mixesSubagentsIn: true,
  settings: () => ({ configOptions: [modelOption()] }),
  count(usage) {
    used = addUsage(used, usage);
  },
  usage: () => used,
  fail: ({ status, message }) => say(`Error: ${status} ${message}`),
};

await serve(ways);
