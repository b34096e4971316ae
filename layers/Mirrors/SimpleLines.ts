import { ByteWriter } from "./ByteWriter.ts";

const NEWLINE = 0x0a;
const RETURN = 0x0d;
const ESCAPE = 0x1b;
const SPACE = 0x20;
const ZERO = 0x30;
const NINE = 0x39;
const SEMICOLON = 0x3b;
const BRACKET = 0x5b;
const COLOUR_FINAL = 0x6d;
const DELETE = 0x7f;

/** So that the lines that are held back stay within a few megabytes. */
export const LONGEST_LINE_BYTES = 4096;

/** C1 controls, and what a terminal drops: a byte order mark, and bytes that are not UTF-8. */
const UNSAFE_CHARACTERS = /[\x80-\x9f\ufeff\ufffd]/;

/** Where the colour sequence that begins at `start` has its `m`, or -1 for any other sequence. */
function endOfColour(bytes: Uint8Array, start: number, end: number): number {
  if (bytes[start + 1] !== BRACKET) {
    return -1;
  }
  for (let index = start + 2; index < end; index++) {
    const byte = bytes[index] as number;
    if ((byte < ZERO || byte > NINE) && byte !== SEMICOLON) {
      return byte === COLOUR_FINAL ? index : -1;
    }
  }
  return -1;
}

function isReset(bytes: Uint8Array, start: number, final: number): boolean {
  return final === start + 2 || (final === start + 3 && bytes[start + 2] === ZERO);
}

/** `end` is at the line's carriage return. */
function isSimple(bytes: Buffer, start: number, end: number, columns: number): boolean {
  let sequenceBytes = 0;
  let isPenReset = true;
  let isAscii = true;

  for (let index = start; index < end; index++) {
    const byte = bytes[index] as number;
    if (byte >= SPACE && byte < DELETE) {
      continue;
    }
    if (byte > DELETE) {
      isAscii = false;
      continue;
    }
    const final = byte === ESCAPE ? endOfColour(bytes, index, end) : -1;
    if (final < 0) {
      return false;
    }
    isPenReset = isReset(bytes, index, final);
    sequenceBytes += final + 1 - index;
    index = final;
  }

  // A row that a line wraps onto is filled with the pen's background. No character is wider than its bytes.
  const mayWrapInColour = sequenceBytes > 0 && end - start - sequenceBytes > columns;
  const isSafe = isAscii || !UNSAFE_CHARACTERS.test(bytes.toString("utf8", start, end));
  return isPenReset && !mayWrapInColour && isSafe;
}

/**
 * A queue of lines that only print: text and colours, then CR LF, with the colours reset by the end. On a
 * blank row such a line changes nothing else in a terminal, and without its CR it is already history.
 */
export class SimpleLines {
  /** As the program wrote them. */
  private readonly text = new ByteWriter();
  /** Where each ends in `text`. */
  private ends: number[] = [];

  get count(): number {
    return this.ends.length;
  }

  get bytes(): Buffer {
    return this.text.view();
  }

  /** Takes the simple lines that `bytes` begins with, and gives their length. */
  take(bytes: Buffer, columns: number): number {
    const offset = this.text.length;
    let start = 0;
    for (let end = bytes.indexOf(NEWLINE); end > start; end = bytes.indexOf(NEWLINE, start)) {
      const isWhole = bytes[end - 1] === RETURN && end - start <= LONGEST_LINE_BYTES;
      if (!isWhole || !isSimple(bytes, start, end - 1, columns)) {
        break;
      }
      start = end + 1;
      this.ends.push(offset + start);
    }
    this.text.append(bytes.subarray(0, start));
    return start;
  }

  /** Removes the oldest lines, and gives them as history. Each piece overwrites the one before it. */
  *shift(count: number, pieceBytes: number): Generator<{ text: Uint8Array; lines: number }> {
    const { bytes } = this.text;
    let start = 0;
    let length = 0;
    let lines = 0;
    for (const end of this.ends.slice(0, count)) {
      bytes.copyWithin(length, start, end - 2);
      length += end - start - 1;
      bytes[length - 1] = NEWLINE;
      start = end;
      lines++;
      if (length >= pieceBytes || end === this.ends[count - 1]) {
        yield { text: bytes.subarray(0, length), lines };
        length = 0;
        lines = 0;
      }
    }

    bytes.copyWithin(0, start, this.text.length);
    this.text.length -= start;
    this.ends = this.ends.slice(count).map((end) => end - start);
  }
}
