/** Reads the lines that lead up to the cursor of the normal screen. */
import type { IBufferCell, IBufferLine, Terminal } from "@xterm/headless";
import { isRed } from "../../src/domain/status/screen/colours.ts";
import { RGB_COLOUR } from "../../src/domain/terminal/screen.ts";

/** A failure is told at the end of the output. */
const ROWS_SEARCHED_FOR_RED = 200;

/** The text of the last `count` lines, of which the cursor's own is cut at the cursor. */
export function linesToCursor(terminal: Terminal, count: number): string[] {
  const buffer = terminal.buffer.normal;
  const cursorRow = buffer.baseY + buffer.cursorY;
  const lines: string[] = [];
  let text = "";

  for (let index = cursorRow; index >= 0 && lines.length < count; index--) {
    const row = buffer.getLine(index);
    const isCursorRow = index === cursorRow;
    text =
      (row?.translateToString(!isCursorRow, 0, isCursorRow ? buffer.cursorX : terminal.cols) ?? "") + text;
    if (!row?.isWrapped || index === 0) {
      lines.unshift(text);
      text = "";
    }
  }
  return lines;
}

export function isAtStartOfWrappedRow(terminal: Terminal): boolean {
  const buffer = terminal.buffer.normal;
  return buffer.cursorX === 0 && buffer.getLine(buffer.baseY + buffer.cursorY)?.isWrapped === true;
}

function hasRedText(row: IBufferLine, cell: IBufferCell): boolean {
  for (let column = 0; row.getCell(column, cell); column++) {
    const colour = cell.getFgColor() + (cell.isFgRGB() ? RGB_COLOUR : 0);
    if (!cell.isFgDefault() && cell.getChars().trim() !== "" && isRed(colour)) {
      return true;
    }
  }
  return false;
}

/** Whether there is red text in the `count` lines above the cursor's. */
export function hasRedAbove(terminal: Terminal, count: number): boolean {
  const buffer = terminal.buffer.normal;
  const cell = buffer.getNullCell();
  const cursorRow = buffer.baseY + buffer.cursorY;
  const topRow = Math.max(cursorRow - ROWS_SEARCHED_FOR_RED, 0);
  let linesUp = 0;

  for (let index = cursorRow; index >= topRow && linesUp <= count; index--) {
    const row = buffer.getLine(index) as IBufferLine;
    if (linesUp > 0 && hasRedText(row, cell)) {
      return true;
    }
    linesUp += row.isWrapped ? 0 : 1;
  }
  return false;
}
