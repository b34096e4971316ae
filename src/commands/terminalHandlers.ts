import type { ServicesOf } from "./handlers.ts";
import { loopControlHandlers } from "./loopControl.ts";
import { loopRunHandlers } from "./loopRun.ts";
import { dashHandlers } from "./prd/dash.ts";
import { loopFileHandlers } from "./prd/files.ts";
import { planHandlers } from "./prd/plan.ts";

/**
 * The local commands that work only from a terminal, and that the host never runs for a window. Their
 * services must all be in `terminalLayer`, in `layers/Local.ts`.
 */
export const terminalGroups = [
  loopFileHandlers,
  planHandlers,
  dashHandlers,
  loopControlHandlers,
  loopRunHandlers,
] as const;

export type TerminalServices = ServicesOf<(typeof terminalGroups)[number]>;
