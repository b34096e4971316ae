import { Settings } from "lucide-preact";
import type { WindowCommands } from "../../state/commands.ts";
import type { Page } from "../../state/pages.ts";
import { SettingsPage } from "./SettingsPage.tsx";
import { openSettings } from "./state.ts";

export const settingsPage: Page = {
  id: "settings",
  title: "Settings",
  icon: Settings,
  command: "settings",
  view: SettingsPage,
};

export const settingsCommands: WindowCommands = {
  settings: { run: ({ tab }) => openSettings(tab) },
};
