/** `EMBER.md` and `progress.txt`: what one slice leaves for the next. */
import { oneLine } from "../text/oneLine.ts";

const LEARNED = /^#{1,6}[ \t]*(?:learnings|learned|what was learned|lessons(?: learned)?)[ \t]*$/i;
const LONGEST_LINE = 1000;

const NEW_MEMORY = "# Project memory\n\nEach slice of Ember's loop is given this file. Edit it freely.\n";

/** Adds to the end of the list of learnings, and changes nothing else. */
export function withLearned(memory: string, learned: ReadonlyArray<string>): string {
  const lineBreak = memory.includes("\r\n") ? "\r\n" : "\n";
  const lines = (memory.trim() === "" ? NEW_MEMORY : memory).trimEnd().split(/\r?\n/);
  const keyOf = (line: string): string =>
    oneLine(line)
      .replace(/^[-*+] |\.$/g, "")
      .toLowerCase();

  const known = new Set(["", ...lines.map(keyOf)]);
  const added: string[] = [];
  for (const text of learned.map((line) => oneLine(line, LONGEST_LINE).replace(/^[-*+] /, ""))) {
    if (!known.has(keyOf(text))) {
      known.add(keyOf(text));
      added.push(`- ${text}`);
    }
  }
  if (added.length === 0) {
    return memory;
  }

  if (!lines.some((line) => LEARNED.test(line))) {
    lines.push("", "## Learnings");
  }
  const heading = lines.findIndex((line) => LEARNED.test(line));
  const next = lines.findIndex((line, index) => index > heading && /^#{1,6} /.test(line));
  const last = lines.slice(0, next < 0 ? undefined : next).findLastIndex((line) => line.trim() !== "");
  lines.splice(last + 1, 0, ...(last === heading ? [""] : []), ...added);
  return lines.join(lineBreak) + lineBreak;
}

/** A line of `progress.txt` less its date. */
export function progressNote(sliceId: string, text: string): string {
  return `${oneLine(sliceId)}: ${oneLine(text, LONGEST_LINE)}`;
}

/** The time is UTC. */
export function progressLine(note: string, now: string): string {
  return `[${now.slice(0, 19).replace("T", " ")}] ${note}`;
}
