import { BackgroundFlag, CELL_WORDS, Content, type Core } from "./xtermInternals.ts";

const FIRST_PRINTABLE = 0x20;
const LAST_PRINTABLE = 0x7e;
const ONE_CELL_WIDE = 1 << Content.widthShift;

/** What the parser remembers after a plain narrow character. */
const AFTER_PLAIN_CHARACTER = 0b010;

/** The bits of that memory that say how the last character joins others. Zero is the ordinary way. */
const JOINING_KIND = 0b1111000;

function startOfTrailingAscii(data: Uint32Array, start: number, end: number): number {
  let index = end;
  while (
    index > start &&
    (data[index - 1] as number) >= FIRST_PRINTABLE &&
    (data[index - 1] as number) <= LAST_PRINTABLE
  ) {
    index--;
  }
  return index;
}

/**
 * xterm.js looks up each character's width, cluster, link and charset, which is half the cost of a
 * flood. Plain text that fits its row needs none of that, and is copied straight into the cells. The
 * snapshot property test holds the result to that of a terminal without this.
 */
export function printAsciiFast(core: Core): void {
  const handler = core._inputHandler;
  const printSlowly = handler.print.bind(handler);

  function tryToCopy(data: Uint32Array, start: number, end: number): boolean {
    const buffer = core._bufferService.buffers.active;
    const { fg, bg } = handler._curAttrData;
    const after = buffer.x + end - start;
    const isPlain =
      !(bg & BackgroundFlag.extended) &&
      !core._charsetService.charset &&
      !core.coreService.modes.insertMode &&
      (handler._parser.precedingJoinState & JOINING_KIND) === 0;
    if (!isPlain || after >= core._bufferService.cols) {
      return false;
    }

    // Half of a wide character at either end would have to be blanked.
    const cells = buffer.lines.get(buffer.ybase + buffer.y)._data;
    const widthBefore =
      buffer.x === 0 ? 1 : (cells[(buffer.x - 1) * CELL_WORDS] as number) >> Content.widthShift;
    if (widthBefore === 2 || (cells[after * CELL_WORDS] as number) >> Content.widthShift === 0) {
      return false;
    }

    for (let index = start, offset = buffer.x * CELL_WORDS; index < end; index++, offset += CELL_WORDS) {
      cells[offset] = (data[index] as number) | ONE_CELL_WIDE;
      cells[offset + 1] = fg;
      cells[offset + 2] = bg;
    }
    buffer.x = after;
    handler._parser.precedingJoinState = AFTER_PLAIN_CHARACTER;
    return true;
  }

  handler.print = (data, start, end) => {
    let from = startOfTrailingAscii(data, start, end);
    if (from > start) {
      // The first plain character may still join what came before it.
      from = Math.min(from + 1, end);
      printSlowly(data, start, from);
    }
    if (from < end && !tryToCopy(data, from, end)) {
      printSlowly(data, from, end);
    }
  };
}
