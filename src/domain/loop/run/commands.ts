/** The loop's commands that run slices. */
import * as Schema from "effect/Schema";
import { flag, Nothing, optionalText, wholeNumber } from "../../commands/fields.ts";
import { defineCommand } from "../../commands/spec.ts";
import { limits } from "../../limits.ts";
import { LoopReport, presentReport } from "./report.ts";

function amount(description: string): Schema.optionalKey<Schema.Finite> {
  return Schema.optionalKey(Schema.Finite.check(Schema.isGreaterThan(0)).annotate({ description }));
}

const capFields = {
  maxHours: amount("Stop after this many hours; by default loop.maxHours, or 8"),
  maxSpend: amount("Stop at this many dollars; by default loop.maxSpendUsd, or 20"),
};

const startFields = {
  agent: optionalText("An id from `ember agents`; by default runner.type, or else the setting agent.default"),
  evaluator: optionalText("Another agent to judge the slices; by default the same one, in a fresh run"),
  clean: flag("Stash uncommitted work first, and say how to get it back"),
  workspace: flag("Work in a worktree of its own, and leave that In review"),
  ...capFields,
};

export const loopRunCommands = [
  defineCommand({
    name: "run",
    help: "Have an agent do the next slice of this repository's PRDs, check it and judge it",
    runs: "local",
    usesEnvironment: true,
    exitsByOutcome: true,
    input: Schema.Struct({
      slice: optionalText("A slice from `ember status`, such as 001:ac-002"),
      ...startFields,
    }),
    output: LoopReport,
    present: presentReport,
  }),
  defineCommand({
    name: "afk",
    help: "Work through this repository's PRDs, slice by slice, until they are done or a cap is reached",
    runs: "local",
    usesEnvironment: true,
    exitsByOutcome: true,
    input: Schema.Struct({
      maxSlices: Schema.optionalKey(
        wholeNumber("Stop after this many slices; by default loop.maxAfkSlices, or 10", 1, 100_000),
      ),
      ...startFields,
      parallel: Schema.optionalKey(
        wholeNumber("Work on this many independent PRDs at once, a workspace each", 1, limits.parallelPrds),
      ),
    }),
    output: LoopReport,
    present: presentReport,
  }),
  defineCommand({
    name: "resume",
    help: "Finish the slice that the loop was interrupted in",
    runs: "local",
    usesEnvironment: true,
    exitsByOutcome: true,
    input: Schema.Struct({
      discard: flag("Abandon the slice's work, and keep it under a ref"),
      ...capFields,
    }),
    output: LoopReport,
    present: presentReport,
  }),
  defineCommand({
    name: "loop pause",
    help: "Have the running loop finish its slice, and take no other until `loop continue`",
    runs: "local",
    input: Nothing,
    output: Nothing,
    present: () => "The loop will pause once its slice is finished. To go on: ember loop continue",
  }),
  defineCommand({
    name: "loop continue",
    help: "Let a paused loop go on",
    runs: "local",
    input: Nothing,
    output: Nothing,
    present: () => "The loop goes on.",
  }),
  defineCommand({
    name: "loop stop",
    help: "Stop the running loop, as Ctrl+C does. `resume` finishes its slice",
    runs: "local",
    input: Nothing,
    output: Nothing,
    present: () => "The loop has stopped. If it was in a slice, `ember resume` finishes that.",
  }),
] as const;
