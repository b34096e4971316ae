import * as Effect from "effect/Effect";
import { BlockList } from "../../src/domain/blocks/BlockList.ts";
import type { Block } from "../../src/domain/blocks/block.ts";
import type { BlockEvent, BlockHint } from "../../src/domain/blocks/events.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import type { PaneStatus, Timing } from "./PaneStatus.ts";

/** A shell with no job that has printed nothing for this long is taken to be at its prompt. */
const QUIET_MILLISECONDS = 250;

export interface BlockSource {
  readonly status: PaneStatus;
  readonly timing: Timing;
  /** Takes effect after all output so far. */
  hint(hint: BlockHint): Promise<ReadonlyArray<BlockEvent>>;
  lookAtJob(): Effect.Effect<void>;
}

/** Keeps a pane's blocks. For a shell that gives no marks, it tells the mirror of Enter and of prompts. */
export class PaneBlocks {
  readonly list = new BlockList();
  /** Gives the block whose command has finished, or undefined for any other change. */
  readonly changes = new Emitter<Block | undefined>();
  private readonly source: BlockSource;
  private mayGuess = false;
  private hasStarted = false;
  private hasTyped = false;
  private printedAt = 0;
  private quietTimer: NodeJS.Timeout | undefined;

  constructor(source: BlockSource) {
    this.source = source;
    source.status.signals.listen((signal) => {
      if (signal.kind === "shellMark") {
        this.mayGuess = false;
      } else if (this.mayGuess) {
        if (signal.kind === "input") {
          this.noteTyping(signal.text);
        } else if (signal.kind === "output" || signal.kind === "foreground") {
          this.noteActivity(signal.kind === "output");
        }
      }
    });
  }

  begin(kind: "shell" | "program"): void {
    if (this.hasStarted) {
      this.hint("programChanged");
    }
    this.hasStarted = true;
    this.mayGuess = kind === "shell";
  }

  take(events: ReadonlyArray<BlockEvent>): void {
    for (const event of events) {
      // A guess is made some time after the command's last output.
      const isGuessedEnd = event.kind === "finished" && this.list.running?.guessed;
      const guessedAt = Math.max(this.printedAt, this.list.running?.startedAt ?? 0);
      this.changes.emit(this.list.take(event, isGuessedEnd ? guessedAt : this.source.timing.now()));
    }
  }

  stop(): void {
    clearTimeout(this.quietTimer);
    this.mayGuess = false;
  }

  private isShellInFront(): boolean {
    const { tracker } = this.source.status;
    return tracker.agent === null && !tracker.facts.foreground;
  }

  private noteTyping(text: string): void {
    const enter = text.lastIndexOf("\r");
    if (enter < 0) {
      this.hasTyped = true;
      return;
    }

    if (this.isShellInFront()) {
      this.hint(this.hasTyped || enter > 0 ? "commandEntered" : "blankEntered");
    }
    this.hasTyped = enter < text.length - 1;
  }

  private noteActivity(isOutput: boolean): void {
    if (this.list.running === undefined) {
      return;
    }
    if (isOutput) {
      this.printedAt = this.source.timing.now();
    }
    this.quietTimer ??= setTimeout(() => this.source.timing.run(this.lookForPrompt()), QUIET_MILLISECONDS);
    this.quietTimer.refresh();
  }

  private lookForPrompt(): Effect.Effect<void> {
    return Effect.map(this.source.lookAtJob(), () => {
      if (this.mayGuess && this.list.running !== undefined && this.isShellInFront()) {
        this.hint("shellWaits");
      }
    });
  }

  /** It fails only for a pane that is closing. */
  private hint(hint: BlockHint): void {
    this.source.hint(hint).then(
      (events) => this.take(events),
      () => {},
    );
  }
}
