import { parsePatch } from "diff";
import type { WorkFile } from "./snapshot.ts";

function fileOf(patch: string): ReadonlyArray<WorkFile> {
  const [parsed] = parsePatch(patch);
  if (parsed === undefined) {
    return [];
  }
  const headings = [...patch.matchAll(/^@@ [^@]*@@ ?(.*)$/gm)].map(([, heading]) => heading);
  // Git starts a side with no lines at the line before, and the parser moves that on by one.
  const hunks = parsed.hunks.map((hunk, index) => ({
    ...hunk,
    oldStart: hunk.oldStart - (hunk.oldLines === 0 ? 1 : 0),
    newStart: hunk.newStart - (hunk.newLines === 0 ? 1 : 0),
    heading: headings[index] ?? "",
  }));
  const count = (sign: string): number =>
    hunks.flatMap(({ lines }) => lines).filter((line) => line.startsWith(sign)).length;
  const kept = parsed.isRename ? "renamed" : "modified";
  return [
    {
      path: ((parsed.isDelete ? parsed.oldFileName : parsed.newFileName) ?? "").replace(/^[ab]\//, ""),
      change: parsed.isCreate ? "added" : parsed.isDelete ? "deleted" : kept,
      additions: count("+"),
      deletions: count("-"),
      hunks,
    },
  ];
}

function ifWhole(patch: string): ReadonlyArray<WorkFile> | undefined {
  try {
    return patch === "" ? [] : fileOf(patch);
  } catch {
    return undefined;
  }
}

/** Git's diff, by file. Of one that was cut short, the last file keeps its whole hunks. */
export function filesIn(diff: string): ReadonlyArray<WorkFile> {
  return diff
    .split(/(?<=\n)(?=diff --git )/)
    .flatMap((patch) => ifWhole(patch) ?? ifWhole(patch.slice(0, patch.lastIndexOf("\n@@ ") + 1)) ?? []);
}
