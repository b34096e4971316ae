import { structuredPatch } from "diff";
import type { Hunk } from "../review/diff.ts";
import { linesOf } from "../text/linesOf.ts";
import type { FileEdit } from "./tool.ts";

/** Past this many changed lines, finding the shortest diff takes longer than it is worth. */
const LONGEST_SEARCH = 2000;

function wholeReplacement(before: string, after: string): string[] {
  const [removed, added] = [linesOf(before), linesOf(after)];
  return [
    `@@ -1,${removed.length} +1,${added.length} @@`,
    ...removed.map((line) => `-${line}`),
    ...added.map((line) => `+${line}`),
  ];
}

export function linesOfHunk(hunk: Omit<Hunk, "heading">): string[] {
  return [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines];
}

/** For a CLI that gives a unified diff itself. Whatever comes before the first hunk is dropped. */
export function editFromPatch(path: string, diff: string, isPlaced = true): FileEdit {
  const all = linesOf(diff);
  const first = all.findIndex((line) => line.startsWith("@@"));
  const lines = first === -1 ? [] : all.slice(first).filter((line) => !line.startsWith("\\"));
  return {
    path,
    patch: lines.join("\n"),
    isPlaced,
    linesAdded: lines.filter((line) => line.startsWith("+")).length,
    linesRemoved: lines.filter((line) => line.startsWith("-")).length,
  };
}

/** `isWholeFile` is false when the texts are only the piece that is replaced. A new file was empty before. */
export function fileEdit(path: string, before: string, after: string, isWholeFile: boolean): FileEdit {
  const options = { context: 3, maxEditLength: LONGEST_SEARCH };
  const hunks = structuredPatch("", "", before, after, "", "", options)?.hunks;
  const lines = hunks?.flatMap(linesOfHunk) ?? wholeReplacement(before, after);
  return editFromPatch(path, lines.join("\n"), isWholeFile);
}
