/** An edit's patch, as the lines that its card draws. */
import type { ChangedFile, Hunk } from "../../review/diff.ts";
import { lineRows } from "../../review/view/lineRows.ts";
import type { GapRow, LineRow } from "../../review/view/rows.ts";
import type { FileEdit } from "../tool.ts";

const HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@ ?(.*)/;

function hunksOf(patch: string): Hunk[] {
  const hunks: Array<Hunk & { readonly lines: string[] }> = [];
  for (const line of patch === "" ? [] : patch.split("\n")) {
    // Some CLIs number no hunk. Its lines must still be seen, since they are what is approved.
    if (line.startsWith("@@") || hunks.length === 0) {
      const [, oldStart = 1, oldLines = 1, newStart = 1, newLines = 1, heading = ""] =
        HEADER.exec(line) ?? [];
      // Git starts an empty side at the line before, and other writers at the line itself.
      const isLate = oldLines === "0" && oldStart === newStart && hunks.length === 0;
      const old = { oldStart: Number(oldStart) - (isLate ? 1 : 0), oldLines: Number(oldLines) };
      hunks.push({ ...old, newStart: Number(newStart), newLines: Number(newLines), heading, lines: [] });
    }
    if (!line.startsWith("@@")) {
      hunks.at(-1)?.lines.push(/^[-+ ]/.test(line) ? line : ` ${line}`);
    }
  }
  return hunks;
}

/** A gap stands only between two hunks. */
export function patchLines({ path, patch, linesAdded, linesRemoved }: FileEdit): Array<LineRow | GapRow> {
  const file: ChangedFile = {
    path,
    oldPath: null,
    status: "modified",
    kind: "text",
    additions: linesAdded,
    deletions: linesRemoved,
    oldBlob: null,
    newBlob: null,
    oldMode: null,
    newMode: null,
  };
  const rows = lineRows(file, hunksOf(patch), "unified", { isWhole: false });
  return rows[0]?.kind === "gap" ? rows.slice(1) : rows;
}
