import { reasonOf } from "../../../domain/text/reasonOf.ts";
import { loudnessOf, type Utterance } from "../../../domain/voice/Utterance.ts";
import { encodeWav, SPEECH_SAMPLE_RATE } from "../../../domain/voice/wav.ts";
import { callHost } from "../../state/commands.ts";
import { t } from "../../state/translate.ts";
import { loudness } from "../../state/voice.ts";
import tapUrl from "./tapWorklet.ts?worker&url";

export interface Microphone {
  readonly sampleRate: number;
  close(): void;
}

export interface Ears {
  onSound(chunk: Float32Array): void;
  /** It was unplugged, or its permission taken away. */
  onLost(): void;
}

function describeRefusal(failure: unknown): string {
  const name = failure instanceof Error ? failure.name : "";
  if (name === "NotAllowedError") {
    return t("Ember may not use the microphone. Allow it in the system's or the browser's privacy settings.");
  }
  if (name === "NotFoundError") {
    return t("There is no microphone. Connect one, and try again.");
  }
  return t("The microphone did not start ({reason}). Close whatever else uses it.", {
    reason: reasonOf(failure),
  });
}

/** It first makes sure of a transcriber, so that nobody speaks for a minute in vain. */
export async function openMicrophone({ onSound, onLost }: Ears): Promise<Microphone> {
  await callHost("dictation ready", {});
  // The tap is ready before the microphone opens, or the first word would be lost.
  const context = new AudioContext();
  let tracks: ReadonlyArray<MediaStreamTrack> = [];
  let isOpen = true;
  function close(): void {
    if (isOpen) {
      isOpen = false;
      loudness.value = 0;
      for (const track of tracks) {
        track.stop();
      }
      void context.close();
    }
  }

  const stream = await context.audioWorklet
    .addModule(tapUrl)
    .then(() => navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } }))
    .catch((failure) => {
      close();
      throw new Error(describeRefusal(failure));
    });
  tracks = stream.getTracks();

  const tap = new AudioWorkletNode(context, "tap", { numberOfOutputs: 0 });
  tap.port.onmessage = ({ data }: MessageEvent<Float32Array>) => {
    if (isOpen) {
      loudness.value = loudnessOf(data);
      onSound(data);
    }
  };
  context.createMediaStreamSource(stream).connect(tap);
  tracks[0]?.addEventListener("ended", onLost);
  return { sampleRate: context.sampleRate, close };
}

/** The browser's resampler filters out what would otherwise fold down into the speech. */
async function atSpeechRate(utterance: Utterance): Promise<Float32Array> {
  const samples = utterance.samples();
  const context = new OfflineAudioContext(
    1,
    Math.ceil(utterance.seconds * SPEECH_SAMPLE_RATE),
    SPEECH_SAMPLE_RATE,
  );
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: utterance.sampleRate });
  buffer.copyToChannel(samples, 0);

  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
  return (await context.startRendering()).getChannelData(0);
}

function inBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** Given silence, a speech model makes words up, so silence is not sent. */
export async function wordsIn(utterance: Utterance, signal: AbortSignal): Promise<string> {
  if (!utterance.hasSpeech) {
    return "";
  }
  const wav = inBase64(encodeWav(await atSpeechRate(utterance)));
  return (await callHost("dictation transcribe", { wav }, signal)).text;
}
