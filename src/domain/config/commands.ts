import * as Schema from "effect/Schema";
import { Nothing, optionalText, text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { Mode } from "./settings.ts";

export const configCommands = [
  defineCommand({
    name: "get",
    help: "Print a setting, a group of them, or all",
    runs: "local",
    agentsMayCall: true,
    input: Schema.Struct({ path: optionalText("Such as font.size") }),
    positionals: ["path"],
    output: Schema.Json,
    printsDocument: true,
    present: (value) => (typeof value === "string" ? value : JSON.stringify(value, null, 2)),
  }),
  defineCommand({
    name: "set",
    help: "Change a setting in config.json, keeping its comments",
    runs: "local",
    input: Schema.Struct({
      path: text("Such as font.size"),
      value: text("Text, a number, true or false, or JSON"),
    }),
    positionals: ["path", "value"],
    output: Schema.Struct({ path: Schema.String, value: Schema.Json }),
  }),
  defineCommand({
    name: "unset",
    help: "Take a setting out of config.json, so that its default applies",
    runs: "local",
    input: Schema.Struct({ path: text("Such as font.size") }),
    positionals: ["path"],
    output: Schema.Struct({ path: Schema.String, value: Schema.Json }),
  }),
  defineCommand({
    name: "mode",
    help: "Switch between the night and day themes",
    runs: "local",
    input: Schema.Struct({
      mode: Schema.optionalKey(Mode.annotate({ description: "By default, the other one" })),
    }),
    positionals: ["mode"],
    output: Schema.Struct({ mode: Mode }),
    present: (result) => result.mode,
  }),
  defineCommand({
    name: "settings",
    help: "Open the Settings page",
    runs: "window",
    keys: [{ key: "CmdOrCtrl+," }],
    input: Schema.Struct({
      tab: optionalText("A tab, such as font or agent; any other word is searched for"),
    }),
    positionals: ["tab"],
    output: Nothing,
  }),
] as const;
