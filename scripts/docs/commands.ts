import { buildManifest } from "../../src/domain/commands/buildManifest.ts";
import { usage } from "../../src/domain/commands/help.ts";
import { COMMAND_SECTIONS } from "../../src/domain/commands/sections.ts";
import { commandTable } from "../../src/domain/commands/table.ts";
import { sectionedTables } from "./sections.ts";

export function commandsTable(): string {
  const rows = buildManifest(commandTable)
    .filter((command) => !command.hidden)
    .map((command) => {
      const aliases = command.aliases.map((alias) => ` Also \`${alias}\`.`).join("");
      const agents = command.agentsMayCall ? "yes" : "";
      const cells = [`\`${usage(command)}\``, `${command.help}.${aliases}`, command.runs, agents];
      return { name: command.name, cells };
    });
  return sectionedTables("##", COMMAND_SECTIONS, ["Command", "What it does", "Runs in", "Agents"], rows);
}
