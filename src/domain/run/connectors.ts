/** The MCP servers that the user has given a CLI, and which of their tools a run may call. */

import { membersOf } from "../json/membersOf.ts";
import { RunRefused } from "./errors.ts";
import type { ConnectorTool } from "./request.ts";
import type { SettingsObject } from "./settingsText.ts";

/** `server/tool`. These go into flags, patterns and policies, so a tool is one plain word. */
export const CONNECTOR_TOOL = /^([\w.-]+|\*)\/([A-Za-z][\w-]*)$/;

export interface Connector {
  readonly name: string;
  /** As the user's config has it. */
  readonly entry: SettingsObject;
  readonly tools: ReadonlyArray<string>;
}

function toolsAllowedOn(server: string, allowed: ReadonlyArray<ConnectorTool>): ReadonlyArray<string> {
  const fitting = allowed.filter(
    (entry) => entry.server === "*" || server.toLowerCase().includes(entry.server.toLowerCase()),
  );
  return [...new Set(fitting.map(({ tool }) => tool))];
}

/**
 * The user's servers that are turned on and have an allowed tool. With none, it throws: a model could
 * only say so, at a price. `ownLimits` names the entry's lists of the tools that the user keeps and drops.
 */
export function connectorsAmong(
  servers: SettingsObject,
  allowed: ReadonlyArray<ConnectorTool>,
  ownLimits: { readonly only?: string; readonly except?: string } = {},
): ReadonlyArray<Connector> {
  const connectors = Object.entries(servers).flatMap(([name, value]) => {
    const entry = membersOf(value);
    const [only, except] = [entry[ownLimits.only ?? ""], entry[ownLimits.except ?? ""]];
    const tools = toolsAllowedOn(name, allowed)
      .filter((tool) => !Array.isArray(only) || only.includes("*") || only.includes(tool))
      .filter((tool) => !Array.isArray(except) || !except.includes(tool));
    return entry.enabled === false || tools.length === 0 ? [] : [{ name, entry, tools }];
  });

  if (connectors.length === 0) {
    const names = [...new Set(allowed.map(({ server }) => `"${server}"`))].join(" or ");
    throw new RunRefused({
      message: `The agent has no MCP server with ${names} in its name and an allowed tool. Add one to the agent's own settings.`,
    });
  }
  return connectors;
}
