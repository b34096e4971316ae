import * as Schema from "effect/Schema";
import { optionalText, optionalTextList, text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { checkoutFields } from "../review/fields.ts";
import { oneLine } from "../text/oneLine.ts";
import { formatTable } from "../text/table.ts";
import { dateAndTime } from "../time/dateAndTime.ts";
import { Checkpoint, Restored } from "./checkpoint.ts";
import { presentRestored } from "./present.ts";

function presentCheckpoints(checkpoints: ReadonlyArray<Checkpoint>): string {
  if (checkpoints.length === 0) {
    return "No checkpoints. One is taken before each turn of an agent, and by `ember checkpoint create`.";
  }

  const rows = checkpoints.map(({ id, createdAt, kind, agent, label }) => [
    id,
    dateAndTime(createdAt),
    kind,
    oneLine(agent ?? ""),
    oneLine(label, 64),
  ]);
  return formatTable([["ID", "TAKEN", "KIND", "AGENT", "LABEL"], ...rows]);
}

export const checkpointCommands = [
  defineCommand({
    name: "checkpoint list",
    aliases: ["checkpoints"],
    help: "List a working tree's checkpoints, the newest first",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct(checkoutFields),
    output: Schema.Array(Checkpoint),
    present: presentCheckpoints,
  }),
  defineCommand({
    name: "checkpoint create",
    help: "Save the working tree's files, touching neither the index, HEAD nor the stash",
    runs: "host",
    agentsMayCall: true,
    agentCall: { does: "writes", describe: () => "Take a checkpoint" },
    input: Schema.Struct({ label: optionalText("What to call it"), ...checkoutFields }),
    positionals: ["label"],
    output: Checkpoint,
    present: ({ id }) => id,
  }),
  defineCommand({
    name: "checkpoint restore",
    help: "Put the files back as they were at a checkpoint, after saving the present as another",
    runs: "host",
    destroys: true,
    input: Schema.Struct({
      checkpoint: text("A checkpoint's id, as `ember checkpoint list` prints it"),
      path: optionalTextList("Only this file or folder, from the top"),
      ...checkoutFields,
    }),
    positionals: ["checkpoint"],
    output: Restored,
    present: presentRestored,
  }),
] as const;
