import { parseArgs } from "node:util";
import { flagName, type ManifestCommand } from "../domain/commands/manifest.ts";
import type { SortedWords } from "../domain/commands/parseWords.ts";

/** A negative number, or text such as "- a point", which `parseArgs` would take for short flags. */
const NOT_A_FLAG = /^-(?:[\d.]|-?[^=]*\s)/;

export function sortWords(command: ManifestCommand, words: ReadonlyArray<string>): SortedWords {
  const takingValues = command.fields.filter((field) => field.place === "flag" && field.type !== "boolean");
  const { tokens } = parseArgs({
    args: words.map((word) => (NOT_A_FLAG.test(word) ? "text" : word)),
    options: Object.fromEntries(takingValues.map((field) => [flagName(field), { type: "string" }])),
    strict: false,
    tokens: true,
  });

  const end = tokens.find((token) => token.kind === "option-terminator")?.index ?? words.length;
  const flags: Array<SortedWords["flags"][number]> = [];
  const positionals: string[] = [];
  for (const token of tokens.filter(({ index }) => index < end)) {
    if (token.kind === "positional") {
      positionals.push(words[token.index] ?? "");
    } else if (token.kind === "option") {
      const following = token.inlineValue === false ? words[token.index + 1] : undefined;
      // In `--name --json`, the value was forgotten.
      const isFlag = following !== undefined && /^--[a-z-]*$/.test(following);
      flags.push({ name: token.rawName, value: isFlag ? undefined : (following ?? token.value) });
    }
  }
  return { flags, positionals, rest: words.slice(end + 1) };
}
