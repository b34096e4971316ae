import { approvalCommands } from "./frame/approvals/state.ts";
import { chromeCommands } from "./frame/chromeCommands.ts";
import { orchestratorCommands } from "./frame/orchestrator/state.ts";
import { pickerCommands } from "./frame/palette/pickerCommands.ts";
import { projectCommands } from "./frame/project/projectCommands.ts";
import { sessionCommands } from "./frame/sessionCommands.ts";
import { shortcutCommands } from "./frame/shortcuts/state.ts";
import { explainCommands } from "./frame/sidebar/Explain.tsx";
import { attentionCommands } from "./frame/sidebar/NeedsYouCount.tsx";
import { voiceCommands } from "./frame/voice/voiceCommands.ts";
import { welcomeCommands } from "./frame/welcome/state.ts";
import { workspaceCommands } from "./frame/workspace/state.ts";
import { boardCommands } from "./pages/board/page.ts";
import { loopCommands } from "./pages/loop/page.ts";
import { mapCommands } from "./pages/map/page.ts";
import { notesCommands } from "./pages/notes/page.ts";
import { overviewCommands } from "./pages/overview/page.ts";
import { reviewCommands } from "./pages/review/page.ts";
import { settingsCommands } from "./pages/settings/page.ts";
import { todoCommands } from "./pages/todo/page.ts";
import type { WindowCommands } from "./state/commands.ts";
import { chatCommands } from "./surfaces/chat/chatCommands.ts";
import { withChatKeys } from "./surfaces/chat/sharedKeys.ts";
import { coverCommands } from "./surfaces/cover/coverCommands.ts";
import { panelCommands } from "./surfaces/panel/panelCommands.ts";
import { blockCommands } from "./surfaces/terminal/blocks/blockCommands.ts";
import { clipboardCommands } from "./surfaces/terminal/clipboardCommands.ts";
import { findCommands } from "./surfaces/terminal/find/findCommands.ts";
import { scrollCommands } from "./surfaces/terminal/history/scrollCommands.ts";
import { paneCommands } from "./surfaces/terminal/split/paneCommands.ts";

/** The window's handlers for rows of the command table. Add a feature's set here. */
export const windowCommands: WindowCommands = withChatKeys({
  ...sessionCommands,
  ...pickerCommands,
  ...projectCommands,
  ...workspaceCommands,
  ...paneCommands,
  ...panelCommands,
  ...chromeCommands,
  ...shortcutCommands,
  ...attentionCommands,
  ...approvalCommands,
  ...orchestratorCommands,
  ...explainCommands,
  ...welcomeCommands,
  ...clipboardCommands,
  ...overviewCommands,
  ...settingsCommands,
  ...todoCommands,
  ...scrollCommands,
  ...blockCommands,
  ...findCommands,
  ...coverCommands,
  ...chatCommands,
  ...notesCommands,
  ...mapCommands,
  ...reviewCommands,
  ...boardCommands,
  ...loopCommands,
  ...voiceCommands,
});
