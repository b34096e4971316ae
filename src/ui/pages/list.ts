import type { Page } from "../state/pages.ts";
import { boardPage } from "./board/page.ts";
import { loopPage } from "./loop/page.ts";
import { mapPage } from "./map/page.ts";
import { notesPage } from "./notes/page.ts";
import { overviewPage } from "./overview/page.ts";
import { reviewPage } from "./review/page.ts";
import { settingsPage } from "./settings/page.ts";
import { todoPage } from "./todo/page.ts";

/** Every page. Each has a folder of its own beside this file, and a command that calls `openPage`. */
export const pages: ReadonlyArray<Page> = [
  overviewPage,
  todoPage,
  notesPage,
  mapPage,
  boardPage,
  reviewPage,
  loopPage,
  settingsPage,
];
