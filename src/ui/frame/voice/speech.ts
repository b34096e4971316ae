/** Reading aloud, with the system's voices. */
import type { Reply } from "../../../domain/overview/glimpse.ts";
import { chooseSpeaker } from "../../../domain/voice/chooseSpeaker.ts";
import { settings } from "../../state/settings.ts";
import { t } from "../../state/translate.ts";
import { isSpeaking } from "../../state/voice.ts";

/** A browser lists its voices some time after it is first asked. On Linux that takes seconds. */
const VOICES_MS = 20_000;

let speaking: AbortController | undefined;

/** Rejects, with what to do, if there is none. */
export async function systemVoices(): Promise<SpeechSynthesisVoice[]> {
  if (speechSynthesis.getVoices().length === 0) {
    await new Promise((resolve) => {
      speechSynthesis.onvoiceschanged = () => speechSynthesis.getVoices().length > 0 && resolve(undefined);
      setTimeout(resolve, VOICES_MS);
    });
  }
  const voices = speechSynthesis.getVoices().filter(({ localService }) => localService);
  if (voices.length === 0) {
    throw new Error(
      t(
        "This system has no voice to read with. On Linux, install `speech-dispatcher` and `espeak-ng`, then open the window again.",
      ),
    );
  }
  return voices;
}

function say(sentence: string, voice: SpeechSynthesisVoice | undefined, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const utterance = new SpeechSynthesisUtterance(sentence);
    utterance.voice = voice ?? null;
    utterance.rate = settings.peek().voice.rate;
    utterance.onend = () => resolve();
    utterance.onerror = () => resolve();
    signal.addEventListener("abort", () => resolve());
    speechSynthesis.speak(utterance);
  });
}

export function hush(): void {
  if (speaking) {
    speaking.abort();
    speaking = undefined;
    speechSynthesis.cancel();
    isSpeaking.value = false;
  }
}

/** It cuts off whatever was being read, and resolves at its own end or when it is cut off in turn. */
export async function speak(reply: Reply): Promise<void> {
  hush();
  const mine = new AbortController();
  speaking = mine;
  try {
    const [{ speakable }, voices] = await Promise.all([
      import("../../../domain/voice/speakable.ts"),
      systemVoices(),
    ]);
    const sentences = speakable(reply);
    const voice = chooseSpeaker(voices, settings.peek().voice.speaker, sentences.join(" "));
    for (const sentence of sentences) {
      if (!mine.signal.aborted) {
        isSpeaking.value = true;
        await say(sentence, voice, mine.signal);
      }
    }
  } finally {
    if (speaking === mine) {
      speaking = undefined;
      isSpeaking.value = false;
    }
  }
}
