/** The loop's commands that run no slice. */
import * as Schema from "effect/Schema";
import { flag, Nothing, optionalText, text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { presentInitialised, presentPlanned, presentReset, presentStatus } from "./present.ts";
import { Initialised, Planned, WasReset } from "./results.ts";
import { LoopSnapshot } from "./snapshot.ts";
import { LoopStatus } from "./status.ts";

export const loopCommands = [
  defineCommand({
    name: "plan",
    help: "Have an agent study this repository, read-only, and write the next PRD in docs/prd",
    runs: "local",
    usesEnvironment: true,
    input: Schema.Struct({
      description: Schema.Array(text("What to build")).annotate({ description: "What to build" }),
      agent: optionalText(
        "An id from `ember agents`; by default runner.type, or else the setting agent.default",
      ),
    }),
    positionals: ["description"],
    stdin: "description",
    output: Planned,
    present: presentPlanned,
  }),
  defineCommand({
    name: "init",
    help: "Read this repository's PRDs into slices, detect its checks, and install the ember-prd skill. It keeps progress",
    runs: "local",
    usesEnvironment: true,
    input: Nothing,
    output: Initialised,
    present: presentInitialised,
  }),
  defineCommand({
    name: "status",
    help: "Show each PRD's criteria, with a receipt for each that is done",
    runs: "local",
    agentsMayCall: true,
    agentCall: { does: "reads" },
    input: Nothing,
    output: LoopStatus,
    present: presentStatus,
  }),
  defineCommand({
    name: "reset",
    help: "Return the loop's stuck slices to pending. It never touches git",
    runs: "local",
    input: Schema.Struct({ all: flag("Start every unfinished criterion afresh, and forget its fixes") }),
    output: WasReset,
    present: presentReset,
  }),
  defineCommand({
    name: "dash",
    help: "Watch the loop in this terminal: progress, history, live activity, changed files and the diff",
    runs: "local",
    input: Nothing,
    /** Null once the dashboard is quit. With no terminal to draw on, it is what that would show. */
    output: Schema.NullOr(LoopSnapshot),
    present: (snapshot) => (snapshot === null ? "" : presentStatus(snapshot)),
  }),
] as const;
