import * as Base64 from "effect/encoding/Base64";
import * as Result from "effect/Result";
import { readRemoteId } from "../../../../domain/remote/ids.ts";
import { oneLine } from "../../../../domain/text/oneLine.ts";
import { desktop } from "../../../state/desktop.ts";
import type { Pane } from "../../../state/panes.ts";
import { showToast } from "../../../state/toasts.ts";
import { t } from "../../../state/translate.ts";
import type { PaneFeature } from "../openPane.ts";
import { pasteInto } from "../paste.ts";
import { pasteClipboardImage, pasteFiles } from "../pasteFiles.ts";
import { showFailure } from "../showFailure.ts";

const SET_CLIPBOARD = 52;
const OFFER_CHARACTERS = 200;

/** A program may write the clipboard, and one on another machine may offer to. A request to read it is not base64, and gets no answer. */
function onClipboardSequence(pane: Pane, payload: string): boolean {
  const text = Result.getOrElse(Base64.decodeString(payload.slice(payload.indexOf(";") + 1)), () => "");
  if (text === "" || !document.hasFocus()) {
    return true;
  }

  // The browser may refuse, and the program has no way to be told.
  const copy = () => void desktop.writeClipboard(text).catch(() => {});
  const machine = readRemoteId(pane.id)?.machine;
  if (machine === undefined) {
    copy();
  } else {
    showToast({
      tone: "info",
      group: "clipboard",
      message: t("{name} offers {count} characters for your clipboard.", {
        name: machine,
        count: text.length,
      }),
      detail: oneLine(text, OFFER_CHARACTERS),
      action: { label: t("Copy"), run: copy },
    });
  }
  return true;
}

/**
 * A copied file comes with its name as text, and copied cells come with a picture of themselves. So files
 * win only when they are all there is, or are files on disk.
 */
async function pasteData(pane: Pane, data: DataTransfer | null): Promise<void> {
  const text = data?.getData("text/plain") ?? "";
  const files = [...(data?.files ?? [])];
  if (files.some((file) => text === "" || text.includes(file.name) || desktop.pathOfFile(file) !== "")) {
    await pasteFiles(pane, files);
  } else if (text === "") {
    // Ctrl+Shift+V is the browser's "paste as plain text", whose event leaves an image out.
    await pasteClipboardImage(pane);
  } else {
    pasteInto(pane, text);
  }
}

export const clipboard: PaneFeature = (pane) => {
  function onPaste(event: ClipboardEvent): void {
    if (event.target === pane.terminal.textarea) {
      event.preventDefault();
      event.stopPropagation();
      pasteData(pane, event.clipboardData).catch(showFailure);
    }
  }

  const sequence = pane.terminal.parser.registerOscHandler(SET_CLIPBOARD, (payload) =>
    onClipboardSequence(pane, payload),
  );
  pane.element.addEventListener("paste", onPaste, { capture: true });
  return () => {
    sequence.dispose();
    pane.element.removeEventListener("paste", onPaste, { capture: true });
  };
};
