import type { Environment } from "../host/localProtocol.ts";

/** A stdio MCP server that is started for one run. */
export interface McpServer {
  readonly name: string;
  readonly command: string;
  readonly args: ReadonlyArray<string>;
  /** It may hold a token: it never appears in a command line. */
  readonly environment: Environment;
  /** The tools that the agent may call. It cannot call the server's others. */
  readonly tools: ReadonlyArray<string>;
  /** How long one call may take. Without it, some CLIs give up after a minute. */
  readonly callSeconds?: number | undefined;
}

/** A tool of a server that the user has given the CLI. */
export interface ConnectorTool {
  /** Part of the server's name, in any letter case, or `*` for any server. */
  readonly server: string;
  readonly tool: string;
}

/** What the agent may do. Nobody is there to approve anything else. */
export type Access =
  | { readonly mode: "readOnly" }
  | { readonly mode: "namedTools"; readonly servers: ReadonlyArray<McpServer> }
  /** It calls these tools of the user's own servers, and has no others: no shell, and no files. */
  | { readonly mode: "connectors"; readonly tools: ReadonlyArray<ConnectorTool> }
  /** It edits the folder's files, and runs these command lines and what the user's own config allows. */
  | { readonly mode: "edit"; readonly commands: ReadonlyArray<string> | "any" };

export interface RunRequest {
  readonly agent: string;
  readonly prompt: string;
  readonly cwd: string;
  readonly access: Access;
  /** As the CLI names it after `--model`. Without it, the CLI's own choice. */
  readonly model?: string | undefined;
  /** The caller's. Without it, the run gets a login shell's. */
  readonly environment?: Environment | undefined;
  /** Counted from when the run leaves the queue. */
  readonly timeoutMilliseconds?: number | undefined;
  /** A CLI that tells its cost only at the end stops itself here, and fails. Others leave that to the caller. */
  readonly budgetUsd?: number | undefined;
}

export const DEFAULT_TIMEOUT_SECONDS = 600;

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
