/**
 * The private parts of xterm.js that the history uses. The public API tells of a trimmed row only once
 * it is gone, and scrolls by pixels that lag a frame behind the buffer. The version is pinned.
 */
import type { Terminal } from "@xterm/xterm";

export interface RowBuffer {
  readonly lines: {
    readonly length: number;
    readonly isFull: boolean;
    get(index: number): { isWrapped: boolean };
  };
  readonly ybase: number;
  readonly ydisp: number;
  readonly scrollTop: number;
  savedY: number;
}

interface Core {
  readonly _bufferService: {
    readonly buffers: { readonly normal: RowBuffer; readonly active: RowBuffer };
    isUserScrolling: boolean;
    scroll(eraseAttributes: unknown, isWrapped?: boolean): void;
    scrollLines(rows: number): void;
  };
  readonly _viewport?: { scrollToLine(row: number, atOnce: boolean): void };
  readonly coreService: { readonly decPrivateModes: { synchronizedOutput: boolean } };
}

export function coreOf(terminal: Terminal): Core {
  return (terminal as unknown as { _core: Core })._core;
}

/** Scrolls at once, to the nearest row that can be on top. */
export function setTopRow(terminal: Terminal, wanted: number): void {
  const { _bufferService: service, _viewport: viewport } = coreOf(terminal);
  const { active } = service.buffers;
  const row = Math.min(Math.max(wanted, 0), active.ybase);
  const distance = row - active.ydisp;
  if (distance !== 0) {
    service.scrollLines(distance);
    viewport?.scrollToLine(row, true);
    terminal.refresh(0, terminal.rows - 1);
  }
  service.isUserScrolling = row < active.ybase;
}

/** While held, the terminal goes on showing what it drew last, for at most a second. */
export function holdPicture(terminal: Terminal, isHeld: boolean): void {
  coreOf(terminal).coreService.decPrivateModes.synchronizedOutput = isHeld;
  terminal.refresh(0, terminal.rows - 1);
}
