import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { BlockEvent, BlockHint } from "../src/domain/blocks/events.ts";
import type { HistorySource } from "../src/domain/history/format.ts";
import type { Screen, ScreenDetail, Size } from "../src/domain/terminal/screen.ts";
import type { TerminalSignal } from "../src/domain/terminal/signals.ts";
import type { Theme } from "../src/domain/theme/theme.ts";

/** What came of one batch of a program's output. */
export interface Parsed {
  readonly signals: ReadonlyArray<TerminalSignal>;
  readonly blocks: ReadonlyArray<BlockEvent>;
  /** Answers to the batch's queries, to be written to the program. */
  readonly replies: string;
  readonly milliseconds: number;
}

export interface Snapshot {
  /** Written to any terminal of this size, these leave it in the mirror's state. */
  readonly bytes: Uint8Array;
  readonly size: Size;
  /** The absolute number of the top line. */
  readonly firstLine: number;
  /** The earlier rows of that line are not in it. */
  readonly startsInsideLine: boolean;
}

export interface MirrorOptions {
  readonly size: Size;
  readonly theme: Theme;
  /** Without it, lines that leave the mirror are dropped. */
  readonly history?: { readonly folder: string; readonly maxBytes: number };
}

/**
 * The host's own copy of one terminal. Calls take effect in the order they were made, whenever their
 * answers arrive. They give promises, not effects, because each chunk of output passes through here.
 */
export interface Mirror {
  /** The chunks are parsed as one. */
  write(chunks: ReadonlyArray<Uint8Array>): Promise<Parsed>;
  resize(size: Size): Promise<void>;
  /** Answers with what to write to the program, if it asked to hear of theme changes. */
  configure(options: { readonly theme: Theme; readonly historyBytes: number }): Promise<string>;
  screen(detail?: ScreenDetail): Promise<Screen>;
  snapshot(extent: "screen" | "scrollback"): Promise<Snapshot>;
  /** The last lines as plain text, wrapped rows joined, from the history on disk if need be. */
  lastLines(count: number): Promise<ReadonlyArray<string>>;
  /** It reads no file, so that a long history costs the other mirrors nothing. */
  historySource(): Promise<HistorySource>;
  hint(hint: BlockHint): Promise<ReadonlyArray<BlockEvent>>;
}

export class Mirrors extends Context.Service<
  Mirrors,
  {
    /** Closing the scope moves the remaining lines to the history, and leaves its files in place. */
    open(options: MirrorOptions): Effect.Effect<Mirror, never, Scope.Scope>;
  }
>()("ember/Mirrors") {}
