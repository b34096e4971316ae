import { formatTable } from "../text/table.ts";
import { flagName, type Manifest, type ManifestCommand, type ManifestField } from "./manifest.ts";
import { COMMAND_SECTIONS, inSections } from "./sections.ts";

const FIRST_COMMANDS = ["new", "list", "send", "inbox", "workspace new", "doctor"];

/** With the headings beside them, the lines fit 80 columns. */
const WORDS_COLUMNS = 48;

function spelling(field: ManifestField): string {
  const name = flagName(field);
  const more = field.many ? "…" : "";
  const isShortChoice = field.choices.length > 0 && field.choices.length <= 4;

  switch (field.place) {
    case "trailing":
      return `-- ${name}…`;
    case "positional":
      return isShortChoice ? field.choices.join("|") : `<${name}${more}>`;
    case "flag":
      return field.type === "boolean"
        ? `--${name}`
        : `--${name} ${field.type === "number" ? "N" : name.toUpperCase()}${more}`;
  }
}

function inOrder(fields: ManifestCommand["fields"]): ManifestField[] {
  return fields.toSorted(
    (left, right) => Number(left.place === "trailing") - Number(right.place === "trailing"),
  );
}

export function usage(command: ManifestCommand): string {
  const fields = inOrder(command.fields).map((field) =>
    field.required ? spelling(field) : `[${spelling(field)}]`,
  );
  return [command.name, ...fields].join(" ");
}

function indent(table: string): string {
  return table.replace(/^/gm, "  ");
}

export function commandHelp(command: ManifestCommand): string {
  const rows = inOrder(command.fields).map((field) => {
    const choices = field.choices.length > 4 ? `: ${field.choices.join(", ")}` : "";
    const stdin = field.fromStdin ? ". With -, it is read from standard input" : "";
    return [spelling(field), `${field.description}${choices}${stdin}`];
  });
  const aliases = command.aliases.length > 0 ? ` Also: ${command.aliases.join(", ")}.` : "";
  const table = formatTable([...rows, ["--json", "Print the result as one JSON value"]]);
  return `Usage: ember ${usage(command)}\n\n${command.help}.${aliases}\n\n${indent(table)}`;
}

export function describeCommands(commands: Manifest, prefix = ""): string {
  const shown = commands.filter((command) => !command.hidden);
  return indent(formatTable(shown.map((command) => [prefix + command.name, command.help])));
}

export function listCommands(manifest: Manifest): string {
  return [
    "Usage: ember <command> [--json]",
    describeCommands(manifest),
    "Run `ember <command> --help` for a command's arguments.",
  ].join("\n\n");
}

function wrap(words: Iterable<string>): string[] {
  const lines: string[] = [];
  for (const word of words) {
    const last = lines.pop();
    const joined = last === undefined ? word : `${last} ${word}`;
    lines.push(...(last !== undefined && joined.length > WORDS_COLUMNS ? [last, word] : [joined]));
  }
  return lines;
}

/** Where to begin, and then the first word of every command, by subject. */
export function summariseCommands(manifest: Manifest): string {
  const shown = manifest.filter((command) => !command.hidden);
  const rows = inSections(COMMAND_SECTIONS, shown).flatMap(([heading, commands]) => {
    const firstWords = new Set(commands.map(({ name }) => name.split(" ")[0] ?? name));
    return wrap(firstWords).map((line, index) => [index === 0 ? heading : "", line]);
  });

  return [
    "Usage: ember <command> [--json]",
    describeCommands(FIRST_COMMANDS.flatMap((first) => shown.filter(({ name }) => name === first))),
    indent(formatTable(rows)),
    "Run `ember <command> --help` for its arguments and verbs, or `ember help --all`.",
  ].join("\n\n");
}
