/** Rows for a snapshot: every cell comes back where it was, and so does each soft wrap. */
import type { ByteWriter } from "./ByteWriter.ts";
import type { Pen } from "./Pen.ts";
import { CELL_WORDS, Color, Content, type Row, type RowBuffer } from "./xtermInternals.ts";

export interface Canvas {
  readonly writer: ByteWriter;
  readonly pen: Pen;
  readonly columns: number;
}

/** Any control character ends a grapheme cluster, and this one does nothing else. */
export const END_CLUSTER = 0x00;

/** Paints from the cursor's row down, scrolling as it goes. */
export function paintRows(buffer: RowBuffer, firstRow: number, canvas: Canvas): void {
  const lastRow = buffer.lines.length - 1;
  for (let index = firstRow; index <= lastRow; index++) {
    const row = buffer.lines.get(index);
    const reachedEdge = paintRow(row, canvas);

    // A row that scrolls in takes the pen's background.
    canvas.pen.reset();
    if (index === lastRow) {
      return;
    }
    if (buffer.lines.get(index + 1).isWrapped) {
      wrapToNextRow(row, reachedEdge, canvas);
    } else {
      canvas.writer.ascii("\r\n");
    }
  }
}

/** Gives whether text was printed in the last column, which leaves the cursor about to wrap. */
function paintRow(row: Row, canvas: Canvas): boolean {
  const { writer, columns } = canvas;
  let cursor = 0;
  let column = 0;

  while (column < columns) {
    const width = printedWidth(row, column, columns);
    const end = width > 0 ? column + width : endOfBlanks(row, column, columns);
    const isUntouched = width === 0 && backgroundOf(row, column) === 0;

    if (!isUntouched && cursor !== column) {
      writer.ascii(`\x1b[${column + 1}G`);
      cursor = column;
    }
    if (width > 0) {
      printCell(row, column, canvas);
      cursor = end;
    } else if (!isUntouched) {
      eraseCells(backgroundOf(row, column), end - column, canvas);
    }
    column = end;
  }
  return cursor === columns;
}

/** Zero for a cell that holds no text, and for a wide character that a resize has cut in half. */
export function printedWidth(row: Row, column: number, columns: number): number {
  const content = row._data[column * CELL_WORDS] ?? 0;
  if ((content & Content.any) === 0) {
    return 0;
  }
  const width = Math.max(content >>> Content.widthShift, 1);
  return column + width <= columns ? width : 0;
}

export function printCell(row: Row, column: number, canvas: Canvas): void {
  const { writer, pen } = canvas;
  const content = row._data[column * CELL_WORDS] as number;
  pen.setFromCell(row, column);

  if (content & Content.combined) {
    writer.byte(END_CLUSTER);
    writer.text(row._combined[column] ?? "");
    return;
  }

  const code = content & Content.codePoint;
  if (mightJoinPreviousCell(code)) {
    writer.byte(END_CLUSTER);
  }
  writer.codePoint(code);
}

function mightJoinPreviousCell(code: number): boolean {
  const isBoxDrawing = code >= 0x2500 && code <= 0x259f;
  return code >= 0xa9 && !isBoxDrawing;
}

export function backgroundOf(row: Row, column: number): number {
  return (row._data[column * CELL_WORDS + 2] ?? 0) & Color.modeAndValue;
}

function endOfBlanks(row: Row, start: number, columns: number): number {
  const background = backgroundOf(row, start);
  let end = start + 1;
  while (end < columns && printedWidth(row, end, columns) === 0 && backgroundOf(row, end) === background) {
    end++;
  }
  return end;
}

function eraseCells(background: number, count: number, canvas: Canvas): void {
  canvas.pen.set(0, background, undefined);
  canvas.writer.ascii(`\x1b[${count}X`);
}

/** Only printing past the edge marks a row as wrapped, so this prints spaces and erases them. */
function wrapToNextRow(row: Row, reachedEdge: boolean, canvas: Canvas): void {
  const { writer, pen, columns } = canvas;
  if (reachedEdge) {
    writer.ascii("\x00 \r\x1b[X");
    return;
  }

  writer.ascii(`\x1b[${columns}G  \x1b[A\x1b[${columns}G`);
  eraseCells(backgroundOf(row, columns - 1), 1, canvas);
  pen.reset();
  writer.ascii("\x1b[B\r\x1b[X");
}
