import type { IDisposable, Terminal } from "@xterm/headless";
import {
  joinCommand,
  rejoinFullRows,
  withoutLikelyPrompt,
  withoutRightPrompt,
} from "../../src/domain/blocks/commandText.ts";
import type { BlockEvent, BlockHint, OutputEnd } from "../../src/domain/blocks/events.ts";
import { limits } from "../../src/domain/limits.ts";
import { hasRedAbove, isAtStartOfWrappedRow, LinesToCursor } from "./aroundCursor.ts";
import type { Scrollback } from "./Scrollback.ts";
import type { ShellMark } from "./SignalReader.ts";

/** Three make a block, so more than this from one batch would only push each other out. */
const MOST_EVENTS = 4 * limits.blocks;

/** A blank line and the command after it. More come only while the shell is not reading. */
const MOST_AWAITED_ENTERS = 2;

const ERASE_BELOW = 0;
const ERASE_SCREEN = 2;

/** What zsh and fish print after output that has no line feed, before spaces that wrap to the next row. */
const MISSING_NEWLINE_SIGNS = "%#⏎¶";

interface Prompt {
  line: number;
  /** Where the typing starts, and how many lines of the prompt are above that. */
  input?: { readonly line: number; readonly start: number; readonly linesAbove: number };
}

/** Finds where commands and their output begin and end, while the screen is as it was at that moment. */
export class BlockReader {
  private readonly terminal: Terminal;
  private readonly scrollback: Scrollback;
  private readonly linesToCursor: LinesToCursor;
  private events: BlockEvent[] = [];
  private hasMarks = false;
  private prompt: Prompt | undefined;
  private guessedOutputLine: number | undefined;
  /** Those whose line feed has not come yet. */
  private enters: BlockHint[] = [];
  private awaitedLineFeed: IDisposable | undefined;
  /** Only the first wipe after an event can reach a block, and some programs wipe for every frame. */
  private isWipeNews = false;
  private oldestLine = 0;

  constructor(terminal: Terminal, scrollback: Scrollback) {
    this.terminal = terminal;
    this.scrollback = scrollback;
    this.linesToCursor = new LinesToCursor(terminal);

    terminal.parser.registerCsiHandler({ final: "J" }, ([extent]) => {
      if (this.isWipeNews && this.isNormalScreen()) {
        const { cursorX, cursorY } = terminal.buffer.active;
        if (extent === ERASE_SCREEN || (extent === ERASE_BELOW && cursorX === 0 && cursorY === 0)) {
          this.noteWipe();
        }
      }
      return false;
    });
    terminal.parser.registerEscHandler({ final: "c" }, () => {
      this.noteWipe();
      return false;
    });
  }

  /** Called before the output is parsed. */
  expect(outputBytes: number): void {
    this.linesToCursor.earn(outputBytes);
  }

  take(): ReadonlyArray<BlockEvent> {
    const taken = this.events;
    this.events = [];
    if (this.scrollback.oldestLine !== this.oldestLine) {
      this.oldestLine = this.scrollback.oldestLine;
      taken.push({ kind: "trimmed", line: this.oldestLine });
    }
    return taken;
  }

  readMark({ mark, line, exitCode }: ShellMark): void {
    if (!this.isNormalScreen()) {
      return;
    }
    this.hasMarks = true;
    this.stopGuessing();

    switch (mark) {
      case "prompt":
        // The shell is about to erase this row, which makes it a line of its own.
        this.prompt = { line: isAtStartOfWrappedRow(this.terminal) ? line + 1 : line };
        this.add({ kind: "prompt", line: this.prompt.line });
        break;
      case "input":
        this.noteInput(line);
        break;
      case "output":
        this.start(line);
        break;
      case "finished":
        this.add({ kind: "finished", end: this.outputEnd(line), exitCode, hasRed: false });
        break;
    }
  }

  readHint(hint: BlockHint): void {
    if (hint === "programChanged") {
      this.endGuess(this.scrollback.cursorLine());
      this.stopGuessing();
      this.hasMarks = false;
      return;
    }
    if (this.hasMarks || !this.isNormalScreen()) {
      return;
    }

    if (hint !== "shellWaits" || this.terminal.buffer.active.cursorX > 0) {
      this.endGuess(this.scrollback.cursorLine());
    }
    if (hint !== "shellWaits") {
      this.enters = [...this.enters, hint].slice(-MOST_AWAITED_ENTERS);
      // A script's Enter comes before the echo of its text, so the line is read once it has been left.
      this.awaitedLineFeed ??= this.terminal.onLineFeed(() => this.startGuess());
    }
  }

  get awaitsLineFeed(): boolean {
    return this.awaitedLineFeed !== undefined;
  }

  /** A shell draws its prompt again, with this mark alone, after a list of completions or a resize. */
  private noteInput(line: number): void {
    if (this.prompt === undefined) {
      return;
    }
    const linesAbove = this.prompt.input?.linesAbove ?? Math.max(line - this.prompt.line, 0);
    const start = this.linesToCursor.read(1)[0]?.length ?? 0;
    this.prompt.input = { line, start, linesAbove };
  }

  private start(cursorLine: number): void {
    // Several lines that were pasted at one prompt each give this mark, and make one block.
    const { prompt } = this;
    this.prompt = undefined;
    if (prompt === undefined) {
      return;
    }

    const outputLine = this.terminal.buffer.active.cursorX > 0 ? cursorLine + 1 : cursorLine;
    const lastTyped = Math.max(outputLine - 1, 0);
    const inputLine = Math.min(prompt.input?.line ?? lastTyped, lastTyped);
    const lines = this.linesToCursor.read(cursorLine - inputLine + 1);
    const [whole = "", ...rest] = rejoinFullRows(lines, this.terminal.cols);
    const left = withoutRightPrompt(whole, this.terminal.cols);
    const first = prompt.input === undefined ? withoutLikelyPrompt(left) : left.slice(prompt.input.start);

    const top = prompt.input === undefined ? prompt.line : inputLine - prompt.input.linesAbove;
    const line = Math.min(Math.max(top, prompt.line), inputLine);
    this.add({ kind: "started", line, outputLine, command: joinCommand([first, ...rest]), guessed: false });
  }

  private outputEnd(line: number): OutputEnd {
    const text = this.linesToCursor.read(1)[0] ?? "";
    if (!isAtStartOfWrappedRow(this.terminal)) {
      return { line, length: text.length };
    }
    const trimmed = text.trimEnd();
    const hasSign = trimmed !== "" && MISSING_NEWLINE_SIGNS.includes(trimmed.slice(-1));
    return { line, length: trimmed.length - (hasSign ? 1 : 0) };
  }

  private startGuess(): void {
    const isCommand = this.enters.shift() === "commandEntered";
    if (this.enters.length === 0 || isCommand) {
      this.stopGuessing();
    }

    const outputLine = this.scrollback.cursorLine();
    const typed = withoutRightPrompt(this.linesToCursor.read(2)[0] ?? "", this.terminal.cols);
    const command = joinCommand([withoutLikelyPrompt(typed)]);
    if (isCommand && command !== "" && this.isNormalScreen()) {
      this.guessedOutputLine = outputLine;
      this.add({ kind: "started", line: outputLine - 1, outputLine, command, guessed: true });
    }
  }

  private endGuess(line: number): void {
    if (this.guessedOutputLine !== undefined) {
      const hasRed = hasRedAbove(this.terminal, line - this.guessedOutputLine);
      this.guessedOutputLine = undefined;
      this.add({ kind: "finished", end: { line, length: 0 }, exitCode: null, hasRed });
    }
  }

  private stopGuessing(): void {
    this.awaitedLineFeed?.dispose();
    this.awaitedLineFeed = undefined;
    this.enters = [];
    this.guessedOutputLine = undefined;
  }

  private noteWipe(): void {
    const line = this.scrollback.wipedScreenLine();
    if (this.prompt !== undefined) {
      this.prompt.line = Math.min(this.prompt.line, line);
    }
    if (this.guessedOutputLine !== undefined) {
      this.guessedOutputLine = Math.min(this.guessedOutputLine, line);
    }
    this.add({ kind: "erased", line });
  }

  private isNormalScreen(): boolean {
    return this.terminal.buffer.active.type === "normal";
  }

  private add(event: BlockEvent): void {
    if (this.events.length >= 2 * MOST_EVENTS) {
      this.events = this.events.slice(-MOST_EVENTS);
    }
    this.events.push(event);
    this.isWipeNews = event.kind !== "erased";
  }
}
