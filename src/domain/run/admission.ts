import type { Agent } from "../agent/agent.ts";
import { describeBytes, limits } from "../limits.ts";
import { CONNECTOR_TOOL } from "./connectors.ts";
import { type Access, type RunRequest, serversOf } from "./request.ts";

/** These go into flags, TOML keys and tool names, and some CLIs split a server's name at `_`. */
const SERVER_NAME = /^[a-z][a-z0-9]*$/;
const TOOL_NAME = /^[A-Za-z]\w*$/;

const MODE_WORDS = {
  readOnly: "a read-only run",
  namedTools: "a run with named tools",
  connectors: "a run with your connectors",
  edit: "an edit run",
};

/** Why this run may not start, with the next step; undefined when it may. */
export function objectionTo({ prompt, access, model }: RunRequest, agent: Agent): string | undefined {
  const capability = agent.capabilities[access.mode];
  if (!capability.has) {
    const refusal = `${agent.name} is refused for ${MODE_WORDS[access.mode]}`;
    return `${refusal}: ${capability.note}. Choose another agent; \`ember agents\` lists them.`;
  }

  if (prompt.trim() === "") {
    return "The prompt is empty. Say what the agent should do.";
  }
  if (new TextEncoder().encode(prompt).length > limits.promptBytes) {
    return `The prompt is over ${describeBytes(limits.promptBytes)}. Put it in a file and name the file.`;
  }

  if (model !== undefined && !/^[^\s-]\S*$/.test(model)) {
    return `${JSON.stringify(model)} is no model's name. Write it as ${agent.name} takes it after --model.`;
  }

  for (const { name, tools } of serversOf(access)) {
    if (!SERVER_NAME.test(name) || tools.length === 0 || !tools.every((tool) => TOOL_NAME.test(tool))) {
      return `The MCP server "${name}" needs a name of small letters and digits, and tools named by one word each.`;
    }
  }

  const connectorTools = access.mode === "connectors" ? access.tools : [];
  if (!connectorTools.every(({ server, tool }) => CONNECTOR_TOOL.test(`${server}/${tool}`))) {
    return "A connector's tool is named as server/tool, each one word. Correct the list of allowed tools.";
  }
  return undefined;
}

/** Correcting an answer must not repeat what the first run did, so it gets as few rights as can be. */
export function accessForRepair(access: Access, agent: Agent): Access {
  if (access.mode === "namedTools" || access.mode === "connectors") {
    return { mode: "namedTools", servers: [] };
  }
  return agent.capabilities.readOnly.has ? { mode: "readOnly" } : { mode: "edit", commands: [] };
}
