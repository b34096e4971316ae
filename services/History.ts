import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type { OutputEnd } from "../src/domain/blocks/events.ts";
import type { HistorySource } from "../src/domain/history/format.ts";
import type { HistoryPage } from "../src/domain/history/page.ts";
import type { Matches, SearchHit } from "../src/domain/history/search.ts";

export class HistoryUnreadable extends Data.TaggedError("HistoryUnreadable")<{ readonly message: string }> {}

export interface MatchingLines {
  /** The newest first. */
  readonly lines: ReadonlyArray<Pick<SearchHit, "line" | "text" | "start" | "length">>;
  readonly total: number;
}

export interface PlainText {
  readonly text: string;
  /** False when its beginning is no longer kept, or is past the limit. */
  readonly complete: boolean;
}

/**
 * Reads and searches what panes have printed. It works on threads of its own, so that neither a long
 * history nor a pattern that backtracks for ever holds up the host or a terminal.
 */
export class History extends Context.Service<
  History,
  {
    /** The lines around `line`, or around the nearest that is kept. */
    page(source: HistorySource, line: number): Effect.Effect<HistoryPage, HistoryUnreadable>;
    /** From the start of `firstLine` up to `end`, or to the last line that has any text. */
    text(
      source: HistorySource,
      range: { readonly firstLine: number; readonly end: OutputEnd | null },
    ): Effect.Effect<PlainText, HistoryUnreadable>;
    matchesNear(
      source: HistorySource,
      search: { readonly pattern: RegExp; readonly line: number; readonly start: number },
    ): Effect.Effect<Matches, HistoryUnreadable>;
    matchingLines(
      source: HistorySource,
      search: { readonly pattern: RegExp; readonly limit: number },
    ): Effect.Effect<MatchingLines, HistoryUnreadable>;
  }
>()("ember/History") {}
