import { commandTable } from "../../src/domain/commands/table.ts";
import { buildTools } from "../../src/domain/mcp/buildTools.ts";
import { toolsFor } from "../../src/domain/mcp/offer.ts";
import type { Tool } from "../../src/domain/mcp/tool.ts";
import { markdownTable } from "./table.ts";

function argumentsOf({ inputSchema: { properties = {}, required = [] } }: Tool): string {
  return Object.keys(properties)
    .map((name) => (required.includes(name) ? `**\`${name}\`**` : `\`${name}\``))
    .join(", ");
}

export function toolsTable(): string {
  const tools = buildTools(commandTable);
  const offers = [toolsFor(tools, "subAgent"), toolsFor(tools, "orchestrator")];
  const rows = tools.map((tool) => [
    `\`${tool.name}\``,
    argumentsOf(tool),
    `\`${tool.command}\``,
    ...offers.map((offered) => (offered.includes(tool) ? "yes" : "")),
  ]);
  return markdownTable(["Tool", "Arguments", "Command", "Sub-agents", "Orchestrator"], rows);
}
