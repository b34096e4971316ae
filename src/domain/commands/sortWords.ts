import { flagName, type ManifestCommand, type ManifestField } from "./manifest.ts";

export interface SortedWords {
  readonly flags: ReadonlyArray<{ readonly name: string; readonly value: string | undefined }>;
  readonly positionals: ReadonlyArray<string>;
  /** The words after `--`. */
  readonly rest: ReadonlyArray<string>;
}

/** A lone dash, a negative number, or text such as "- a point". */
const NOT_A_FLAG = /^-(?:$|[\d.]|-?[^=]*\s)/;

/** In `--name --json`, the value was forgotten. */
const NOT_A_VALUE = /^--[a-z-]*$/;

export function findFlag(command: ManifestCommand, name: string): ManifestField | undefined {
  return command.fields.find((field) => field.place === "flag" && `--${flagName(field)}` === name);
}

/** Tells flags from positionals. The page has no `node:util`, so this stands in for `parseArgs`. */
export function sortWords(command: ManifestCommand, words: ReadonlyArray<string>): SortedWords {
  const flags: Array<SortedWords["flags"][number]> = [];
  const positionals: string[] = [];

  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? "";
    const equals = word.indexOf("=");
    if (word === "--") {
      return { flags, positionals, rest: words.slice(index + 1) };
    }

    if (!word.startsWith("-") || NOT_A_FLAG.test(word)) {
      positionals.push(word);
    } else if (equals > 0) {
      flags.push({ name: word.slice(0, equals), value: word.slice(equals + 1) });
    } else {
      const takesValue = (findFlag(command, word)?.type ?? "boolean") !== "boolean";
      const hasValue = takesValue && !NOT_A_VALUE.test(words[index + 1] ?? "--");
      flags.push({ name: word, value: hasValue ? words[++index] : undefined });
    }
  }
  return { flags, positionals, rest: [] };
}
