/** Ember's MCP tools as plain JSON, so that the server offers them without loading Schema. */

import type { JsonSchema } from "../commands/jsonSchema.ts";

/** The name that the agents know the server by. It is part of each tool's name there. */
export const SERVER_NAME = "ember";

/** By these the server finds its host and its session. Some CLIs hand on only the variables that are named. */
export const SERVER_VARIABLES = ["EMBER_HOME", "EMBER_BRIDGE_URL", "EMBER_BRIDGE_TOKEN"] as const;

/** The flag of `ember mcp` for a CLI that does not show a server's instructions to its model. */
export const GUIDE_IN_TOOLS = "--guide-in-tools";

/** MCP's own hints. Each is stated, because the protocol's defaults assume the worst. */
export interface ToolAnnotations {
  readonly title: string;
  readonly readOnlyHint: boolean;
  readonly destructiveHint: boolean;
  readonly idempotentHint: boolean;
  readonly openWorldHint: boolean;
}

/** What makes a command a tool as well. */
export interface ToolSpec {
  readonly name: string;
  /** For a model: what the tool does. */
  readonly description: string;
  /** When and how to use it: this tool's part of the server's instructions. */
  readonly guidance?: string;
  readonly annotations: ToolAnnotations;
  /** An attached agent may call it without asking the user. */
  readonly harmless?: boolean;
  /** Optional fields of the command's input that a model is not offered. */
  readonly without?: ReadonlyArray<string>;
}

export interface Tool extends Omit<ToolSpec, "harmless" | "without"> {
  readonly command: string;
  readonly usesEnvironment: boolean;
  readonly inputSchema: JsonSchema;
}
