import * as Schema from "effect/Schema";
import { Nothing, optionalText, text, textList, wholeNumber } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";

export const LaunchPlan = Schema.Struct({
  /** To put before the user's own arguments. */
  args: Schema.Array(Schema.String),
  /** To put after them. */
  lastArgs: Schema.Array(Schema.String),
  /** To add to the agent's environment. */
  environment: Schema.Record(Schema.String, Schema.String),
  /** The whole command, for a shim that named its program. `verbatim` arguments are already quoted. */
  command: Schema.optionalKey(
    Schema.Struct({ file: Schema.String, args: Schema.Array(Schema.String), verbatim: Schema.Boolean }),
  ),
});
export type LaunchPlan = typeof LaunchPlan.Type;

/** `resources/attach/client.js` sends these straight to the local socket, to spare the CLI's start-up. */
export const attachCommands = [
  defineCommand({
    name: "attach launch",
    help: "Say that a shim is about to start an agent, and get what to add; null means nothing",
    runs: "host",
    agentsMayCall: true,
    agentCall: { does: "plumbing" },
    hidden: true,
    usesEnvironment: true,
    input: Schema.Struct({
      agent: text("The agent's id"),
      pid: wholeNumber("A process that lives as long as the agent", 1, 2 ** 32),
      program: optionalText("The program to find on PATH, for a shim that cannot"),
      args: textList("The user's own arguments"),
    }),
    trailing: "args",
    output: Schema.NullOr(LaunchPlan),
  }),
  defineCommand({
    name: "attach hook",
    help: "Report one of an attached agent's hooks",
    runs: "host",
    agentsMayCall: true,
    agentCall: { does: "plumbing" },
    hidden: true,
    input: Schema.Struct({
      launch: text("The launch's EMBER_ATTACH_ID"),
      event: text("The agent's own name for the hook"),
      payload: Schema.Json.annotate({ description: "What the agent handed to the hook" }),
    }),
    output: Nothing,
  }),
] as const;
