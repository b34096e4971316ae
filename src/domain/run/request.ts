import type { Agent } from "../agent/agent.ts";
import type { Environment } from "../host/localProtocol.ts";
import { describeBytes, limits } from "../limits.ts";

/** A stdio MCP server that is started for one run. */
export interface McpServer {
  readonly name: string;
  readonly command: string;
  readonly args: ReadonlyArray<string>;
  /** It may hold a token: it never appears in a command line. */
  readonly environment: Environment;
  /** The tools that the agent may call. It cannot call the server's others. */
  readonly tools: ReadonlyArray<string>;
}

/** What the agent may do. Nobody is there to approve anything else. */
export type Access =
  | { readonly mode: "readOnly" }
  | { readonly mode: "namedTools"; readonly servers: ReadonlyArray<McpServer> }
  /** It edits the folder's files, and runs these command lines and what the user's own config allows. */
  | { readonly mode: "edit"; readonly commands: ReadonlyArray<string> | "any" };

export interface RunRequest {
  readonly agent: string;
  readonly prompt: string;
  readonly cwd: string;
  readonly access: Access;
  /** The caller's. Without it, the run gets a login shell's. */
  readonly environment?: Environment | undefined;
  /** Counted from when the run leaves the queue. */
  readonly timeoutMilliseconds?: number | undefined;
}

export const DEFAULT_TIMEOUT_SECONDS = 600;

/** These go into flags, TOML keys and tool names, and some CLIs split a server's name at `_`. */
const SERVER_NAME = /^[a-z][a-z0-9]*$/;
const TOOL_NAME = /^[A-Za-z]\w*$/;

const MODE_WORDS = { readOnly: "a read-only run", namedTools: "a run with named tools", edit: "an edit run" };

/** Why this run may not start, with the next step; undefined when it may. */
export function objectionTo({ prompt, access }: RunRequest, agent: Agent): string | undefined {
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

  for (const { name, tools } of serversOf(access)) {
    if (!SERVER_NAME.test(name) || tools.length === 0 || !tools.every((tool) => TOOL_NAME.test(tool))) {
      return `The MCP server "${name}" needs a name of small letters and digits, and tools named by one word each.`;
    }
  }
  return undefined;
}

export function serversOf(access: Access): ReadonlyArray<McpServer> {
  return access.mode === "namedTools" ? access.servers : [];
}

/** Even headless, a CLI takes a leading `/` or `!` for one of its own commands. */
export function asPlainPrompt(prompt: string): string {
  return /^\s*[/!]/.test(prompt) ? `Message: ${prompt}` : prompt;
}

export function withProjectNote(prompt: string, project: string): string {
  const note = `The project is the folder ${JSON.stringify(project)}, not your working directory.`;
  return `${note} Give every tool that reads or searches an absolute path in it.\n\n${prompt}`;
}

/** Correcting an answer must not repeat what the first run did, so it gets as few rights as can be. */
export function accessForRepair(access: Access, agent: Agent): Access {
  if (access.mode === "namedTools") {
    return { mode: "namedTools", servers: [] };
  }
  return agent.capabilities.readOnly.has ? { mode: "readOnly" } : { mode: "edit", commands: [] };
}
