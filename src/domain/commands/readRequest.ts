import { nearest } from "../text/nearest.ts";
import { oneLine } from "../text/oneLine.ts";
import { commandHelp, describeCommands, listCommands, summariseCommands } from "./help.ts";
import type { Manifest, ManifestCommand } from "./manifest.ts";
import { matchCommand, readInput, UsageError } from "./parseWords.ts";
import { sortWords } from "./sortWords.ts";

export type Request =
  | { readonly kind: "help"; readonly text: string }
  | {
      readonly kind: "command";
      readonly command: ManifestCommand;
      readonly input: Record<string, unknown>;
      readonly json: boolean;
    };

const HELP_FLAGS = ["--help", "-h"];
const VERSION_FLAGS = ["--version", "-v"];

function helpFor(manifest: Manifest, words: ReadonlyArray<string>): Request {
  const command = matchCommand(manifest, words)?.command;
  const family = manifest.filter(({ name }) => name.startsWith(`${words[0]} `));
  if (command === undefined) {
    const listed = words[0] === "--all" ? manifest : family;
    return { kind: "help", text: listed.length > 0 ? listCommands(listed) : summariseCommands(manifest) };
  }

  const verbs = manifest.filter(({ name, hidden }) => !hidden && name.startsWith(`${command.name} `));
  const others = verbs.length === 0 ? "" : `\n${describeCommands(verbs, "ember ")}`;
  return { kind: "help", text: commandHelp(command) + (others && `\n\nSee also:${others}`) };
}

function didYouMean(meant: string | undefined): string {
  return meant === undefined ? "" : ` Did you mean \`${meant}\`?`;
}

function unknownCommand(manifest: Manifest, [first = "", second]: ReadonlyArray<string>): UsageError {
  const names = manifest.filter(({ hidden }) => !hidden).map(({ name }) => name);
  const family = names.filter((name) => name.startsWith(`${first} `));
  if (family.length > 0) {
    const verbs = family.map((name) => name.slice(first.length + 1));
    const given = second === undefined ? "" : `, not "${oneLine(second, 40)}"`;
    const guess = didYouMean(second === undefined ? undefined : nearest(second, verbs));
    const problem = `\`ember ${first}\` takes one of ${verbs.join(", ")}${given}.`;
    return new UsageError(problem + guess);
  }

  const kind = first.startsWith("-") ? "flag" : "command";
  const firstWords = names.map((name) => name.split(" ")[0] ?? name);
  const guess = didYouMean(kind === "command" ? nearest(first, firstWords) : undefined);
  return new UsageError(
    `There is no ${kind} "${oneLine(first, 40)}".${guess} Run \`ember --help\` to list the commands.`,
  );
}

/** What the words after `ember` ask for, in a shell or in the window. Throws a `UsageError`. */
export function readRequest(manifest: Manifest, given: ReadonlyArray<string>): Request {
  const leadingJson = given[0] === "--json";
  const typed = given.slice(leadingJson ? 1 : 0);
  const words = VERSION_FLAGS.includes(typed[0] ?? "") ? ["version", ...typed.slice(1)] : typed;
  if (["help", ...HELP_FLAGS].includes(words[0] ?? "help")) {
    return helpFor(manifest, words.slice(1));
  }

  const match = matchCommand(manifest, words);
  if (match === undefined) {
    if (HELP_FLAGS.includes(words[1] ?? "")) {
      return helpFor(manifest, words);
    }
    throw unknownCommand(manifest, words);
  }

  const { command } = match;
  const sorted = sortWords(command, match.words);
  if (sorted.flags.some(({ name }) => HELP_FLAGS.includes(name))) {
    return helpFor(manifest, command.name.split(" "));
  }

  // After a bare `todo`, a stray word is a verb that was mistyped.
  const takesWords = command.fields.some(({ place }) => place !== "flag");
  const hasVerbs = manifest.some(({ name, hidden }) => !hidden && name.startsWith(`${command.name} `));
  if (hasVerbs && !takesWords && sorted.positionals.length > 0) {
    throw unknownCommand(manifest, [command.name, ...sorted.positionals]);
  }

  const flags = sorted.flags.filter(({ name, value }) => name !== "--json" || value !== undefined);
  const json = leadingJson || flags.length < sorted.flags.length;
  return { kind: "command", command, input: readInput(command, { ...sorted, flags }), json };
}
