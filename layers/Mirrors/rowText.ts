/** Rows as history: coloured text that reads the same at any width, so it has no cursor movement. */
import type { ByteWriter } from "./ByteWriter.ts";
import type { Pen } from "./Pen.ts";
import { BackgroundFlag, CELL_WORDS, Color, Content, type Row, type RowBuffer } from "./xtermInternals.ts";

const SPACE = 0x20;

const ASCII_CELL = { mask: ~0x7f, value: 1 << Content.widthShift } as const;

/** Writes the plain characters that follow a cell in its colours, and gives the column of the last one. */
function copyLikeAscii(cells: Uint32Array, column: number, end: number, writer: ByteWriter): number {
  writer.reserve(end - column);
  const { bytes } = writer;
  const foreground = cells[column * CELL_WORDS + 1];
  const background = cells[column * CELL_WORDS + 2];
  let { length } = writer;
  let next = column + 1;

  for (let offset = next * CELL_WORDS; next < end; next++, offset += CELL_WORDS) {
    const content = cells[offset] as number;
    const isAscii = (content & ASCII_CELL.mask) === ASCII_CELL.value;
    if (!isAscii || cells[offset + 1] !== foreground || cells[offset + 2] !== background) {
      break;
    }
    bytes[length++] = content & Content.codePoint || SPACE;
  }
  writer.length = length;
  return next - 1;
}

export function writeRowText(row: Row, writer: ByteWriter, pen: Pen): void {
  const cells = row._data;
  let end = row.length;
  while (end > 0 && ((cells[(end - 1) * CELL_WORDS] as number) & Content.any) === 0) {
    end--;
  }

  for (let column = 0; column < end; column++) {
    const offset = column * CELL_WORDS;
    const content = cells[offset] as number;
    // The second half of a wide character has no width and no content.
    if (content === 0) {
      continue;
    }

    const background = cells[offset + 2] as number;
    const sameColors = cells[offset + 1] === pen.foreground && background === pen.background;
    if (!sameColors || background & BackgroundFlag.extended) {
      pen.setFromCell(row, column);
    }

    if (content & Content.combined) {
      writer.text(row._combined[column] ?? "");
    } else {
      writer.codePoint(content & Content.codePoint || SPACE);
    }
    if (!(background & BackgroundFlag.extended)) {
      column = copyLikeAscii(cells, column, end, writer);
    }
  }

  const edge = end < row.length ? (cells[row.length * CELL_WORDS - 1] as number) & Color.modeAndValue : 0;
  if (edge !== 0) {
    // A background that runs to the edge, as in a diff.
    pen.set(0, edge, undefined);
    writer.ascii("\x1b[K");
  }
  pen.reset();
}

/** Whether the row at `index` is the last one of its line. */
export function endsLine(buffer: RowBuffer, index: number): boolean {
  return index + 1 >= buffer.lines.length || !buffer.lines.get(index + 1).isWrapped;
}

/** How many of the buffer's rows come before the blank ones at its end. */
export function usedRows(buffer: RowBuffer): number {
  let count = buffer.lines.length;
  while (
    count > 0 &&
    buffer.lines
      .get(count - 1)
      .translateToString(true)
      .trim() === ""
  ) {
    count--;
  }
  return count;
}

export function plainLines(buffer: RowBuffer, columns: number): string[] {
  const lines: string[] = [];
  const count = usedRows(buffer);
  let line = "";
  for (let index = 0; index < count; index++) {
    line += buffer.lines.get(index).translateToString(true, 0, columns);
    if (endsLine(buffer, index) || index === count - 1) {
      lines.push(line);
      line = "";
    }
  }
  return lines;
}
