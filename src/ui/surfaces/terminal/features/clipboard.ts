import * as Base64 from "effect/encoding/Base64";
import * as Result from "effect/Result";
import { desktop } from "../../../state/desktop.ts";
import type { PaneFeature } from "../openPane.ts";
import { pasteInto } from "../paste.ts";

const SET_CLIPBOARD = 52;

/** A program may write the clipboard. A request to read it is not base64, and gets no answer. */
function onClipboardSequence(payload: string): boolean {
  const text = Result.getOrElse(Base64.decodeString(payload.slice(payload.indexOf(";") + 1)), () => "");
  if (text !== "" && document.hasFocus()) {
    // The browser may refuse, and the program has no way to be told.
    desktop.writeClipboard(text).catch(() => {});
  }
  return true;
}

export const clipboard: PaneFeature = (pane) => {
  function onPaste(event: ClipboardEvent): void {
    if (event.target === pane.terminal.textarea) {
      event.preventDefault();
      event.stopPropagation();
      pasteInto(pane, event.clipboardData?.getData("text/plain") ?? "");
    }
  }

  const sequence = pane.terminal.parser.registerOscHandler(SET_CLIPBOARD, onClipboardSequence);
  pane.element.addEventListener("paste", onPaste, { capture: true });
  return () => {
    sequence.dispose();
    pane.element.removeEventListener("paste", onPaste, { capture: true });
  };
};
