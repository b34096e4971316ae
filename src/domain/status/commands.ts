import * as Schema from "effect/Schema";
import { text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { formatTable } from "../text/table.ts";
import { State, StatusSource } from "./status.ts";

const ReplayedChange = Schema.Struct({
  t: Schema.Finite,
  state: State,
  reason: Schema.String,
  source: StatusSource,
});

export const statusCommands = [
  defineCommand({
    name: "replay",
    help: "Run a recording through the status rules, and print each change of state",
    runs: "local",
    agentsMayCall: true,
    input: Schema.Struct({
      file: text("An asciicast v2 recording"),
      agent: text("The id of the agent that was recorded"),
    }),
    positionals: ["file"],
    output: Schema.Array(ReplayedChange),
    present: (changes) =>
      formatTable(changes.map((change) => [`${change.t.toFixed(2)}s`, change.state, change.reason])),
  }),
] as const;
