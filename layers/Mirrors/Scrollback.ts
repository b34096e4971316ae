import type { Terminal } from "@xterm/headless";
import { type HistorySource, withoutColors } from "../../src/domain/history/format.ts";
import type { Size } from "../../src/domain/terminal/screen.ts";
import { ByteWriter } from "./ByteWriter.ts";
import type { HistoryFiles } from "./HistoryFiles.ts";
import { Pen } from "./Pen.ts";
import { endsLine, plainLines, usedRows, writeRowText } from "./rowText.ts";
import type { SimpleLines } from "./SimpleLines.ts";
import { type Core, coreOf, type RowBuffer } from "./xtermInternals.ts";

/** Rows above the screen that stay in memory, at about 2.4 kB each. */
export const MIRROR_ROWS = 1000;

const FLUSH_BYTES = 64 * 1024;
const NEWLINE = 0x0a;
const ERASE_SCROLLBACK = 3;

/**
 * Moves rows to the history as they leave the mirror, and numbers lines absolutely. A line is what
 * the program printed, however many rows it wraps onto, so a resize changes no line's number.
 */
export class Scrollback {
  /** The number of the line that the mirror's top row belongs to. */
  private firstLine = 0;
  private unflushedFirstLine = 0;
  /** Rows at the top that are in the history already, because later lines have passed them by. */
  private staleRows = 0;
  private readonly unflushed = new ByteWriter();
  private readonly pen: Pen;
  private readonly terminal: Terminal;
  private readonly core: Core;
  private readonly files: HistoryFiles | undefined;

  constructor(terminal: Terminal, files: HistoryFiles | undefined) {
    this.terminal = terminal;
    this.core = coreOf(terminal);
    this.files = files;
    this.pen = this.penFor(this.unflushed);

    // xterm reuses the top row as it scrolls, and tells listeners only once it has been blanked.
    const service = this.core._bufferService;
    const scroll = service.scroll.bind(service);
    service.scroll = (eraseAttributes, isWrapped) => {
      const { normal, active } = service.buffers;
      if (active === normal && normal.scrollTop === 0 && normal.lines.isFull) {
        this.retireTop();
      }
      scroll(eraseAttributes, isWrapped);
    };

    terminal.parser.registerCsiHandler({ final: "J" }, ([extent]) => {
      if (extent === ERASE_SCROLLBACK && service.buffers.active === this.normal) {
        this.forget(this.normal.ybase);
      }
      return false;
    });
    terminal.parser.registerEscHandler({ final: "c" }, () => {
      this.forget(this.normal.lines.length - 1);
      return false;
    });
  }

  private get normal(): RowBuffer {
    return this.core._bufferService.buffers.normal;
  }

  /** The absolute number of the line at a row of the normal buffer. */
  lineAt(row: number): number {
    const { normal } = this;
    let line = this.firstLine;
    for (let index = 0; index < row; index++) {
      line += endsLine(normal, index) ? 1 : 0;
    }
    return line;
  }

  cursorLine(): number {
    return this.lineAt(this.normal.ybase + this.normal.y);
  }

  /** The line that the top of the screen will be in once it is wiped, which cuts a wrapped line in two. */
  wipedScreenLine(): number {
    const { ybase, lines } = this.normal;
    return this.lineAt(ybase) + (ybase > 0 && lines.get(ybase).isWrapped ? 1 : 0);
  }

  get oldestLine(): number {
    const keepsHistory = this.files !== undefined && this.files.maxBytes > 0;
    return keepsHistory ? (this.files.oldestLine ?? this.unflushedFirstLine) : this.firstLine;
  }

  source(): HistorySource {
    this.flush();
    const { alt, active } = this.core._bufferService.buffers;
    const buffers = active === alt ? [this.normal, alt] : [this.normal];
    const text = buffers.map((buffer) => this.textOf(buffer, buffer.lines.length).toString()).join("");
    return {
      segments: this.files?.list() ?? [],
      recent: { firstLine: this.firstLine, text: text.slice(0, -1) },
    };
  }

  /** Narrowing makes more rows, and xterm would drop the surplus unseen. So it first gets room for all. */
  resize(size: Size): void {
    const { terminal, normal } = this;
    const growth = Math.ceil(terminal.cols / (size.columns - 1));
    terminal.options.scrollback = normal.lines.length * growth + MIRROR_ROWS;
    terminal.resize(size.columns, size.rows);

    const surplus = normal.lines.length - size.rows - MIRROR_ROWS;
    for (let index = 0; index < surplus; index++) {
      this.retire(normal, index);
    }
    terminal.options.scrollback = MIRROR_ROWS;
  }

  /**
   * Moves the oldest of some lines to the history without their entering the mirror. Its rows go first, but
   * for the last, so the mirror is wrong until as many lines have been printed as it has such rows.
   */
  passBy(lines: SimpleLines, count: number): void {
    const { normal } = this;
    for (; this.staleRows < normal.lines.length - 1; this.staleRows++) {
      this.retire(normal, this.staleRows);
    }
    this.flush();

    for (const piece of lines.shift(count, FLUSH_BYTES)) {
      this.onDisk((files) => files.append(piece.text, this.firstLine));
      this.firstLine += piece.lines;
    }
    this.unflushedFirstLine = this.firstLine;
  }

  /** A full-screen program's screen counts as the newest lines. */
  lastLines(count: number): string[] {
    const { alt, active } = this.core._bufferService.buffers;
    const inMirror = plainLines(this.normal, this.terminal.cols);
    const onAlternate = active === alt ? plainLines(alt, this.terminal.cols) : [];
    const recent = [...inMirror, ...onAlternate];

    // One line more than asked for, since the oldest one at hand may be only the end of a line.
    const older = recent.length > count ? "" : this.readOlder(count - recent.length + 1);
    const text = recent.length === 0 ? older.trimEnd() : older + recent.join("\n");
    const lines = text === "" ? [] : text.split("\n");
    return lines.slice(-count).map((line) => line.trimEnd());
  }

  /** Brings the files up to date, so that they hold every line if the host ends now. */
  save(): void {
    this.flush();
    const text = this.textOf(this.normal, usedRows(this.normal));
    this.onDisk((files) => files.saveRecent(text, this.firstLine));
  }

  /** Continues an earlier host's history. Gives, as plain text, the lines that were in its mirror. */
  resume(): string[] {
    const [newest] = this.files?.newestFirst() ?? [];
    const nextLine = newest === undefined ? undefined : newest.firstLine + countLines(newest.text);
    const recent = this.files?.readRecent();
    this.firstLine = nextLine ?? recent?.firstLine ?? 0;
    this.unflushedFirstLine = this.firstLine;
    if (recent === undefined || recent.text === "") {
      return [];
    }

    // After a crash, the segments may have gone on past the start of this copy.
    const lines = withoutColors(recent.text).trimEnd().split("\n");
    return lines.slice(Math.max(this.firstLine - recent.firstLine, 0));
  }

  private textOf(buffer: RowBuffer, rows: number): Buffer {
    const writer = new ByteWriter();
    const pen = this.penFor(writer);
    for (let index = 0; index < rows; index++) {
      writeRowText(buffer.lines.get(index), writer, pen);
      if (endsLine(buffer, index)) {
        writer.byte(NEWLINE);
      }
    }
    return writer.view();
  }

  private retireTop(): void {
    if (this.staleRows > 0) {
      this.staleRows--;
    } else {
      this.retire(this.normal, 0);
    }
  }

  private retire(buffer: RowBuffer, index: number): void {
    writeRowText(buffer.lines.get(index), this.unflushed, this.pen);
    if (endsLine(buffer, index)) {
      this.unflushed.byte(NEWLINE);
      this.firstLine++;
    }
    if (this.unflushed.length >= FLUSH_BYTES) {
      this.flush();
    }
  }

  /** `clear` means the history too. The numbers of the lines that go are never used again. */
  private forget(rows: number): void {
    this.firstLine = this.lineAt(rows);
    this.unflushed.length = 0;
    this.unflushedFirstLine = this.firstLine;
    this.onDisk((files) => files.clear());
  }

  private flush(): void {
    if (this.unflushed.length > 0) {
      this.onDisk((files) => files.append(this.unflushed.view(), this.unflushedFirstLine));
    }
    this.unflushed.length = 0;
    this.unflushedFirstLine = this.firstLine;
  }

  private readOlder(lineCount: number): string {
    this.flush();
    let text = "";
    let found = 0;
    for (const segment of this.files?.newestFirst() ?? []) {
      text = withoutColors(segment.text) + text;
      found += countLines(segment.text);
      if (found >= lineCount) {
        break;
      }
    }
    return text;
  }

  /** A full or failing disk costs history, and never the terminal. */
  private onDisk(change: (files: HistoryFiles) => void): void {
    try {
      if (this.files !== undefined) {
        change(this.files);
      }
    } catch {
      // The next flush tries again.
    }
  }

  private penFor(writer: ByteWriter): Pen {
    return new Pen(writer, (id) => this.core._oscLinkService.getLinkData(id));
  }
}

function countLines(text: string): number {
  return text.split("\n").length - 1;
}
