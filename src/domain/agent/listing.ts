import * as Schema from "effect/Schema";
import { formatTable } from "../text/table.ts";
import type { Agent } from "./agent.ts";
import { Capabilities, capabilityLabels, capabilityNames } from "./capabilities.ts";
import { installCommand } from "./setup.ts";

export const AgentListing = Schema.Struct({
  id: Schema.String,
  name: Schema.String,
  installed: Schema.Boolean,
  /** Null when it is not installed, or did not say. */
  version: Schema.NullOr(Schema.String),
  path: Schema.NullOr(Schema.String),
  /** The agent that is used when none is named. */
  default: Schema.Boolean,
  /** False when Ember's support was written from documents and never run. */
  verified: Schema.Boolean,
  verifiedVersion: Schema.NullOr(Schema.String),
  /** The maker's install command for this platform. */
  install: Schema.String,
  capabilities: Capabilities,
});
export type AgentListing = typeof AgentListing.Type;

export function listingOf(
  agent: Agent,
  found: Pick<AgentListing, "path" | "version" | "default">,
  platform: string,
): AgentListing {
  return {
    id: agent.id,
    name: agent.name,
    installed: found.path !== null,
    ...found,
    verified: agent.verified,
    verifiedVersion: agent.setup.verifiedVersion,
    install: installCommand(agent.setup, platform),
    capabilities: agent.capabilities,
  };
}

export function listedName(agent: { readonly name: string; readonly verified: boolean }): string {
  return agent.verified ? agent.name : `${agent.name} (unverified)`;
}

export function presentAgents(agents: ReadonlyArray<AgentListing>): string {
  const rows = agents.map((agent) => {
    const version = `${agent.version ?? "version unknown"}${agent.default ? ", the default" : ""}`;
    return [agent.id, listedName(agent), agent.installed ? version : `not installed: ${agent.install}`];
  });

  const installed = agents.filter((agent) => agent.installed);
  return [formatTable(rows), ...installed.map(presentCapabilities)].join("\n\n");
}

function presentCapabilities(agent: AgentListing): string {
  const rows = capabilityNames.map((name) => {
    const { has, note } = agent.capabilities[name];
    return [`  ${has ? "yes" : "no"}`, capabilityLabels[name], note];
  });
  return `${listedName(agent)}\n${formatTable(rows)}`;
}
