import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { callServer } from "../standInServer.js";
import { flag } from "./conversation.js";
import { askHost } from "./wire.js";

export const userSettings = JSON.parse(
  readFileSync(join(process.env.HOME, ".claude", "settings.json"), "utf8"),
);

/** `hook` is the callback that the host gave with `initialize`. */
export const state = { hook: undefined };

const TOOLS = {
  Read: ({ file_path }) => ({ output: readFileSync(file_path, "utf8") }),
  Bash({ command }) {
    const { stdout, stderr, status } = spawnSync("/bin/sh", ["-c", command], { encoding: "utf8" });
    return { output: `${status ? `Exit code ${status}\n` : ""}${stdout}${stderr}`, failed: status !== 0 };
  },
  Write({ file_path, content }) {
    writeFileSync(file_path, content);
    return {
      output: "Written.",
      result: { type: "create", filePath: file_path, content, structuredPatch: [] },
    };
  },
  Edit({ file_path, old_string, new_string }) {
    writeFileSync(file_path, readFileSync(file_path, "utf8").replace(old_string, new_string));
    return { output: "Updated." };
  },
  AskUserQuestion: ({ answers }) => ({ output: `The user answered: ${JSON.stringify(answers)}` }),
  ExitPlanMode: ({ plan = "" }) => ({ output: `User has approved your plan.\n${plan}` }),
};

function needsLeave(name) {
  if (name === "AskUserQuestion" || name === "ExitPlanMode") {
    return true;
  }
  const { allow = [], defaultMode } = userSettings.permissions;
  const allowed = ["Read", "Agent", ...allow, ...(flag("allowedTools")?.split(",") ?? [])];
  return defaultMode !== "bypassPermissions" && !allowed.includes(name);
}

async function carryOut(call, delegate) {
  const [, server, tool] = call.name.split("__");
  if (tool) {
    const { mcpServers } = JSON.parse(readFileSync(flag("mcp-config"), "utf8"));
    const { text, failed } = await callServer(mcpServers[server], tool, call.input);
    return { output: text, failed };
  }
  return call.name === "Agent" ? { output: await delegate(call) } : TOOLS[call.name](call.input);
}

/** Gives `{ output, failed, notRun, result }`. `delegate` runs a sub-agent, and gives its reply. */
export async function runTool(call, signal, delegate) {
  const { id, name, input } = call;
  const refused = (output) => ({ output, failed: true, notRun: "permission-rule" });

  if (state.hook) {
    const about = { tool_name: name, tool_input: input };
    const reply = await askHost({ subtype: "hook_callback", callback_id: state.hook, input: about }, signal);
    if (reply.hookSpecificOutput?.permissionDecision === "deny") {
      return refused(`PreToolUse:${name} hook error: ${reply.hookSpecificOutput.permissionDecisionReason}`);
    }
  }
  if (!needsLeave(name)) {
    return carryOut(call, delegate);
  }

  const reply = await askHost({ subtype: "can_use_tool", tool_name: name, tool_use_id: id, input }, signal);
  return reply.behavior === "allow"
    ? carryOut({ ...call, input: reply.updatedInput }, delegate)
    : refused(reply.message);
}
