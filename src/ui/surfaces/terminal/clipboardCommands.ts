import { chordOf, isSameChord, parseChord } from "../../../domain/keys/chord.ts";
import type { WindowCommands } from "../../state/commands.ts";
import { desktop, keyPlatform } from "../../state/desktop.ts";
import { isInTextField } from "../../state/keyboard.ts";
import { focusedPane } from "../../state/panes.ts";
import { t } from "../../state/translate.ts";
import { shownTerminal } from "./history/scrollPane.ts";
import { pasteInto } from "./paste.ts";
import { pasteClipboardImage } from "./pasteFiles.ts";

/** The browser pastes on this key by itself, and that needs no permission to read the clipboard. */
function isBrowsersPasteKey(event: KeyboardEvent): boolean {
  const chord = chordOf(event, keyPlatform);
  return chord !== null && isSameChord(chord, parseChord("Mod+V", keyPlatform));
}

async function copy(): Promise<void> {
  const pane = focusedPane.value;
  const text = document.getSelection()?.toString() || (pane && shownTerminal(pane).getSelection());
  if (text) {
    await desktop.writeClipboard(text);
  }
}

async function paste(): Promise<void> {
  const pane = focusedPane.value;
  const text = await desktop.readClipboard().catch(() => {
    throw new Error(t("The browser would not share the clipboard. Allow it for this page, or paste by key."));
  });
  if (pane && text === "") {
    await pasteClipboardImage(pane);
  } else if (pane) {
    pasteInto(pane, text);
  }
}

export const clipboardCommands: WindowCommands = {
  copy: { run: copy, takesKey: (event) => !isInTextField(event) },
  paste: { run: paste, takesKey: (event) => !isInTextField(event) && !isBrowsersPasteKey(event) },
};
