import { signal } from "@preact/signals";

export type Phase = "starting" | "listening" | "transcribing" | "thinking" | "speaking";

/** Whatever has the microphone. There is one at a time. */
export interface Hearing {
  readonly purpose: "dictation" | "talk";
  /** Ends what is being said as if the speaker had. */
  finish(): void;
  cancel(): void;
}

export const hearing = signal<Hearing | null>(null);
export const phase = signal<Phase>("starting");

/** Of the last moment's sound, from 0 to 1. */
export const loudness = signal(0);

export const isSpeaking = signal(false);
