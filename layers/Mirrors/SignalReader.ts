import { hostname } from "node:os";
import type { Terminal } from "@xterm/headless";
import {
  parseFolderReport,
  parseOsc9,
  parseOsc777,
  parseShellMark,
} from "../../src/domain/terminal/oscPayloads.ts";
import type { TerminalSignal } from "../../src/domain/terminal/signals.ts";

export type ShellMark = Extract<TerminalSignal, { kind: "shellMark" }>;

/** More than this from one batch is a flood of them, and only the latest are kept. */
const MOST_SIGNALS = 256;
const LONGEST_PAYLOAD = 8192;

/** Collects what a program tells its terminal. A viewer may skip any of it, so only the host reads it. */
export class SignalReader {
  private signals: TerminalSignal[] = [];

  constructor(terminal: Terminal, cursorLine: () => number, onShellMark: (mark: ShellMark) => void) {
    terminal.onTitleChange((title) => this.add({ kind: "title", title: title.slice(0, LONGEST_PAYLOAD) }));
    terminal.onBell(() => {
      if (this.signals.at(-1)?.kind !== "bell") {
        this.add({ kind: "bell" });
      }
    });

    this.read(terminal, 7, (payload) => parseFolderReport(payload, hostname()));
    this.read(terminal, 9, parseOsc9);
    this.read(terminal, 133, (payload) => {
      const mark = parseShellMark(payload, cursorLine());
      if (mark?.kind === "shellMark") {
        onShellMark(mark);
      }
      return mark;
    });
    this.read(terminal, 777, parseOsc777);
    this.read(terminal, 7501, (report) => (report === "?" ? undefined : { kind: "programStatus", report }));
  }

  take(): ReadonlyArray<TerminalSignal> {
    const taken = this.signals.slice(-MOST_SIGNALS);
    this.signals = [];
    return taken;
  }

  private read(
    terminal: Terminal,
    code: number,
    parse: (payload: string) => TerminalSignal | undefined,
  ): void {
    terminal.parser.registerOscHandler(code, (payload) => {
      const signal = parse(payload.slice(0, LONGEST_PAYLOAD));
      if (signal !== undefined) {
        this.add(signal);
      }
      return false;
    });
  }

  private add(signal: TerminalSignal): void {
    if (this.signals.length >= 2 * MOST_SIGNALS) {
      this.signals = this.signals.slice(-MOST_SIGNALS);
    }
    this.signals.push(signal);
  }
}
