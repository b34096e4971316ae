import * as Schema from "effect/Schema";
import { Nothing, sessionField, wholeNumber } from "../../commands/fields.ts";
import { defineCommand } from "../../commands/spec.ts";

export const chatViewCommands = [
  defineCommand({
    name: "chat reveal",
    help: "Show one entry of a chat's timeline in the window",
    runs: "window",
    hidden: true,
    input: Schema.Struct({ session: sessionField, entry: wholeNumber("From `chat search`", 1, 1e9) }),
    positionals: ["session", "entry"],
    output: Nothing,
  }),
  defineCommand({
    name: "chat toggle-plan",
    help: "Switch the shown chat into plan mode, or out of it",
    runs: "window",
    keys: [{ key: "Ctrl+Alt+M" }],
    input: Nothing,
    output: Nothing,
  }),
] as const;
