import * as Schema from "effect/Schema";
import { Nothing, text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { SessionId } from "../session/session.ts";

export const attentionCommands = [
  defineCommand({
    name: "attend",
    help: "Show the session that has needed you longest",
    runs: "host",
    keys: [{ key: "Mod+Y" }],
    input: Nothing,
    output: Schema.Struct({ id: Schema.NullOr(SessionId) }),
    present: ({ id }) => id ?? "No session needs you.",
  }),
  defineCommand({
    name: "welcome",
    help: "Show the first launch's walk-through again",
    runs: "window",
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "welcome done",
    help: "Put the first launch's walk-through away",
    runs: "host",
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "agents install",
    help: "Type an agent's install command into a new session, for you to confirm with Enter",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({ agent: text("An id from `ember agents`") }),
    positionals: ["agent"],
    output: Schema.Struct({ id: SessionId, command: Schema.String }),
    present: ({ id, command }) => `Typed \`${command}\` into session ${id}. Press Enter there to run it.`,
  }),
] as const;
