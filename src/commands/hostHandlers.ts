import { agentsHandlers } from "./agents.ts";
import { askHandlers } from "./ask.ts";
import { doctorHandlers } from "./doctor.ts";
import type { ServicesOf } from "./handlers.ts";
import { inputHandlers } from "./input.ts";
import { localGroups } from "./localHandlers.ts";
import { sessionHandlers } from "./session.ts";
import { waitHandlers } from "./wait.ts";
import { windowHandlers } from "./window.ts";

/** Every command that the host runs. A window has no process of its own, so the local ones are here too. */
export const hostGroups = [
  ...localGroups,
  sessionHandlers,
  inputHandlers,
  waitHandlers,
  windowHandlers,
  agentsHandlers,
  askHandlers,
  doctorHandlers,
] as const;

export type HostServices = ServicesOf<(typeof hostGroups)[number]>;
