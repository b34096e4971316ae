/** The loop's commands that run no slice. */
import * as Schema from "effect/Schema";
import { flag, Nothing, optionalText, text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { InstalledSkill } from "../skills/commands.ts";
import { LoopStatus } from "./status.ts";

const Texts = Schema.Array(Schema.String);

export const Planned = Schema.Struct({
  id: Schema.String,
  title: Schema.String,
  /** From the top of the checkout. */
  file: Schema.String,
  criteria: Schema.Array(Schema.Struct({ id: Schema.String, text: Schema.String })),
  agent: Schema.String,
  costUsd: Schema.NullOr(Schema.Finite),
  warnings: Texts,
});
export type Planned = typeof Planned.Type;

export const Initialised = Schema.Struct({
  ...LoopStatus.fields,
  checks: Texts,
  /** Criteria, as `001 AC-002`. */
  changes: Schema.Struct({ added: Texts, reopened: Texts, removed: Texts, ticked: Texts }),
  skills: Schema.Array(InstalledSkill),
});
export type Initialised = typeof Initialised.Type;

export const WasReset = Schema.Struct({
  /** The slices that are pending again. */
  slices: Texts,
  /** An interrupted run was forgotten. What it had changed or committed is still there. */
  forgotRun: Schema.Boolean,
});
export type WasReset = typeof WasReset.Type;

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
  }),
  defineCommand({
    name: "init",
    help: "Read this repository's PRDs into slices, detect its checks, and install the ember-prd skill. It keeps progress",
    runs: "local",
    usesEnvironment: true,
    input: Nothing,
    output: Initialised,
  }),
  defineCommand({
    name: "status",
    help: "Show each PRD's criteria, with a receipt for each that is done",
    runs: "local",
    agentsMayCall: true,
    agentCall: { does: "reads" },
    input: Nothing,
    output: LoopStatus,
  }),
  defineCommand({
    name: "reset",
    help: "Return the loop's stuck slices to pending. It never touches git",
    runs: "local",
    input: Schema.Struct({ all: flag("Start every unfinished criterion afresh, and forget its fixes") }),
    output: WasReset,
  }),
  defineCommand({
    name: "dash",
    help: "Watch the loop in this terminal: progress, history, live activity, changed files and the diff",
    runs: "local",
    input: Nothing,
    output: Schema.Unknown,
  }),
] as const;
