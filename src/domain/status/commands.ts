import * as Schema from "effect/Schema";
import { optionalText, sessionField, text, wholeNumber } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { limits } from "../limits.ts";
import { formatTable } from "../text/table.ts";
import { Explanation, presentExplanation } from "./explanation.ts";
import { State, StatusSource } from "./status.ts";

const ReplayedChange = Schema.Struct({
  t: Schema.Finite,
  state: State,
  reason: Schema.String,
  source: StatusSource,
});

const SavedRecording = Schema.Struct({ file: Schema.String, seconds: Schema.Finite, bytes: Schema.Int });

function presentSaved({ file, seconds }: typeof SavedRecording.Type): string {
  const extent = seconds < 1 ? "the screen" : `${Math.round(seconds)} seconds of output`;
  return `Saved ${extent} to ${file}\nIt holds all that the session showed. Check it for secrets before you share it.`;
}

export const statusCommands = [
  defineCommand({
    name: "explain",
    help: "Show a session's state, the signal that decided it, and its recent changes",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct({ session: sessionField }),
    positionals: ["session"],
    output: Explanation,
    present: (explanation) => presentExplanation(explanation, Date.now()),
  }),
  defineCommand({
    name: "record",
    help: "Save what a session has just shown, as a recording for a bug report",
    runs: "host",
    input: Schema.Struct({
      session: sessionField,
      file: optionalText("Where to save it; by default, a new file in the current folder"),
      seconds: Schema.optionalKey(
        wholeNumber("Go on recording for this long before saving", 0, limits.recordingSeconds),
      ),
    }),
    positionals: ["session"],
    output: SavedRecording,
    present: presentSaved,
  }),
  defineCommand({
    name: "replay",
    help: "Run a recording through the status rules, and print each change of state",
    runs: "local",
    agentsMayCall: true,
    input: Schema.Struct({
      file: text("An asciicast v2 recording"),
      agent: optionalText("The id of the agent that was recorded. Ember's own recordings name it"),
    }),
    positionals: ["file"],
    output: Schema.Array(ReplayedChange),
    present: (changes) =>
      formatTable(changes.map((change) => [`${change.t.toFixed(2)}s`, change.state, change.reason])),
  }),
] as const;
