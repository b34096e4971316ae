import { formatTable } from "../text/table.ts";
import { flagName, type Manifest, type ManifestCommand, type ManifestField } from "./manifest.ts";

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

export function listCommands(manifest: Manifest): string {
  const rows = manifest.filter((command) => !command.hidden).map((command) => [command.name, command.help]);
  return [
    "Usage: ember <command> [--json]",
    indent(formatTable(rows)),
    "Run `ember <command> --help` for a command's arguments.",
  ].join("\n\n");
}
