/** Ember's MCP tools as plain JSON, so that the server offers them without loading Schema. */

import type { JsonSchema } from "../commands/jsonSchema.ts";

/** The name that the agents know the server by. It is part of each tool's name there. */
export const SERVER_NAME = "ember";

/** By these the server finds its host and its session. Some CLIs hand on only the variables that are named. */
export const SERVER_VARIABLES = ["EMBER_HOME", "EMBER_BRIDGE_URL", "EMBER_BRIDGE_TOKEN"] as const;

/** The flag of `ember mcp` for a CLI that does not show a server's instructions to its model. */
export const GUIDE_IN_TOOLS = "--guide-in-tools";

/** MCP's own hints. Each is stated, because the protocol's defaults assume the worst. */
interface ToolAnnotations {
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
  /** The agent's CLI need not ask the user: it does no harm, or Ember's own gate asks. */
  readonly harmless?: boolean;
  /** Optional fields of the command's input that a model is not offered. */
  readonly without?: ReadonlyArray<string>;
  /** Fields that a model must give, each with its description for a model. A default can be a trap. */
  readonly requires?: Readonly<Record<string, string>>;
  /** Fields that every call has, and that a model is not offered. */
  readonly preset?: Readonly<Record<string, unknown>>;
  /** The result is the output as JSON, because `present` leaves out what a model needs. */
  readonly givesJson?: boolean;
  /** It delegates or writes to a tracker, which a sub-agent may not do. */
  readonly notForSubAgents?: boolean;
  /** It is offered only to an agent that starts while Linear is connected. */
  readonly needsLinear?: boolean;
}

export interface Tool extends Omit<ToolSpec, "harmless" | "without" | "requires"> {
  readonly command: string;
  readonly usesEnvironment: boolean;
  readonly inputSchema: JsonSchema;
}
