import type { Page } from "../state/pages.ts";
import { settingsPage } from "./settings/page.ts";

/** Every page. Each has a folder of its own beside this file, and a command that calls `openPage`. */
export const pages: ReadonlyArray<Page> = [settingsPage];
