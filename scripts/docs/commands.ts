import { buildManifest } from "../../src/domain/commands/buildManifest.ts";
import { usage } from "../../src/domain/commands/help.ts";
import { commandTable } from "../../src/domain/commands/table.ts";
import { type Sections, sectionedTables } from "./sections.ts";

const SECTIONS: Sections = {
  "The host and set-up": ["open", "welcome", "agents", "mcp", "completions"],
  "Sessions and panes": ["new"],
  "The window": ["sidebar", "next", "palette"],
  "The terminal": ["copy", "edit"],
  "Status, Overview and usage": ["explain", "overview"],
  "Handing out work": ["send", "ask", "orch"],
  Chats: ["chat new"],
  "The panel": ["panel draw"],
  "Settings, keys and themes": ["get"],
  Projects: ["projects", "port show"],
  Workspaces: ["workspace new"],
  "Checkpoints and review": ["checkpoint list"],
  "The board": ["board"],
  "Todo and notes": ["todo"],
  Maps: ["map"],
  "PRDs and the loop": ["plan"],
  "Machines, devices and voice": ["remote add", "dictate"],
};

export function commandsTable(): string {
  const rows = buildManifest(commandTable)
    .filter((command) => !command.hidden)
    .map((command) => {
      const aliases = command.aliases.map((alias) => ` Also \`${alias}\`.`).join("");
      const agents = command.agentsMayCall ? "yes" : "";
      const cells = [`\`${usage(command)}\``, `${command.help}.${aliases}`, command.runs, agents];
      return { name: command.name, cells };
    });
  return sectionedTables("##", SECTIONS, ["Command", "What it does", "Runs in", "Agents"], rows);
}
