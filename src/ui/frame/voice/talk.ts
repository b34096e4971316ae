/** Voice mode: what is said goes to the orchestrator, and its replies are read aloud. */
import { limits } from "../../../domain/limits.ts";
import { hasEnded, type Turn } from "../../../domain/orchestrator/conversation.ts";
import { Utterance } from "../../../domain/voice/Utterance.ts";
import { callHost } from "../../state/commands.ts";
import { conversation, isOrchestratorBusy } from "../../state/orchestrator.ts";
import { settings } from "../../state/settings.ts";
import { showToast } from "../../state/toasts.ts";
import { t, tReceived } from "../../state/translate.ts";
import { type Hearing, hearing, phase } from "../../state/voice.ts";
import { showFailure } from "../../surfaces/terminal/showFailure.ts";
import { setSidebar } from "../chromeCommands.ts";
import { draft, isConversationOpen } from "../orchestrator/state.ts";
import { type Microphone, openMicrophone, wordsIn } from "./microphone.ts";
import { hush, speak, systemVoices } from "./speech.ts";

/** It listens and speaks in turn, or it would take its own voice for the user's. */
class Talk implements Hearing {
  readonly purpose = "talk";
  readonly #ended = new AbortController();
  readonly #told = new Set(
    conversation
      .peek()
      .turns.filter(hasEnded)
      .map(({ id }) => id),
  );
  #microphone: Microphone | undefined;
  #utterance: Utterance | undefined;
  #stopWatching: (() => void) | undefined;

  async start(): Promise<void> {
    hearing.peek()?.cancel();
    hearing.value = this;
    phase.value = "starting";
    try {
      await systemVoices();
      if (this.#ended.signal.aborted) {
        return;
      }
      this.#microphone = await openMicrophone({
        onSound: (chunk) => this.#hear(chunk),
        onLost: () => this.cancel(),
      });
    } catch (failure) {
      this.cancel();
      throw failure;
    }
    if (this.#ended.signal.aborted) {
      this.#microphone.close();
      return;
    }

    setSidebar(true);
    isConversationOpen.value = true;
    phase.value = "thinking";
    this.#stopWatching = conversation.subscribe(() => {
      if (phase.peek() === "thinking" || (phase.peek() === "listening" && !this.#utterance?.hasSpeech)) {
        this.#goOn();
      }
    });
  }

  finish(): void {
    const utterance = this.#utterance;
    if (phase.peek() === "speaking") {
      hush();
    } else if (utterance?.hasSpeech) {
      void this.#send(utterance);
    }
  }

  cancel(): void {
    this.#ended.abort();
    this.#stopWatching?.();
    this.#microphone?.close();
    if (hearing.peek() === this) {
      hearing.value = null;
      hush();
    }
  }

  /** Reads a reply if one waits, or else waits for one, or else listens. */
  #goOn(): void {
    if (this.#ended.signal.aborted || this.#microphone === undefined) {
      return;
    }
    const untold = conversation.peek().turns.find((turn) => hasEnded(turn) && !this.#told.has(turn.id));
    const isListening = untold === undefined && !isOrchestratorBusy.peek();
    this.#utterance = isListening
      ? (this.#utterance ?? new Utterance(this.#microphone.sampleRate))
      : undefined;

    if (untold) {
      void this.#tell(untold);
    } else {
      phase.value = isListening ? "listening" : "thinking";
    }
  }

  async #tell({ id, reply, error }: Turn): Promise<void> {
    this.#told.add(id);
    phase.value = "speaking";
    await speak({ text: reply ?? tReceived(error?.message ?? ""), source: "agent" }).catch(showFailure);
    this.#goOn();
  }

  #hear(chunk: Float32Array): void {
    const utterance = this.#utterance;
    if (utterance === undefined) {
      return;
    }
    utterance.add(chunk);
    utterance.dropLeadingSilence();

    const hasPaused = utterance.quietSeconds >= settings.peek().voice.pauseSeconds;
    if (utterance.hasSpeech && (hasPaused || utterance.seconds >= limits.dictationSeconds)) {
      void this.#send(utterance);
    } else if (!utterance.hasSpeech && utterance.wordlessSeconds >= limits.voiceModeQuietSeconds) {
      this.cancel();
      showToast({ tone: "info", message: t("Nothing was said for a while, so the microphone is off.") });
    }
  }

  /** Words that the orchestrator did not get are left in its field. */
  async #send(utterance: Utterance): Promise<void> {
    const { signal } = this.#ended;
    let words = "";
    this.#utterance = undefined;
    phase.value = "transcribing";
    try {
      words = await wordsIn(utterance, signal);
      if (words === "") {
        this.#utterance = utterance.afterNoise();
      } else if (!signal.aborted) {
        await callHost("orch", { text: [words], detach: true });
      }
      this.#goOn();
    } catch (failure) {
      if (!signal.aborted) {
        draft.value = [draft.peek(), words].filter(Boolean).join("\n");
        showFailure(failure);
        this.cancel();
      }
    }
  }
}

export function startTalk(): Promise<void> {
  return new Talk().start();
}
