import type { Screen } from "../../terminal/screen.ts";
import type { ScreenRules } from "../rules.ts";

/** The screen without its scrollbar and sidebar, and with plain spaces. */
export function mainPart(screen: Screen, { scrollbar, sidebar }: ScreenRules): Screen {
  const hasSidebar = sidebar !== undefined && screen.size.columns >= sidebar.fromColumns;
  const columns = screen.size.columns - (hasSidebar ? sidebar.columns : 0);

  const rows = screen.rows.map((row) => {
    const cropped = hasSidebar ? row.slice(0, columns) : row;
    const text = scrollbar ? cropped.replace(scrollbar, "") : cropped;
    return text.replaceAll("\u00a0", " ").trimEnd();
  });
  return { ...screen, rows, size: { ...screen.size, columns } };
}

/** The numbers of the last rows that hold text, lowest row first. */
export function lastTextRows(rows: ReadonlyArray<string>, count: number): ReadonlyArray<number> {
  const found: number[] = [];
  for (let row = rows.length - 1; row >= 0 && found.length < count; row--) {
    if (rows[row] !== "") {
      found.push(row);
    }
  }
  return found;
}

/** The nearest row at or above `from` that matches, or -1. */
export function findAbove(rows: ReadonlyArray<string>, from: number, pattern: RegExp): number {
  return rows.findLastIndex((text, row) => row <= from && pattern.test(text));
}

/** Blanks the sides of a box, and leaves the text in its columns. */
export function unframe(row: string): string {
  return row
    .replace(/^(\s*)[│┃]/, "$1 ")
    .replace(/│$/, "")
    .trimEnd();
}

export function indentOf(row: string): number {
  return row.length - row.trimStart().length;
}

/** Borders and padding take up to this many columns at the right edge. */
const RIGHT_MARGIN = 4;

/** The screen does not say whether a row broke at a space. After a hyphen inside a word, it seldom did. */
export function gapAfter(row: string): string {
  return /\w-$/.test(row) ? "" : " ";
}

/** CLIs wrap text themselves. A row continues the one above if its first word could not have fitted there. */
export function continues(above: string, row: string, columns: number): boolean {
  const firstWord = row.trimStart().split(" ")[0] ?? "";
  return above.length + 1 + firstWord.length > columns - RIGHT_MARGIN;
}
