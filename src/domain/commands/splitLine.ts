import { singleQuoted } from "../text/singleQuoted.ts";
import { flagName, type ManifestCommand } from "./manifest.ts";
import { UsageError } from "./parseWords.ts";

export interface Word {
  readonly text: string;
  /** Where it starts in the line, with its quotes. */
  readonly start: number;
  readonly end: number;
  /** False while one of its quotes is still open. */
  readonly isClosed: boolean;
}

/** A quoted run, whose end may be missing; an escaped blank or quote; or any other character. */
const PIECE = /'([^']*)('?)|"((?:\\"|[^"])*)("?)|\\([\s'"])|(\S)/g;

/**
 * Splits a line as a shell would, with nothing expanded. A backslash escapes only a blank or a quote,
 * so a Windows path needs no doubling.
 */
export function scanLine(line: string): Word[] {
  const words: Word[] = [];
  for (const piece of line.matchAll(PIECE)) {
    const [whole, single, singleEnd, double, doubleEnd, escaped, plain] = piece;
    const earlier = words.at(-1)?.end === piece.index ? words.pop() : undefined;
    words.push({
      text: (earlier?.text ?? "") + (single ?? double?.replaceAll('\\"', '"') ?? escaped ?? plain),
      start: earlier?.start ?? piece.index,
      end: piece.index + whole.length,
      isClosed: singleEnd !== "" && doubleEnd !== "",
    });
  }
  return words;
}

/** Throws a `UsageError` if a quote is left open. */
export function splitLine(line: string): string[] {
  const words = scanLine(line);
  if (words.at(-1)?.isClosed === false) {
    throw new UsageError("A quote is not closed. Close it, or put a backslash before it.");
  }
  return words.map((word) => word.text);
}

/** The inverse of `splitLine` for one word. A POSIX shell reads it the same way. */
export function quoteWord(word: string): string {
  return /^[\p{L}\p{N}_./~:@%+=,-]+$/u.test(word) ? word : singleQuoted(word);
}

/** What to type after `ember` to run a command with this input. */
export function joinLine(command: ManifestCommand, input: Readonly<Record<string, unknown>>): string {
  const flags: string[] = [];
  const positionals: string[] = [];
  const trailing: string[] = [];

  for (const field of command.fields) {
    const values = [input[field.name] ?? []].flat().filter((value) => value !== false);
    for (const word of values.map((value) => quoteWord(String(value)))) {
      const flag = `--${flagName(field)}`;
      if (field.place === "flag") {
        flags.push(field.type === "boolean" ? flag : `${flag}${word.startsWith("-") ? "=" : " "}${word}`);
      } else {
        (field.place === "trailing" ? trailing : positionals).push(word);
      }
    }
  }

  const words = positionals.some((word) => /^'?-/.test(word))
    ? [...flags, "--", ...positionals]
    : [...positionals, ...flags, ...(trailing.length > 0 ? ["--", ...trailing] : [])];
  return [command.name, ...words].join(" ");
}
