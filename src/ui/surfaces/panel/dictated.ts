import type { FromGuest, ToGuest } from "../../../domain/panel/messages.ts";
import { runCommand } from "../../state/commands.ts";
import { showToast } from "../../state/toasts.ts";
import { t } from "../../state/translate.ts";
import { hearing } from "../../state/voice.ts";
import { wasGivenKeyboard } from "./frameFocus.ts";

/** A document that has hung does not answer. */
const ANSWER_MS = 2000;

/** A page that made the key up would get whatever is said in the room, so the user is asked. */
export function offerDictation(): void {
  if (hearing.peek() !== null) {
    hearing.peek()?.finish();
    return;
  }
  const action = { label: t("Dictate"), run: () => void runCommand("dictate", {}) };
  showToast({ tone: "info", message: t("Dictate into this page? It will get what you say."), action });
}

/** Has a document type the words into its focused field, and gives whether it had one. */
export function tellFocusedDocument(frame: HTMLIFrameElement, words: string): Promise<boolean> {
  const guest =
    frame.matches(".panel-frame") && frame.contentWindow?.length ? frame.contentWindow[0] : undefined;
  if (guest === undefined || !wasGivenKeyboard(frame)) {
    return Promise.resolve(false);
  }

  const { promise, resolve } = Promise.withResolvers<boolean>();
  const signal = AbortSignal.timeout(ANSWER_MS);
  function onMessage({ source, data }: MessageEvent<FromGuest | null>): void {
    if (source === guest && data?.kind === "typed") {
      resolve(data.arrived === true);
    }
  }
  signal.addEventListener("abort", () => resolve(false));
  window.addEventListener("message", onMessage, { signal });
  guest.postMessage({ kind: "type", words } satisfies ToGuest, "*");
  return promise;
}
