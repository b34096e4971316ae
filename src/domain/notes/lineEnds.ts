/** Editing and merging see only line feeds. A file keeps the line ends that it has. */

import { sharedEnds } from "../text/sharedEnds.ts";

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

function usualEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

/** In a file that mixes line ends, the lines before and after what was edited keep their own. */
export function withLineEndsOf(original: string, edited: string): string {
  if (!original.includes("\r")) {
    return edited;
  }

  const before = original.split(/(?<=\n|\r(?!\n))/);
  const after = edited.split(/(?<=\n)/);
  const { head, tail } = sharedEnds(before, after, (old, line) => withLineFeeds(old) === line);

  const usualEnd = usualEndOf(original);
  const middle = after.slice(head, after.length - tail).join("");
  const kept = [
    before.slice(0, head).join(""),
    middle.replaceAll("\n", usualEnd),
    before.slice(before.length - tail).join(""),
  ].join("");
  // A lone carriage return that comes to stand before a line feed would swallow a line.
  return withLineFeeds(kept) === edited ? kept : edited.replaceAll("\n", usualEnd);
}

export function asWholeLines(text: string): string {
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}

/** Adds whole lines, and leaves every byte before them as it is. */
export function appendLines(original: string, addition: string): string {
  const gap = original === "" || /[\r\n]$/.test(original) ? "" : "\n";
  return original + (gap + asWholeLines(withLineFeeds(addition))).replaceAll("\n", usualEndOf(original));
}
