import { describeBytes, limits } from "../../../domain/limits.ts";
import type { Pane } from "../../state/panes.ts";
import { showToast } from "../../state/toasts.ts";
import { t } from "../../state/translate.ts";

/** All but tab and the line ends. With an escape, pasted text could end a bracketed paste and run. */
const CONTROL_CHARACTERS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g;

/** Every paste comes through here, whether from a key, a menu or the middle button. */
export function pasteInto(pane: Pane, text: string): void {
  if (new Blob([text]).size > limits.inputBytes) {
    const message = t("That paste is over {limit}, so none of it was sent. Save it to a file instead.", {
      limit: describeBytes(limits.inputBytes),
    });
    showToast({ tone: "error", message });
    return;
  }

  const cleaned = text.replace(CONTROL_CHARACTERS, "");
  if (cleaned !== "") {
    pane.terminal.paste(cleaned);
  }
}
