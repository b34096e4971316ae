import { configHandlers } from "./config.ts";
import type { ServicesOf } from "./handlers.ts";
import { keyHandlers } from "./keys.ts";
import { notesHandlers } from "./notes.ts";
import { replayHandlers } from "./replay.ts";
import { skillHandlers } from "./skills.ts";
import { vocabularyHandlers } from "./suggestions.ts";
import { themeHandlers } from "./theme.ts";
import { todoHandlers } from "./todo/items.ts";

/** The commands that need no host. Their services must all be in `layers/Local.ts`. */
export const localGroups = [
  configHandlers,
  keyHandlers,
  themeHandlers,
  notesHandlers,
  todoHandlers,
  replayHandlers,
  skillHandlers,
  vocabularyHandlers,
] as const;

export type LocalServices = ServicesOf<(typeof localGroups)[number]>;
