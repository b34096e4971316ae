/** What of a timeline is searched, and how a hit is shown. */
import { oneLine } from "../text/oneLine.ts";
import type { Entry } from "./entry.ts";

/** The index is of every three characters in a row, so it finds a piece of a word, in any script. */
const SHORTEST_INDEXED = 3;

const SEARCHED_OUTPUT_CHARACTERS = 2000;
const MOST_WORDS = 12;
const BEFORE_MATCH = 40;
const EXCERPT_CHARACTERS = 160;

/** Empty while an entry is still being written, so that it is indexed once. */
export function searchedText(entry: Entry): string {
  switch (entry.kind) {
    case "tool": {
      const output = entry.output.slice(0, SEARCHED_OUTPUT_CHARACTERS);
      return entry.status === "running" ? "" : `${entry.tool.subject}\n${output}`;
    }
    case "question":
      return [...entry.questions.map(({ text }) => text), ...entry.answers.flat()].join("\n");
    case "text":
      return entry.isStreaming ? "" : entry.text;
    case "user":
    case "plan":
      return entry.text;
    case "end":
      return entry.error ?? "";
    default:
      return "";
  }
}

export function wordsOf(query: string): ReadonlyArray<string> {
  return oneLine(query).toLowerCase().split(/\s+/).filter(Boolean).slice(0, MOST_WORDS);
}

/** For SQLite's FTS5, with every word quoted. Empty if none is long enough to be in the index. */
export function indexQuery(words: ReadonlyArray<string>): string {
  const indexed = words.filter((word) => [...word].length >= SHORTEST_INDEXED);
  return indexed.map((word) => `"${word.replaceAll('"', '""')}"`).join(" ");
}

/** Null unless the entry has every word. */
export function excerptOf(entry: Entry, words: ReadonlyArray<string>): string | null {
  const text = searchedText(entry);
  const lowered = text.toLowerCase();
  const places = words.map((word) => lowered.indexOf(word));
  if (places.includes(-1)) {
    return null;
  }
  const start = Math.max(0, Math.min(...places) - BEFORE_MATCH);
  const piece = text.slice(start, start + EXCERPT_CHARACTERS * 2).replace(/^[\udc00-\udfff]/, "");
  return oneLine(start > 0 ? `…${piece}` : piece, EXCERPT_CHARACTERS);
}
