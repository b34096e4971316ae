import * as Effect from "effect/Effect";
import type { Pane } from "../../services/Panes.ts";
import { asTypedWith, type InputModes } from "../../src/domain/pane/broadcast.ts";
import { clearSequence, ERASE_HISTORY } from "../../src/domain/pane/clear.ts";
import { type Quoting, quotingOf } from "../../src/domain/pane/quotePath.ts";
import type { StatusSignal } from "../../src/domain/status/signals.ts";

/** What is reading a pane's input: where its prompt is, and how it wants keys and paths written. */
export class PanePrompt {
  private readonly pane: Pane;
  private modes: InputModes = { bracketedPaste: false, applicationCursorKeys: false };
  /** The absolute line on which the prompt starts, while a shell that reports it is waiting there. */
  private line: number | null = null;
  private foregroundJob = "";

  constructor(pane: Pane) {
    this.pane = pane;
    pane.onSignal((signal) => this.take(signal));
  }

  /** That of a shell started from the pane's own, if there is one. `program` is the pane's own. */
  quoting(program: string): Quoting {
    const isWindows = process.platform === "win32";
    // On Windows, agents take double quotes off a path whichever shell started them.
    const shell = isWindows && this.pane.tracker().agent !== null ? undefined : quotingOf(program);
    return quotingOf(this.foregroundJob) ?? shell ?? (isWindows ? "cmd" : "posix");
  }

  /** Types what was typed into another pane. Latin-1 keeps a character that is cut between two pieces. */
  echo(bytes: Uint8Array): void {
    const input = asTypedWith(this.modes, Buffer.from(bytes).toString("latin1"));
    this.pane.type(Buffer.from(input, "latin1"));
  }

  get clear(): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      const { firstLine } = yield* this.pane.snapshot("screen");
      const screen = yield* this.pane.screen();
      const promptLine = this.line === null ? null : this.line - firstLine;
      // An agent redraws rows above the cursor, so its screen must stay as it left it.
      this.pane.print(this.pane.tracker().agent === null ? clearSequence(screen, promptLine) : ERASE_HISTORY);
    });
  }

  private take(signal: StatusSignal): void {
    if (signal.kind === "screen") {
      const { bracketedPaste, applicationCursorKeys } = signal.screen;
      this.modes = { bracketedPaste, applicationCursorKeys };
    } else if (signal.kind === "foreground") {
      this.foregroundJob = signal.argv?.[0] ?? "";
    } else if (signal.kind === "shellMark" && signal.mark !== "input") {
      this.line = signal.mark === "prompt" ? signal.line : null;
    }
  }
}
