/** Turns the words after `ember` into a command and its input. The CLI and the window share it. */
import { nearest } from "../text/nearest.ts";
import { oneLine } from "../text/oneLine.ts";
import { fieldLabel, type Manifest, type ManifestCommand, type ManifestField } from "./manifest.ts";
import { findFlag, type SortedWords } from "./sortWords.ts";

export class UsageError extends Error {}

export interface Match {
  readonly command: ManifestCommand;
  /** The words after the command's own. */
  readonly words: ReadonlyArray<string>;
}

/** An alias stands for its command's whole family: where `t` is `todo`, `t add` is `todo add`. */
export function withAliasSpelledOut(manifest: Manifest, words: string): string {
  const [first = "", ...others] = words.split(" ");
  const aliased = manifest.find((known) => known.aliases.includes(first));
  return [aliased?.name ?? first, ...others].join(" ");
}

/** The longest name wins, so `theme import` is found before `theme`. */
export function matchCommand(manifest: Manifest, words: ReadonlyArray<string>): Match | undefined {
  for (let length = Math.min(words.length, 3); length > 0; length--) {
    const name = words.slice(0, length).join(" ").toLowerCase();
    const spelled = length > 1 ? withAliasSpelledOut(manifest, name) : name;
    const command = manifest.find((known) => known.name === spelled || known.aliases.includes(name));
    if (command !== undefined) {
      return { command, words: words.slice(length) };
    }
  }
  return undefined;
}

function fail(command: ManifestCommand, problem: string): never {
  throw new UsageError(`${problem}. See \`ember ${command.name} --help\`.`);
}

function convert(command: ManifestCommand, field: ManifestField, word: string): string | number {
  if (field.type === "number") {
    const isNumber = word.trim() !== "" && Number.isFinite(Number(word));
    return isNumber
      ? Number(word)
      : fail(command, `${fieldLabel(field)} takes a number, not "${oneLine(word, 40)}"`);
  }
  if (field.choices.length === 0) {
    return word;
  }

  const choice = field.choices.find((known) => known.toLowerCase() === word.trim().toLowerCase());
  return (
    choice ??
    fail(command, `${fieldLabel(field)} is one of ${field.choices.join(", ")}, not "${oneLine(word, 40)}"`)
  );
}

function refuseFlag(command: ManifestCommand, name: string): never {
  const flags = command.fields.filter(({ place }) => place === "flag").map(fieldLabel);
  const meant = nearest(name, [...flags, "--json", "--help"]);
  const problem = `\`ember ${command.name}\` has no flag ${oneLine(name, 40)}`;
  if (meant !== undefined) {
    throw new UsageError(`${problem}. Did you mean \`${meant}\`?`);
  }
  return fail(command, problem);
}

function readFlags(command: ManifestCommand, flags: SortedWords["flags"]): Record<string, unknown> {
  const input: Record<string, unknown> = {};
  for (const { name, value } of flags) {
    const field = findFlag(command, name) ?? refuseFlag(command, name);

    if (field.type === "boolean") {
      input[field.name] = value === undefined || fail(command, `${name} takes no value`);
    } else if (value === undefined) {
      fail(command, `${name} needs a value`);
    } else if (field.many) {
      // A path may hold a comma, and a choice never does.
      const words = field.choices.length > 0 ? value.split(",") : [value];
      const earlier = (input[field.name] ?? []) as ReadonlyArray<unknown>;
      input[field.name] = [...earlier, ...words.map((word) => convert(command, field, word))];
    } else {
      input[field.name] = convert(command, field, value);
    }
  }
  return input;
}

/** Required fields are served first, so `type hello` leaves out the session and not the text. */
function readPositionals(command: ManifestCommand, given: ReadonlyArray<string>): Record<string, unknown> {
  const fields = command.fields.filter((field) => field.place === "positional");
  const words = [...given];
  const input: Record<string, unknown> = {};
  let spare = words.length - fields.filter((field) => field.required).length;

  for (const field of fields) {
    const isGiven = field.required ? words.length > 0 : spare-- > 0;
    if (isGiven) {
      const values = words
        .splice(0, field.many ? words.length : 1)
        .map((word) => convert(command, field, word));
      input[field.name] = field.many ? values : values[0];
    }
  }

  if (words[0] !== undefined) {
    fail(command, `Did not expect "${oneLine(words[0], 40)}". Put quotes around text that has spaces`);
  }
  return input;
}

export function readInput(command: ManifestCommand, words: SortedWords): Record<string, unknown> {
  const trailing = command.fields.find((field) => field.place === "trailing");
  const input = {
    ...readFlags(command, words.flags),
    ...readPositionals(command, trailing ? words.positionals : [...words.positionals, ...words.rest]),
    ...(trailing && words.rest.length > 0 ? { [trailing.name]: words.rest } : {}),
  };

  const missing = command.fields.find((field) => field.required && !(field.name in input));
  if (missing !== undefined) {
    fail(command, `\`ember ${command.name}\` needs ${fieldLabel(missing)}`);
  }
  return input;
}
