import { scanLine } from "../commands/splitLine.ts";
import type { Settings } from "../config/settings.ts";
import { expandHome } from "../text/expandHome.ts";
import { oneLine } from "../text/oneLine.ts";
import { withoutEscapes } from "../text/withoutEscapes.ts";

const AUDIO = "{audio}";
const LANGUAGE = "{language}";

export interface Transcriber {
  /** The names that it goes by. The first that is installed runs. */
  readonly programs: ReadonlyArray<string>;
  readonly args: ReadonlyArray<string>;
  /** A file without which it cannot work. */
  readonly model?: string;
}

export const NO_TRANSCRIBER =
  "Dictation needs a transcriber on this machine. Install whisper.cpp, download one of its ggml models, then run `ember set voice.whisperModel <file>`. For another program, set `voice.command`.";

export function transcriberFor(
  { command, whisperModel, language }: Settings["voice"],
  audioFile: string,
  userHome: string,
): Transcriber | undefined {
  const [program, ...words] = scanLine(command).map((word) => expandHome(word.text, userHome));
  if (program !== undefined) {
    const withAudio = words.some((word) => word.includes(AUDIO)) ? words : [...words, AUDIO];
    const args = withAudio.map((word) =>
      word.replaceAll(LANGUAGE, () => language).replaceAll(AUDIO, () => audioFile),
    );
    return { programs: [program], args };
  }

  if (whisperModel.trim() === "") {
    return undefined;
  }
  const model = expandHome(whisperModel.trim(), userHome);
  const args = [
    "--model",
    model,
    "--language",
    language,
    "--no-timestamps",
    "--no-prints",
    "--file",
    audioFile,
  ];
  return { programs: ["whisper-cli", "whisper-cpp"], args, model };
}

/** Timestamps, and what a model writes for sounds, such as [BLANK_AUDIO] or a line that is only (coughs). */
const NOT_SPEECH = /\[[^[\]\n]*\]|^[ \t]*\([^)\n]*\)[ \t]*$/gm;

/** On one line and with no control character, so that typing it can never press Enter. */
export function spokenWords(printed: string): string {
  return oneLine(withoutEscapes(printed).replace(NOT_SPEECH, " "));
}
