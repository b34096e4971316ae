import type { IBufferLine } from "@xterm/xterm";
import type { Match } from "../../../../domain/history/search.ts";
import type { NumberedRows } from "../history/NumberedRows.ts";

export interface Cells {
  readonly row: number;
  readonly column: number;
  readonly width: number;
}

/** The column at which each UTF-16 unit of a row's text is, and then the column after the text. */
function columnsOfText(row: IBufferLine, length: number): number[] {
  const columns: number[] = [];
  let column = 0;
  while (columns.length < length && column < row.length) {
    const cell = row.getCell(column);
    columns.push(...new Array<number>(cell?.getChars().length || 1).fill(column));
    column += cell?.getWidth() || 1;
  }
  return [...columns, column];
}

/** Calls `visit` with the cells of each match, a row at a time. The matches are in one line, in order. */
export function visitCells(
  rows: NumberedRows,
  matches: ReadonlyArray<Match>,
  visit: (cells: Cells, match: Match) => void,
): void {
  const line = matches[0]?.line ?? -1;
  const endRow = rows.hasStartOf(line) ? (rows.rowOf(line + 1) ?? 0) : 0;
  let offset = 0;

  for (let row = rows.rowOf(line) ?? endRow; row < endRow; row++) {
    const cells = rows.terminal.buffer.active.getLine(row) as IBufferLine;
    const { length } = cells.translateToString(true);
    const here = matches.filter(
      (match) => match.start < offset + length && match.start + match.length > offset,
    );
    const columns = here.length > 0 ? columnsOfText(cells, length) : [];

    for (const match of here) {
      const column = columns[Math.max(match.start - offset, 0)] ?? 0;
      const end = columns[Math.min(match.start + match.length - offset, length)] ?? column;
      visit({ row, column, width: Math.max(end - column, 1) }, match);
    }
    offset += length;
  }
}
