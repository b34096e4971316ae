import * as Schema from "effect/Schema";
import { flag, optionalText, text, textList } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { oneLine } from "../text/oneLine.ts";
import { formatTable } from "../text/table.ts";

const ThemeSummary = Schema.Struct({ name: Schema.String, dark: Schema.Boolean });
type ThemeSummary = typeof ThemeSummary.Type;

const nameWords = textList("A theme's name, or enough of it");

function presentThemes(themes: ReadonlyArray<ThemeSummary>): string {
  return formatTable(themes.map(({ name, dark }) => [oneLine(name), dark ? "night" : "day"]));
}

export const themeCommands = [
  defineCommand({
    name: "theme",
    help: "Switch to a theme, or print the one in force",
    runs: "local",
    input: Schema.Struct({ name: Schema.optionalKey(nameWords), list: flag("List every theme") }),
    positionals: ["name"],
    output: Schema.Union([ThemeSummary, Schema.Array(ThemeSummary)]),
    present: (result) => ("name" in result ? oneLine(result.name) : presentThemes(result)),
  }),
  defineCommand({
    name: "theme import",
    help: "Add a Windows Terminal scheme, every scheme in its settings.json, or a Ghostty theme",
    runs: "local",
    input: Schema.Struct({
      file: text("The file to read"),
      name: optionalText("What to call it; by default the scheme's name, or the file's"),
      replace: flag("Overwrite a theme of yours that has the same name"),
    }),
    positionals: ["file"],
    output: Schema.Array(ThemeSummary),
    present: (themes) => `${presentThemes(themes)}\nImported. Switch with: ember theme <name>`,
  }),
  defineCommand({
    name: "theme remove",
    help: "Remove a theme that you imported",
    runs: "local",
    destroys: true,
    input: Schema.Struct({ name: nameWords }),
    positionals: ["name"],
    output: Schema.Struct({ name: Schema.String }),
  }),
] as const;
