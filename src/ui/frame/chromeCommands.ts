import { chordLabels } from "../../domain/keys/chord.ts";
import { switched } from "../../domain/pane/arrange.ts";
import { isSidebarShown, isSidebarWanted, isZen, terminalFontSize, zoomFont } from "../state/chrome.ts";
import type { WindowCommands } from "../state/commands.ts";
import { desktop, keyPlatform } from "../state/desktop.ts";
import { chordFor } from "../state/keyboard.ts";
import { focusTerminal } from "../state/panes.ts";
import { dismissToast, showToast, type Toast } from "../state/toasts.ts";
import { t } from "../state/translate.ts";

/** The latest of these takes the place of the one before. */
let notice: Toast | undefined;

function tell(next: Toast | undefined): void {
  if (notice) {
    dismissToast(notice);
  }
  notice = next;
  if (next) {
    showToast(next);
  }
}

function howToLeaveZen(): Toast {
  const chord = chordFor("zen");
  const key = chord && chordLabels(chord, keyPlatform).join(keyPlatform === "mac" ? "" : "+");
  const message = key
    ? t("Zen mode. Press `{key}` to leave, or point at the top edge.", { key })
    : t("Zen mode. To leave, run `ember zen` or point at the top edge.");
  return { tone: "info", message };
}

/** The keyboard must not vanish with the part of the window that has it. */
function rescueKeyboard(): void {
  if (document.activeElement?.closest(".sidebar, .app-top, .zen-exit, .pane-header")) {
    focusTerminal();
  }
}

function setZen(on: boolean): void {
  rescueKeyboard();
  isZen.value = on;
  tell(on ? howToLeaveZen() : undefined);
}

export function setSidebar(on: boolean): void {
  if (!on) {
    rescueKeyboard();
  } else if (isZen.value) {
    setZen(false);
  }
  isSidebarWanted.value = on;
}

async function maximise(): Promise<void> {
  await desktop.toggleMaximised().catch(() => {
    throw new Error(t("A browser fills the screen only for a key or a click. Press the key in the window."));
  });
}

export const chromeCommands: WindowCommands = {
  zen: { run: ({ state }) => setZen(switched(isZen.value, state)), repeats: false },
  sidebar: { run: ({ state }) => setSidebar(switched(isSidebarShown.value, state)), repeats: false },
  maximise: { run: maximise, repeats: false },
  "font zoom": {
    run({ how }) {
      zoomFont(how);
      tell({ tone: "info", message: t("Text size: {size} px", { size: terminalFontSize.value }) });
    },
  },
};
