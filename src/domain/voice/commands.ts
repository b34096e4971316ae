import * as Schema from "effect/Schema";
import { Nothing, text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";

function oneOf<const Words extends ReadonlyArray<string>>(words: Words, description: string) {
  return Schema.Struct({ state: Schema.optionalKey(Schema.Literals(words).annotate({ description })) });
}

const Transcript = Schema.Struct({ text: Schema.String });

export const voiceCommands = [
  defineCommand({
    name: "dictate",
    help: "Start or finish dictating into the field that has the keyboard",
    runs: "window",
    keys: [{ key: "Mod+;" }],
    input: oneOf(["cancel"], "cancel throws the recording away"),
    positionals: ["state"],
    output: Nothing,
  }),
  defineCommand({
    name: "narrate",
    help: "Turn on or off reading the shown session's replies aloud",
    runs: "window",
    keys: [{ key: "Mod+N" }, { key: "Ctrl+Alt+S" }],
    input: oneOf(["on", "off", "hush"], "hush stops the present reply only"),
    positionals: ["state"],
    output: Nothing,
  }),
  defineCommand({
    name: "voice",
    help: "Start or end talking with the orchestrator",
    runs: "window",
    keys: [{ key: "Ctrl+Alt+V" }],
    input: oneOf(["on", "off"], "Without it, the other of the two"),
    positionals: ["state"],
    output: Nothing,
  }),
  defineCommand({
    name: "transcribe",
    help: "Print the words in a sound file, to try the transcriber that dictation uses",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({ file: text("A WAV file of 16,000 samples a second, with one channel") }),
    positionals: ["file"],
    output: Transcript,
    present: (transcript) => transcript.text,
  }),
  defineCommand({
    name: "dictation ready",
    help: "Fail if there is no transcriber",
    runs: "host",
    hidden: true,
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "dictation transcribe",
    help: "Give the words in a recording",
    runs: "host",
    hidden: true,
    input: Schema.Struct({ wav: text("In base64") }),
    output: Transcript,
  }),
] as const;
