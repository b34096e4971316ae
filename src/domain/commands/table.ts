import { activityCommands } from "../activity/commands.ts";
import { agentCommands } from "../agent/commands.ts";
import { attachCommands } from "../attach/commands.ts";
import { attentionCommands } from "../attention/commands.ts";
import { blockCommands } from "../blocks/commands.ts";
import { boardCommands } from "../board/commands.ts";
import { chatCommands } from "../chat/commands.ts";
import { chatViewCommands } from "../chat/view/commands.ts";
import { checkpointCommands } from "../checkpoint/commands.ts";
import { configCommands } from "../config/commands.ts";
import { coverCommands } from "../cover/commands.ts";
import { deliveryCommands } from "../delivery/commands.ts";
import { deviceCommands } from "../device/commands.ts";
import { editorCommands } from "../editor/commands.ts";
import { fontCommands } from "../fonts/commands.ts";
import { historyCommands } from "../history/commands.ts";
import { hostCommands } from "../host/commands.ts";
import { keyCommands } from "../keys/commands.ts";
import { loopCommands } from "../loop/commands.ts";
import { loopRunCommands } from "../loop/run/commands.ts";
import { loopViewCommands } from "../loop/view/commands.ts";
import { mapCommands } from "../map/commands.ts";
import { mapViewCommands } from "../map/view/commands.ts";
import { mcpCommands } from "../mcp/commands.ts";
import { notesCommands } from "../notes/commands.ts";
import { orchestratorCommands } from "../orchestrator/commands.ts";
import { overviewCommands } from "../overview/commands.ts";
import { paletteCommands } from "../palette/commands.ts";
import { paneCommands } from "../pane/commands.ts";
import { panelCommands } from "../panel/commands.ts";
import { permissionCommands } from "../permission/commands.ts";
import { portCommands } from "../port/commands.ts";
import { projectCommands } from "../project/commands.ts";
import { remoteCommands } from "../remote/commands.ts";
import { reviewCommands } from "../review/commands.ts";
import { reviewViewCommands } from "../review/view/commands.ts";
import { sessionCommands } from "../session/commands.ts";
import { skillCommands } from "../skills/commands.ts";
import { statusCommands } from "../status/commands.ts";
import { themeCommands } from "../theme/commands.ts";
import { todoCheckCommands } from "../todo/check/commands.ts";
import { todoCommands } from "../todo/commands.ts";
import { trackerCommands } from "../tracker/commands.ts";
import { usageCommands } from "../usage/commands.ts";
import { voiceCommands } from "../voice/commands.ts";
import { windowCommands } from "../window/commands.ts";
import { workCommands } from "../work/commands.ts";
import { workspaceCommands } from "../workspace/commands.ts";
import type { CommandSpec } from "./spec.ts";

/**
 * Every command. To add one, write its spec in its noun's `commands.ts`, and its handler in
 * `src/commands/` (host and local), `src/ui/` (window) or `src/cli/` (cli).
 */
const specs = [
  ...hostCommands,
  ...sessionCommands,
  ...paneCommands,
  ...deliveryCommands,
  ...workCommands,
  ...chatCommands,
  ...chatViewCommands,
  ...panelCommands,
  ...statusCommands,
  ...attentionCommands,
  ...overviewCommands,
  ...activityCommands,
  ...usageCommands,
  ...windowCommands,
  ...blockCommands,
  ...historyCommands,
  ...configCommands,
  ...keyCommands,
  ...themeCommands,
  ...fontCommands,
  ...agentCommands,
  ...attachCommands,
  ...skillCommands,
  ...orchestratorCommands,
  ...permissionCommands,
  ...mcpCommands,
  ...paletteCommands,
  ...projectCommands,
  ...workspaceCommands,
  ...portCommands,
  ...remoteCommands,
  ...deviceCommands,
  ...editorCommands,
  ...todoCommands,
  ...todoCheckCommands,
  ...notesCommands,
  ...coverCommands,
  ...mapCommands,
  ...mapViewCommands,
  ...checkpointCommands,
  ...reviewViewCommands,
  ...reviewCommands,
  ...boardCommands,
  ...trackerCommands,
  ...loopCommands,
  ...loopRunCommands,
  ...loopViewCommands,
  ...voiceCommands,
] as const;

type Spec = (typeof specs)[number];
/** Searching the union for each name instead would take the compiler past its limit of instantiations. */
type SpecByName = { [Row in Spec as Row["name"]]: Row };
export type CommandName = Spec["name"];
export type CommandInput<Name extends CommandName> = SpecByName[Name]["input"]["Type"];
export type CommandOutput<Name extends CommandName> = SpecByName[Name]["output"]["Type"];

export const commandTable: ReadonlyArray<CommandSpec<CommandName>> = specs;

export function findCommand(name: string): CommandSpec<CommandName> | undefined {
  return commandTable.find((spec) => spec.name === name);
}
