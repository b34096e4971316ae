import { limits } from "../../../domain/limits.ts";
import { Utterance } from "../../../domain/voice/Utterance.ts";
import { describeFailure } from "../../state/commands.ts";
import { desktop } from "../../state/desktop.ts";
import { showToast } from "../../state/toasts.ts";
import { t } from "../../state/translate.ts";
import { type Hearing, hearing, phase } from "../../state/voice.ts";
import { focusedLanding, type Landing } from "./landing.ts";
import { type Microphone, openMicrophone, wordsIn } from "./microphone.ts";
import { hush } from "./speech.ts";

async function deliver(words: string, land: Landing): Promise<void> {
  if (words === "") {
    showToast({ tone: "info", message: t("No words were heard. Check that the microphone is not muted.") });
  } else if (!(await land(words))) {
    showToast({
      tone: "error",
      message: t("No field was ready for these words, so they were not typed."),
      detail: words,
      action: { label: t("Copy"), run: () => void desktop.writeClipboard(words) },
    });
  }
}

class Dictation implements Hearing {
  readonly purpose = "dictation";
  readonly #cancelled = new AbortController();
  readonly #beganAt = Date.now();
  #microphone: Microphone | undefined;
  #utterance: Utterance | undefined;

  async listen(): Promise<void> {
    this.#begin("starting");
    try {
      this.#microphone = await openMicrophone({
        onSound: (chunk) => this.#hear(chunk),
        onLost: () => this.finish(),
      });
    } catch (failure) {
      this.cancel();
      throw failure;
    }

    if (this.#cancelled.signal.aborted) {
      this.#microphone.close();
    } else {
      this.#utterance = new Utterance(this.#microphone.sampleRate);
      phase.value = "listening";
    }
  }

  finish(): void {
    const utterance = this.#utterance;
    this.#utterance = undefined;
    if (utterance) {
      this.#microphone?.close();
      void this.transcribe(utterance);
    } else if (phase.peek() === "starting") {
      this.cancel();
    }
  }

  cancel(): void {
    this.#cancelled.abort();
    this.#microphone?.close();
    this.#utterance = undefined;
    if (hearing.peek() === this) {
      hearing.value = null;
    }
  }

  /** A failure keeps the recording, for when the transcriber has been put right. */
  async transcribe(utterance: Utterance): Promise<void> {
    const { signal } = this.#cancelled;
    const land = focusedLanding(this.#beganAt);
    this.#begin("transcribing");
    try {
      const words = await wordsIn(utterance, signal);
      signal.throwIfAborted();
      await deliver(words, land);
    } catch (failure) {
      if (!signal.aborted) {
        const action = { label: t("Try again"), run: () => void new Dictation().transcribe(utterance) };
        showToast({ tone: "error", message: describeFailure(failure), action });
      }
    }
    this.cancel();
  }

  #begin(first: "starting" | "transcribing"): void {
    if (hearing.peek() !== this) {
      hearing.peek()?.cancel();
    }
    hearing.value = this;
    phase.value = first;
  }

  #hear(chunk: Float32Array): void {
    this.#utterance?.add(chunk);
    if ((this.#utterance?.seconds ?? 0) >= limits.dictationSeconds) {
      this.finish();
    }
  }
}

export function startDictation(): Promise<void> {
  hush();
  return new Dictation().listen();
}
