import type { Terminal } from "@xterm/xterm";
import { Emitter } from "../../../../domain/events/Emitter.ts";
import { coreOf, type RowBuffer } from "./xtermInternals.ts";

const ERASE_SCROLLBACK = 3;

/** A row, as a distance in rows from the first row of a line. Any terminal that has the line can find it. */
export interface Place {
  readonly line: number;
  readonly offset: number;
}

/** How many lines end in the first `rows` rows. */
function countLineEnds({ lines }: RowBuffer, rows: number): number {
  let count = 0;
  for (let row = 1; row <= rows; row++) {
    count += row >= lines.length || !lines.get(row).isWrapped ? 1 : 0;
  }
  return count;
}

/**
 * Gives the rows of a terminal's active buffer the host's absolute line numbers, by counting what
 * leaves its top just as the mirror does. A full-screen program's rows come after the normal screen's.
 */
export class NumberedRows {
  readonly terminal: Terminal;
  /** The row at the top of the view is about to be trimmed. */
  readonly beforeViewTrimmed = new Emitter<void>();
  readonly beforeResize = new Emitter<void>();
  readonly afterResize = new Emitter<void>();
  /** How many times output has scrolled the terminal. */
  scrolls = 0;
  private normalFirstLine = 0;
  /** The row on which each line starts. Made when first asked for after a change. */
  private index: { readonly firstLine: number; readonly starts: ReadonlyArray<number> } | undefined;

  constructor(terminal: Terminal) {
    this.terminal = terminal;
    this.countScrolledRows();
    this.countResizedRows();

    terminal.parser.registerCsiHandler({ final: "J" }, ([extent]) => {
      if (extent === ERASE_SCROLLBACK && this.buffers.active === this.buffers.normal) {
        this.drop(this.buffers.normal.ybase);
      }
      return false;
    });
    terminal.parser.registerEscHandler({ final: "c" }, () => {
      this.drop(this.buffers.normal.lines.length - 1);
      return false;
    });
    terminal.onWriteParsed(() => {
      this.index = undefined;
    });
  }

  /** The buffer has been replaced by one that starts in this line. */
  restart(firstLine: number, isInsideLine = false): void {
    this.buffers.normal.lines.get(0).isWrapped = isInsideLine;
    this.normalFirstLine = firstLine;
    this.index = undefined;
  }

  /** The line that row 0 is in, of which earlier rows may be missing. */
  get firstLine(): number {
    return this.buffers.active === this.buffers.normal ? this.normalFirstLine : this.indexed().firstLine;
  }

  /** The first line that a program can still change. */
  get screenLine(): number {
    return this.normalFirstLine + countLineEnds(this.buffers.normal, this.buffers.normal.ybase);
  }

  get length(): number {
    return this.buffers.active.lines.length;
  }

  get topRow(): number {
    return this.buffers.active.ydisp;
  }

  get lastTopRow(): number {
    return this.buffers.active.ybase;
  }

  get startsInsideLine(): boolean {
    return this.buffers.active.lines.get(0).isWrapped;
  }

  /** Whether places within a line can be trusted here. */
  hasStartOf(line: number): boolean {
    return line > this.firstLine || (line === this.firstLine && !this.startsInsideLine);
  }

  /** The first row of a line. The line after the last starts after the last row. */
  rowOf(line: number): number | undefined {
    const { firstLine, starts } = this.indexed();
    return line - firstLine === starts.length ? this.length : starts[line - firstLine];
  }

  rowAt({ line, offset }: Place): number | undefined {
    const row = this.rowOf(line);
    return row === undefined ? undefined : row + offset;
  }

  /** For a row outside the buffer, it is measured from the nearest line inside. */
  placeAt(row: number): Place {
    const { firstLine, starts } = this.indexed();
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] as number) <= row) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return { line: firstLine + low, offset: row - (starts[low] as number) };
  }

  /** Like `placeAt`, but never measured from the first line, whose start may be missing. */
  firmPlaceAt(row: number): Place {
    const place = this.placeAt(row);
    const line = Math.max(place.line, this.firstLine + 1);
    return { line, offset: row - (this.rowOf(line) as number) };
  }

  private get buffers() {
    return coreOf(this.terminal)._bufferService.buffers;
  }

  private indexed() {
    if (this.index === undefined) {
      const { normal, active } = this.buffers;
      const starts = [0];
      for (let row = 1; row < active.lines.length; row++) {
        if (!active.lines.get(row).isWrapped) {
          starts.push(row);
        }
      }
      const above = active === normal ? 0 : countLineEnds(normal, normal.lines.length);
      this.index = { firstLine: this.normalFirstLine + above, starts };
    }
    return this.index;
  }

  private drop(rows: number): void {
    this.normalFirstLine += countLineEnds(this.buffers.normal, rows);
    this.index = undefined;
  }

  private countScrolledRows(): void {
    const service = coreOf(this.terminal)._bufferService;
    const scroll = service.scroll.bind(service);
    service.scroll = (eraseAttributes, isWrapped) => {
      const { normal, active } = service.buffers;
      if (active === normal && normal.scrollTop === 0 && normal.lines.isFull) {
        if (normal.ydisp === 0) {
          this.index = undefined;
          this.beforeViewTrimmed.emit();
        }
        this.drop(1);
      }
      this.scrolls++;
      this.index = undefined;
      scroll(eraseAttributes, isWrapped);
    };
  }

  /** Narrowing makes more rows, and xterm would drop the surplus unseen. So it first gets room for all. */
  private countResizedRows(): void {
    const { terminal } = this;
    const resize = terminal.resize.bind(terminal);
    terminal.resize = (columns, rows) => {
      if (columns === terminal.cols && rows === terminal.rows) {
        return;
      }
      this.index = undefined;
      this.beforeResize.emit();

      const { normal } = this.buffers;
      const scrollback = terminal.options.scrollback ?? 0;
      terminal.options.scrollback =
        normal.lines.length * Math.ceil(terminal.cols / (columns - 1)) + scrollback;
      resize(columns, rows);
      this.drop(normal.lines.length - rows - scrollback);
      terminal.options.scrollback = scrollback;
      this.afterResize.emit();
    };
  }
}
