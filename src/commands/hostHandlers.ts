import { activityHandlers } from "./activity.ts";
import { agentsHandlers } from "./agents.ts";
import { askHandlers } from "./ask.ts";
import { attachHandlers } from "./attach.ts";
import { attentionHandlers } from "./attention.ts";
import { blockHandlers } from "./blocks.ts";
import { boardHandlers } from "./board.ts";
import { chatHandlers } from "./chat/chats.ts";
import { chatFileHandlers } from "./chat/files.ts";
import { chatTurnHandlers } from "./chat/turns.ts";
import { coverHandlers } from "./cover.ts";
import { deliveryHandlers } from "./delivery.ts";
import { deviceHandlers } from "./devices.ts";
import { doctorHandlers } from "./doctor.ts";
import { editorHandlers } from "./editor.ts";
import { execHandlers } from "./exec.ts";
import { fileHandlers } from "./files.ts";
import { fontHandlers } from "./fonts.ts";
import type { ServicesOf } from "./handlers.ts";
import { historyHandlers } from "./history.ts";
import { hostControlHandlers } from "./hostControl.ts";
import { inboxHandlers } from "./inbox.ts";
import { inputHandlers } from "./input.ts";
import { jobHandlers } from "./jobs.ts";
import { linearHandlers } from "./linear.ts";
import { localGroups } from "./localHandlers.ts";
import { mapExportHandlers } from "./map/export.ts";
import { mapHandlers } from "./map/maps.ts";
import { mapPartHandlers } from "./map/part.ts";
import { noteEditorHandlers } from "./notes.ts";
import { orchestratorHandlers } from "./orchestrator.ts";
import { overviewHandlers } from "./overview/page.ts";
import { paneHandlers } from "./pane.ts";
import { panelHandlers } from "./panel/documents.ts";
import { permissionHandlers } from "./permissions.ts";
import { portHandlers } from "./port.ts";
import { loopPageHandlers } from "./prd/page.ts";
import { projectHandlers } from "./project.ts";
import { machineHandlers } from "./remote/machines.ts";
import { changeHandlers } from "./review/changes.ts";
import { reviewPageHandlers } from "./review/page.ts";
import { pullHandlers } from "./review/pull.ts";
import { threadHandlers } from "./review/threads.ts";
import { scriptHandlers } from "./scripts.ts";
import { sessionHandlers } from "./session.ts";
import { spawnHandlers } from "./spawn.ts";
import { statusHandlers } from "./status.ts";
import { installedAgentHandlers } from "./suggestions.ts";
import { todoCheckHandlers } from "./todo/check.ts";
import { usageHandlers } from "./usage.ts";
import { voiceHandlers } from "./voice.ts";
import { waitHandlers } from "./wait.ts";
import { windowHandlers } from "./window.ts";
import { workspaceHandlers } from "./workspace/workspaces.ts";

/** Every command that the host runs. A window has no process of its own, so the local ones are here too. */
export const hostGroups = [
  ...localGroups,
  sessionHandlers,
  paneHandlers,
  inputHandlers,
  fileHandlers,
  waitHandlers,
  blockHandlers,
  historyHandlers,
  deliveryHandlers,
  chatHandlers,
  chatTurnHandlers,
  chatFileHandlers,
  spawnHandlers,
  jobHandlers,
  execHandlers,
  inboxHandlers,
  permissionHandlers,
  orchestratorHandlers,
  panelHandlers,
  statusHandlers,
  attentionHandlers,
  activityHandlers,
  usageHandlers,
  overviewHandlers,
  windowHandlers,
  fontHandlers,
  agentsHandlers,
  askHandlers,
  doctorHandlers,
  attachHandlers,
  hostControlHandlers,
  installedAgentHandlers,
  projectHandlers,
  workspaceHandlers,
  scriptHandlers,
  portHandlers,
  machineHandlers,
  deviceHandlers,
  editorHandlers,
  coverHandlers,
  noteEditorHandlers,
  todoCheckHandlers,
  mapHandlers,
  mapPartHandlers,
  mapExportHandlers,
  boardHandlers,
  linearHandlers,
  changeHandlers,
  threadHandlers,
  pullHandlers,
  reviewPageHandlers,
  loopPageHandlers,
  voiceHandlers,
] as const;

export type HostServices = ServicesOf<(typeof hostGroups)[number]>;
