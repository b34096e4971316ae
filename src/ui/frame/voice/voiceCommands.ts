import { callHost, type WindowCommands } from "../../state/commands.ts";
import { settings } from "../../state/settings.ts";
import { showToast } from "../../state/toasts.ts";
import { t } from "../../state/translate.ts";
import { hearing } from "../../state/voice.ts";
import { hush, systemVoices } from "./speech.ts";

let holding: AbortController | undefined;

/**
 * A key that repeats is being held, and letting go of it then finishes. So does losing the keyboard, after
 * which its release would never be heard.
 */
function finishOnRelease({ repeat }: KeyboardEvent): boolean {
  const held = hearing.peek();
  if (repeat && held?.purpose === "dictation") {
    holding?.abort();
    holding = new AbortController();
    const release = () => {
      holding?.abort();
      held.finish();
    };
    window.addEventListener("keyup", release, { signal: holding.signal });
    window.addEventListener("blur", release, { signal: holding.signal });
  }
  return true;
}

export const voiceCommands: WindowCommands = {
  dictate: {
    repeats: false,
    worksInDialogs: true,
    takesKey: finishOnRelease,
    async run({ state }) {
      if (state === "cancel") {
        hearing.peek()?.cancel();
      } else if (hearing.peek()) {
        hearing.peek()?.finish();
      } else {
        await (await import("./dictation.ts")).startDictation();
      }
    },
  },

  narrate: {
    repeats: false,
    async run({ state }) {
      if (state === "hush") {
        hush();
        return;
      }
      const isOn = state === undefined ? !settings.peek().voice.narrate : state === "on";
      await callHost("set", { path: "voice.narrate", value: String(isOn) });
      const message = isOn ? t("Replies in the shown session will be read aloud.") : t("Narration is off.");
      showToast({ tone: "info", group: "narration", message });
      if (isOn) {
        await systemVoices();
      }
    },
  },

  voice: {
    repeats: false,
    async run({ state }) {
      const isTalking = hearing.peek()?.purpose === "talk";
      if (isTalking && state !== "on") {
        hearing.peek()?.cancel();
      } else if (!isTalking && state !== "off") {
        await (await import("./talk.ts")).startTalk();
      }
    },
  },
};
