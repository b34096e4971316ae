import { signal } from "@preact/signals";
import type { WindowCommands } from "../../state/commands.ts";

export const isShortcutListOpen = signal(false);

export const shortcutCommands: WindowCommands = {
  shortcuts: {
    run() {
      isShortcutListOpen.value = true;
    },
  },
};
