import { signal } from "@preact/signals";
import { describeBytes, limits } from "../../../domain/limits.ts";
import { cardOf, openPanes, type Pane, summaryOf } from "../../state/panes.ts";
import { showToast } from "../../state/toasts.ts";
import { t } from "../../state/translate.ts";

/** All but tab and the line ends. With an escape, pasted text could end a bracketed paste and run. */
const CONTROL_CHARACTERS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g;

export interface DoubtfulPaste {
  readonly pane: Pane;
  readonly text: string;
}

/** A paste that waits for the person to say yes. */
export const doubtfulPaste = signal<DoubtfulPaste | null>(null);

/** Without bracketed paste a program takes each line end for Enter, so each line would run as it arrives. */
function wouldRunLines(pane: Pane, text: string): boolean {
  const isBroadcast = cardOf(pane.session)?.layout?.broadcast === true;
  const receivers = openPanes.value
    .filter((other) => (isBroadcast ? other.session === pane.session : other === pane))
    .filter((other) => summaryOf(other)?.state !== "exited");
  return /[\r\n]/.test(text) && receivers.some(({ terminal }) => !terminal.modes.bracketedPasteMode);
}

/** Every paste comes through here, whether from a key, a menu, a drop or the middle button. */
export function pasteInto(pane: Pane, text: string): void {
  if (new Blob([text]).size > limits.inputBytes) {
    const message = t("That paste is over {limit}, so none of it was sent. Save it to a file instead.", {
      limit: describeBytes(limits.inputBytes),
    });
    showToast({ tone: "error", message });
    return;
  }

  const cleaned = text.replace(CONTROL_CHARACTERS, "");
  if (wouldRunLines(pane, cleaned)) {
    doubtfulPaste.value = { pane, text: cleaned };
  } else if (cleaned !== "") {
    pane.terminal.paste(cleaned);
  }
}
