/**
 * Most lines of a flood leave the mirror before anyone has looked at it. So simple lines are held back,
 * those that are followed by enough to fill the mirror go straight to the history, and the rest are parsed
 * when the mirror is next read. A property test holds the outcome to that of parsing every byte.
 */
import type { Terminal } from "@xterm/headless";
import type { Scrollback } from "./Scrollback.ts";
import { LONGEST_LINE_BYTES, SimpleLines } from "./SimpleLines.ts";
import { CELL_WORDS, Content, type Core, coreOf, type Row } from "./xtermInternals.ts";

const NEWLINE = 0x0a;
const NOTHING: Buffer = Buffer.alloc(0);
const BLANK_CELL = 1 << Content.widthShift;

/** A smaller batch is no flood: a pty gives 4 kB at a time, and batches grow only while the mirror is busy. */
export const FLOOD_BYTES = 8 * 1024;

function isBlank({ _data: cells, length, isWrapped }: Row): boolean {
  const words = cells.subarray(0, length * CELL_WORDS);
  return !isWrapped && words.every((word, index) => word === (index % CELL_WORDS === 0 ? BLANK_CELL : 0));
}

export interface PlainPath {
  parse(bytes: Uint8Array): void;
  /** Something listens for the next line feed. */
  needsEveryLine(): boolean;
}

export class FloodBypass {
  private readonly terminal: Terminal;
  private readonly core: Core;
  private readonly scrollback: Scrollback;
  private readonly plain: PlainPath;
  private held: SimpleLines | undefined;
  /** The start of the line after those that are held. */
  private unended = NOTHING;

  constructor(terminal: Terminal, scrollback: Scrollback, plain: PlainPath) {
    this.terminal = terminal;
    this.core = coreOf(terminal);
    this.scrollback = scrollback;
    this.plain = plain;
  }

  write(batch: Uint8Array): void {
    let bytes = Buffer.from(batch.buffer, batch.byteOffset, batch.length);
    if (this.held === undefined && bytes.length >= FLOOD_BYTES) {
      const lineStart = bytes.indexOf(NEWLINE) + 1;
      this.plain.parse(bytes.subarray(0, lineStart));
      bytes = bytes.subarray(lineStart);
      this.held = lineStart > 0 && this.isAtFreshLine() ? new SimpleLines() : undefined;
    }
    if (this.held === undefined) {
      this.plain.parse(bytes);
      return;
    }

    const waiting = this.unended.length === 0 ? bytes : Buffer.concat([this.unended, bytes]);
    this.unended = waiting.subarray(this.held.take(waiting, this.terminal.cols));
    if (this.unended.length > LONGEST_LINE_BYTES || !mayBecomeSimple(this.unended)) {
      this.release();
    } else {
      this.unended = Buffer.from(this.unended);
      this.spill(this.held, 2);
    }
  }

  /** Brings the terminal up to date. Whatever reads or changes it calls this first. */
  release(): void {
    const { held, unended } = this;
    if (held !== undefined) {
      this.spill(held, 1);
      this.held = undefined;
      this.unended = NOTHING;
      this.plain.parse(held.bytes);
      this.plain.parse(unended);
    }
  }

  /** Leaves enough lines to push out every row that the mirror has now. */
  private spill(held: SimpleLines, timesOver: number): void {
    const needed = this.core._bufferService.buffers.normal.lines.length - 1;
    if (held.count > needed * timesOver) {
      this.scrollback.passBy(held, held.count - needed);
    }
  }

  /** At the start of a blank last row of a full mirror, with no mode that changes how a line prints. */
  private isAtFreshLine(): boolean {
    const { normal, active } = this.core._bufferService.buffers;
    const { _parser, _curAttrData } = this.core._inputHandler;
    const lastRow = this.terminal.rows - 1;
    return (
      active === normal &&
      normal.lines.isFull &&
      normal.x === 0 &&
      normal.y === lastRow &&
      normal.scrollTop === 0 &&
      normal.scrollBottom === lastRow &&
      _parser.currentState === 0 &&
      _curAttrData.fg === 0 &&
      _curAttrData.bg === 0 &&
      !this.core._charsetService.charset &&
      this.terminal.modes.wraparoundMode &&
      !this.plain.needsEveryLine() &&
      isBlank(normal.lines.get(normal.ybase + lastRow))
    );
  }
}

/** Whole colours, the beginning of one, and a CR whose LF has yet to come. */
const HARMLESS = /\x1b\[[\d;]*m|\x1b(\[[\d;]*)?$|\r$/g;

/** Any other control may be a bell, or a query whose program waits for the answer before it ends the line. */
function mayBecomeSimple(unended: Buffer): boolean {
  return !/[\x00-\x1f\xc2]/.test(unended.toString("latin1").replace(HARMLESS, ""));
}
