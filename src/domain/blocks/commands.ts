import * as Schema from "effect/Schema";
import { Nothing, sessionField, wholeNumber } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { paneField } from "../pane/fields.ts";
import { PaneId } from "../session/session.ts";
import { oneLine } from "../text/oneLine.ts";
import { formatTable } from "../text/table.ts";
import { Block, BlockChanges } from "./block.ts";
import { describeDuration } from "./duration.ts";

const blockField = Schema.optionalKey(
  wholeNumber("An id from `block list`; by default, the latest command", 1, Number.MAX_SAFE_INTEGER),
);

function presentBlocks(blocks: ReadonlyArray<Block>): string {
  if (blocks.length === 0) {
    return "No commands have run there, or they were cleared.";
  }
  const rows = blocks.map((block) => [
    String(block.id),
    block.guessed && block.outcome !== "running" ? `${block.outcome}?` : block.outcome,
    String(block.exitCode ?? "-"),
    block.milliseconds === null ? "-" : describeDuration(block.milliseconds),
    oneLine(block.command, 100),
  ]);
  return formatTable([["ID", "OUTCOME", "EXIT", "TIME", "COMMAND"], ...rows]);
}

export const blockCommands = [
  defineCommand({
    name: "block previous",
    help: "Scroll to the command above",
    runs: "window",
    keys: [{ key: "CmdOrCtrl+Up", when: "noFullScreenProgram" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "block next",
    help: "Scroll to the command below",
    runs: "window",
    keys: [{ key: "CmdOrCtrl+Down", when: "noFullScreenProgram" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "block copy",
    help: "Copy the last command's output",
    runs: "window",
    keys: [{ key: "Mod+O" }],
    input: Schema.Struct({ block: blockField }),
    output: Nothing,
  }),
  defineCommand({
    name: "block list",
    help: "List the commands that a session's shell has run",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct({ session: sessionField, pane: paneField }),
    positionals: ["session"],
    output: Schema.Array(Block),
    present: presentBlocks,
  }),
  defineCommand({
    name: "block output",
    help: "Print the output of a session's last command, or of another",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct({ session: sessionField, pane: paneField, block: blockField }),
    positionals: ["session"],
    output: Schema.Struct({
      text: Schema.String,
      /** False when some of it was cleared, or is older than the history. */
      complete: Schema.Boolean,
    }),
    present: (output) => output.text,
  }),
  defineCommand({
    name: "block changes",
    help: "Give what has changed in a pane's blocks",
    runs: "host",
    hidden: true,
    input: Schema.Struct({
      pane: PaneId,
      since: wholeNumber("The revision that is known", 0, Number.MAX_SAFE_INTEGER),
    }),
    output: BlockChanges,
  }),
] as const;
