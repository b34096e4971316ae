import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { isInstalled } from "./systemPrograms.ts";

export const canHear =
  isInstalled("espeak-ng") &&
  isInstalled("pocketsphinx_continuous") &&
  existsSync("/usr/share/pocketsphinx/model/en-us");

/** pocketsphinx cannot follow espeak-ng's free speech, but it can choose among a few phrases. */
const PHRASES = ["run the tests", "open the notes", "who needs me", "buy more coffee"];

const HEADER_BYTES = 44;
/** Half a second. Nobody speaks in the instant that a microphone opens. */
const BREATH = Buffer.alloc(22_050);

export function recordSpeech(file: string, phrase: string): void {
  const said = execFileSync("espeak-ng", ["-v", "en-us", "-s", "140", "--stdout", phrase]);
  const wav = Buffer.concat([said.subarray(0, HEADER_BYTES), BREATH, said.subarray(HEADER_BYTES)]);
  wav.writeUInt32LE(wav.length - 8, 4);
  wav.writeUInt32LE(wav.length - HEADER_BYTES, 40);
  writeFileSync(file, wav);
}

/** A value for `voice.command`. */
export function sphinxCommand(folder: string): string {
  const grammar = join(folder, "phrases.jsgf");
  writeFileSync(grammar, `#JSGF V1.0;\ngrammar phrases;\npublic <phrase> = ${PHRASES.join(" | ")};\n`);
  return `"${which.sync("pocketsphinx_continuous")}" -jsgf "${grammar}" -infile {audio}`;
}

/**
 * Runs in the page. The headless browser has no voices, so these note what they are given in
 * `window.spoken`. The first works over the network.
 */
export function lendVoices(): void {
  const voices = [
    { name: "Cloud", lang: "en-US", localService: false, default: true },
    { name: "Own", lang: "en-US", localService: true, default: false },
  ];
  window.spoken = [];
  window.SpeechSynthesisUtterance = class {
    constructor(text) {
      this.text = text;
    }
  };
  speechSynthesis.getVoices = () => voices;
  speechSynthesis.speak = (utterance) => {
    window.spoken.push(`${utterance.voice.name}: ${utterance.text}`);
    queueMicrotask(utterance.onend);
  };
}
