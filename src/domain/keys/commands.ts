import * as Schema from "effect/Schema";
import { optionalText, text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { formatTable } from "../text/table.ts";

const ListedShortcut = Schema.Struct({ key: Schema.String, command: Schema.String, when: Schema.String });

const keyField = text("Such as Ctrl+Shift+R");

const platformField = Schema.optionalKey(
  Schema.Literals(["linux", "mac", "windows"]).annotate({
    description: "Whose keyboard; by default, this one",
  }),
);

function presentShortcuts(shortcuts: ReadonlyArray<typeof ListedShortcut.Type>): string {
  const rows = shortcuts.map(({ key, command, when }) => [key, command, when]);
  return formatTable([["KEY", "COMMAND", "WHEN"], ...rows]);
}

export const keyCommands = [
  defineCommand({
    name: "shortcuts",
    help: "List every shortcut; in the window, change them too",
    runs: "local",
    agentsMayCall: true,
    keys: [{ key: "F1" }, { key: "Mod+/" }],
    input: Schema.Struct({ platform: platformField }),
    output: Schema.Array(ListedShortcut),
    present: presentShortcuts,
  }),
  defineCommand({
    name: "bind",
    help: "Make a key run a command",
    runs: "local",
    input: Schema.Struct({
      key: keyField,
      command: text('The words after `ember`, in quotes, such as "split right"'),
      instead: optionalText("A key to free at the same time"),
      platform: platformField,
    }),
    positionals: ["key", "command"],
    output: Schema.Struct({ key: Schema.String, command: Schema.String, was: Schema.NullOr(Schema.String) }),
    present: ({ key, was }) => (was === null ? "" : `${key} no longer runs \`${was}\`.`),
  }),
  defineCommand({
    name: "unbind",
    help: "Leave a key to the program in the terminal",
    runs: "local",
    input: Schema.Struct({ key: keyField, platform: platformField }),
    positionals: ["key"],
    output: Schema.Struct({ key: Schema.String, was: Schema.NullOr(Schema.String) }),
  }),
  defineCommand({
    name: "shortcuts reset",
    help: "Give a command its default keys back",
    runs: "local",
    input: Schema.Struct({ command: text('Such as "split right"'), platform: platformField }),
    positionals: ["command"],
    output: Schema.Array(ListedShortcut),
  }),
] as const;
