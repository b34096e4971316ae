import type { Terminal } from "@xterm/headless";
import type { MirrorOptions, Parsed, Snapshot } from "../../services/Mirrors.ts";
import type { BlockEvent, BlockHint } from "../../src/domain/blocks/events.ts";
import type { HistorySource } from "../../src/domain/history/format.ts";
import type { Screen, ScreenDetail, Size } from "../../src/domain/terminal/screen.ts";
import { WholeCharacters } from "../../src/domain/terminal/WholeCharacters.ts";
import type { Theme } from "../../src/domain/theme/theme.ts";
import { BlockReader } from "./BlockReader.ts";
import { createTerminal } from "./createTerminal.ts";
import { FloodBypass } from "./FloodBypass.ts";
import { HistoryFiles, holdsNewerHistory } from "./HistoryFiles.ts";
import { printAsciiFast } from "./printAsciiFast.ts";
import { Responder } from "./Responder.ts";
import { readScreen } from "./readScreen.ts";
import { MIRROR_ROWS, Scrollback } from "./Scrollback.ts";
import { SignalReader } from "./SignalReader.ts";
import { writeSnapshot } from "./snapshot.ts";
import { findUnfinished, NOTHING_UNFINISHED } from "./unfinished.ts";
import { type Core, coreOf } from "./xtermInternals.ts";

/** One mirror, synchronous. The layers decide which thread it runs on. */
export class MirroredTerminal {
  readonly terminal: Terminal;
  private readonly core: Core;
  private readonly files: HistoryFiles | undefined;
  private readonly scrollback: Scrollback;
  private readonly responder: Responder;
  private readonly signals: SignalReader;
  private readonly blocks: BlockReader;
  private readonly bypass: FloodBypass;
  private readonly characters = new WholeCharacters();
  private unfinished = NOTHING_UNFINISHED;

  constructor({ size, theme, history }: MirrorOptions) {
    this.terminal = createTerminal(size, MIRROR_ROWS);
    this.core = coreOf(this.terminal);
    printAsciiFast(this.core);
    const keepsHistory = history !== undefined && !holdsNewerHistory(history.folder);
    this.files = keepsHistory ? new HistoryFiles(history.folder, history.maxBytes) : undefined;
    this.scrollback = new Scrollback(this.terminal, this.files);
    this.responder = new Responder(this.terminal, theme);
    this.blocks = new BlockReader(this.terminal, this.scrollback);
    this.signals = new SignalReader(
      this.terminal,
      () => this.scrollback.cursorLine(),
      (mark) => this.blocks.readMark(mark),
    );
    this.bypass = new FloodBypass(this.terminal, this.scrollback, {
      parse: (bytes) => this.parseAll(bytes),
      needsEveryLine: () => this.blocks.awaitsLineFeed,
    });
    this.showEarlierOutput(this.scrollback.resume());
  }

  write(bytes: Uint8Array): Parsed {
    const start = performance.now();
    this.blocks.expect(bytes.length);
    this.bypass.write(bytes);
    return {
      signals: this.signals.take(),
      blocks: this.blocks.take(),
      replies: this.responder.takeReplies(),
      milliseconds: performance.now() - start,
    };
  }

  resize(size: Size): void {
    this.bypass.release();
    this.scrollback.resize(size);
  }

  configure(options: { readonly theme: Theme; readonly historyBytes: number }): string {
    if (this.files !== undefined) {
      this.files.maxBytes = options.historyBytes;
    }
    this.responder.setTheme(options.theme);
    return this.responder.takeReplies();
  }

  screen(detail?: ScreenDetail): Screen {
    this.bypass.release();
    return readScreen(this.terminal, detail);
  }

  snapshot(extent: "screen" | "scrollback"): Snapshot {
    this.bypass.release();
    const firstRow = extent === "screen" ? this.core._bufferService.buffers.normal.ybase : 0;
    const colors = this.responder.describeColors();
    const unfinished = Buffer.concat([this.unfinished, this.characters.held]);
    return {
      bytes: writeSnapshot(this.terminal, { firstRow, colors, unfinished }),
      size: { columns: this.terminal.cols, rows: this.terminal.rows },
      firstLine: this.scrollback.lineAt(firstRow),
      startsInsideLine: this.core._bufferService.buffers.normal.lines.get(firstRow).isWrapped,
    };
  }

  lastLines(count: number): ReadonlyArray<string> {
    this.bypass.release();
    return this.scrollback.lastLines(count);
  }

  historySource(): HistorySource {
    this.bypass.release();
    return this.scrollback.source();
  }

  hint(hint: BlockHint): ReadonlyArray<BlockEvent> {
    this.bypass.release();
    this.blocks.readHint(hint);
    return this.blocks.take();
  }

  save(): void {
    this.bypass.release();
    this.scrollback.save();
  }

  close(): void {
    this.save();
    this.terminal.dispose();
  }

  private parseAll(bytes: Uint8Array): void {
    for (const piece of this.characters.pieces(bytes)) {
      this.parse(piece);
      this.unfinished = findUnfinished(this.core, this.unfinished, piece);
    }
  }

  /** xterm throws on a few odd sequences. That costs the rest of one piece, not the pane. */
  private parse(piece: Uint8Array): void {
    try {
      this.core._inputHandler.parse(piece);
    } catch {
      this.core._inputHandler._parser.reset();
    }
  }

  /** Faint, and above a rule, so that nobody takes it for the output of a program that is running. */
  private showEarlierOutput(lines: ReadonlyArray<string>): void {
    if (lines.length === 0) {
      return;
    }
    const text = [...lines, "──── Output above is from an earlier session ────", ""].join("\r\n");
    for (const piece of this.characters.pieces(Buffer.from(`\x1b[2m${text}\x1b[0m`))) {
      this.parse(piece);
    }
  }
}
