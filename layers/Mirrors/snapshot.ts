/**
 * Describes a terminal as bytes, so that these bytes and the rest of the stream leave another
 * terminal exactly as the uninterrupted stream would. xterm's serialize addon cannot be used: it loses
 * the scroll region, the saved and hidden cursor, mouse encodings, links and a pending wrap.
 */
import type { Terminal } from "@xterm/headless";
import { ByteWriter } from "./ByteWriter.ts";
import { describeCharsets, designate } from "./charsets.ts";
import { Pen } from "./Pen.ts";
import { backgroundOf, type Canvas, END_CLUSTER, paintRows, printCell, printedWidth } from "./paintRows.ts";
import { BackgroundFlag, type Core, coreOf, type RowBuffer } from "./xtermInternals.ts";

/** CAN abandons any sequence that the viewer was in. A full reset leaves the other two modes alone. */
const RESET = "\x18\x1bc\x1b[20l\x1b[?25h";

const MOUSE_MODES = { none: 0, x10: 9, vt200: 1000, drag: 1002, any: 1003 } as const;
const MOUSE_ENCODINGS = { DEFAULT: 0, SGR: 1006, SGR_PIXELS: 1016 } as const;
const BLINKING_CURSOR_SHAPES = { block: 1, underline: 3, bar: 5 } as const;
const DEFAULT_TAB_WIDTH = 8;

export interface SnapshotParts {
  /** The first row of the normal buffer to include. */
  readonly firstRow: number;
  /** Sequences for the colours that the program has changed. */
  readonly colors: string;
  /** The start of a sequence or character that the stream has not finished yet. */
  readonly unfinished: Uint8Array;
}

export function writeSnapshot(terminal: Terminal, parts: SnapshotParts): Uint8Array {
  const core = coreOf(terminal);
  const { normal, alt, active } = core._bufferService.buffers;
  const writer = new ByteWriter();
  const pen = new Pen(writer, (id) => core._oscLinkService.getLinkData(id));
  const canvas: Canvas = { writer, pen, columns: terminal.cols };

  writer.text(`${RESET}${parts.colors}\x1b]2;${core._inputHandler._windowTitle}\x1b\\`);
  paintRows(normal, parts.firstRow, canvas);
  writeBufferState(normal, canvas);

  if (active === alt) {
    writer.ascii("\x1b[?47h\x1b[H");
    paintRows(alt, 0, canvas);
    writeBufferState(alt, canvas);
  }

  writer.ascii(describeModes(terminal, core));
  writeCursor(terminal, core, canvas);
  writer.append(parts.unfinished);
  return writer.view();
}

/** Tab stops, the saved cursor and the scroll region, which each of the two buffers has for itself. */
function writeBufferState(buffer: RowBuffer, canvas: Canvas): void {
  const { writer, pen, columns } = canvas;
  writer.ascii(describeTabStops(buffer, columns));

  const saved = buffer.savedCurAttrData;
  writer.ascii(moveTo(Math.max(buffer.savedY - buffer.ybase, 0), buffer.savedX));
  pen.set(saved.fg, saved.bg & ~BackgroundFlag.extended, undefined);
  writer.ascii(`${designate(0, buffer.savedCharset)}\x1b7${designate(0, undefined)}`);
  pen.reset();

  writer.ascii(`\x1b[${buffer.scrollTop + 1};${buffer.scrollBottom + 1}r`);
}

function describeTabStops(buffer: RowBuffer, columns: number): string {
  let isDefault = true;
  let sequences = "\x1b[3g";
  for (let column = 1; column < columns; column++) {
    const isStop = buffer.tabs[column] === true;
    isDefault &&= isStop === (column % DEFAULT_TAB_WIDTH === 0);
    sequences += isStop ? `\x1b[${column + 1}G\x1bH` : "";
  }
  return isDefault ? "" : sequences;
}

function describeModes(terminal: Terminal, core: Core): string {
  const { modes } = terminal;
  const privateModes = [
    modes.applicationCursorKeysMode && 1,
    modes.originMode && 6,
    modes.reverseWraparoundMode && 45,
    modes.applicationKeypadMode && 66,
    modes.sendFocusMode && 1004,
    modes.bracketedPasteMode && 2004,
    modes.synchronizedOutputMode && 2026,
    MOUSE_MODES[modes.mouseTrackingMode],
    MOUSE_ENCODINGS[core.coreMouseService.activeEncoding],
  ];

  const sequences = privateModes.filter(Boolean).map((mode) => `\x1b[?${mode}h`);
  if (!modes.wraparoundMode) {
    sequences.push("\x1b[?7l");
  }
  if (core.coreService.isCursorHidden) {
    sequences.push("\x1b[?25l");
  }
  if (terminal.options.convertEol) {
    sequences.push("\x1b[20h");
  }

  const { cursorStyle, cursorBlink } = core.coreService.decPrivateModes;
  if (cursorStyle !== undefined) {
    sequences.push(`\x1b[${BLINKING_CURSOR_SHAPES[cursorStyle] + (cursorBlink ? 0 : 1)} q`);
  }
  return sequences.join("");
}

/**
 * No sequence can put the cursor past the last column, or leave a character open to a combining
 * mark. Both come only from printing, so in those cases the cell before the cursor is printed again.
 */
function writeCursor(terminal: Terminal, core: Core, canvas: Canvas): void {
  const { writer, pen, columns } = canvas;
  const buffer = core._bufferService.buffers.active;
  const row = buffer.lines.get(buffer.ybase + buffer.y);
  const screenRow = buffer.y - (terminal.modes.originMode ? buffer.scrollTop : 0);
  const printingModes = describeCharsets(core) + (terminal.modes.insertMode ? "\x1b[4h" : "");

  const isAfterWideCell = buffer.x >= 2 && printedWidth(row, buffer.x - 2, columns) === 2;
  const previous = buffer.x - (isAfterWideCell ? 2 : 1);
  const hasPrevious = previous >= 0 && printedWidth(row, previous, columns) > 0;

  if (hasPrevious && core._inputHandler._parser.precedingJoinState !== 0) {
    const makeRoom = terminal.modes.insertMode ? `\x1b[${buffer.x - previous}P` : "";
    writer.ascii(printingModes + moveTo(screenRow, previous) + makeRoom);
    printCell(row, previous, canvas);
  } else if (buffer.x >= columns) {
    writer.ascii(moveTo(screenRow, previous));
    if (hasPrevious) {
      printCell(row, previous, canvas);
    } else {
      pen.set(0, backgroundOf(row, previous), undefined);
      writer.ascii(" ");
    }
    writer.byte(END_CLUSTER);
    writer.ascii(printingModes);
  } else {
    writer.ascii(printingModes + moveTo(screenRow, buffer.x));
  }

  const current = core._inputHandler._curAttrData;
  pen.set(current.fg, current.bg, current.bg & BackgroundFlag.extended ? current.extended : undefined);
}

function moveTo(row: number, column: number): string {
  return `\x1b[${Math.max(row, 0) + 1};${column + 1}H`;
}
