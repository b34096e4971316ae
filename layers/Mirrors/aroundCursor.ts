/** Reads the lines that lead up to the cursor of the normal screen. */
import type { IBufferCell, IBufferLine, Terminal } from "@xterm/headless";
import { isRed } from "../../src/domain/status/screen/colours.ts";
import { RGB_COLOUR } from "../../src/domain/terminal/screen.ts";

/** A failure is told at the end of the output. */
const ROWS_SEARCHED_FOR_RED = 200;

/** Enough for a prompt and its command, whatever was read before. */
const ROWS_ALWAYS_READ = 8;

/** Several times all that a mirror holds. */
const MOST_ROWS_SAVED_UP = 10_000;

/**
 * A mark of eight bytes can ask for a line of a thousand rows, and so can each of the marks after it. So reading is
 * paid for, a row for each byte of output, which is more than a shell's marks ever use.
 */
export class LinesToCursor {
  private readonly terminal: Terminal;
  private rowsLeft = MOST_ROWS_SAVED_UP;

  constructor(terminal: Terminal) {
    this.terminal = terminal;
  }

  earn(outputBytes: number): void {
    this.rowsLeft = Math.min(this.rowsLeft, MOST_ROWS_SAVED_UP) + outputBytes;
  }

  /** The last `count` lines, of which the cursor's own is cut at the cursor. In a flood of marks, only their end. */
  read(count: number): string[] {
    const buffer = this.terminal.buffer.normal;
    const cursorRow = buffer.baseY + buffer.cursorY;
    const topRow = Math.max(cursorRow + 1 - Math.max(this.rowsLeft, ROWS_ALWAYS_READ), 0);
    const lines: string[] = [];
    let text = "";

    for (let index = cursorRow; index >= topRow && lines.length < count; index--) {
      const row = buffer.getLine(index);
      const isCursorRow = index === cursorRow;
      const end = isCursorRow ? buffer.cursorX : this.terminal.cols;
      text = (row?.translateToString(!isCursorRow, 0, end) ?? "") + text;
      this.rowsLeft = Math.max(this.rowsLeft - 1, 0);
      if (!row?.isWrapped || index === topRow) {
        lines.unshift(text);
        text = "";
      }
    }
    return lines;
  }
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
