import { sessionCommands } from "./frame/sessionCommands.ts";
import { explainCommands } from "./frame/sidebar/Explain.tsx";
import { attentionCommands } from "./frame/sidebar/NeedsYouCount.tsx";
import { welcomeCommands } from "./frame/welcome/state.ts";
import type { WindowCommands } from "./state/commands.ts";
import { clipboardCommands } from "./surfaces/terminal/clipboardCommands.ts";

/** The window's handlers for rows of the command table. Add a feature's set here. */
export const windowCommands: WindowCommands = {
  ...sessionCommands,
  ...attentionCommands,
  ...explainCommands,
  ...welcomeCommands,
  ...clipboardCommands,
};
