import { UNPRINTABLE } from "./oneLine.ts";

/** Lays rows out in aligned columns for a terminal, each on one line. The last column is never padded. */
export function formatTable(given: ReadonlyArray<ReadonlyArray<string>>): string {
  const rows = given.map((row) => row.map((cell) => cell.replace(UNPRINTABLE, " ")));
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) {
      widths[column] = Math.max(widths[column] ?? 0, cell.length);
    }
  }

  const lines = rows.map((row) => {
    const cells = row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
    return cells.join("  ").trimEnd();
  });
  return lines.join("\n");
}
