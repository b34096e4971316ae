/** The part of the activity log that a window holds. */
import * as Schema from "effect/Schema";
import type { SessionId } from "../session/session.ts";
import { MINUTE_MILLISECONDS } from "../time/durations.ts";
import { ActivityEntry, type ActivityKind, MinuteCount } from "./entry.ts";

export const CHART_MINUTES = 60;

/** So many entries are held, and so many edits, which a stream of commands would otherwise push out. */
export const FEED_ENTRIES = 200;

/** Reads would drown the rest. They count in the chart, and show on an opened tile. */
export const FEED_KINDS: ReadonlyArray<ActivityKind> = ["edit", "command", "spawn", "turn", "call"];

export const ActivityNews = Schema.Union([
  Schema.Struct({
    kind: Schema.Literal("past"),
    entries: Schema.Array(ActivityEntry),
    counts: Schema.Array(MinuteCount),
  }),
  Schema.Struct({ kind: Schema.Literal("added"), entries: Schema.Array(ActivityEntry) }),
  Schema.Struct({ kind: Schema.Literal("failed"), message: Schema.String }),
]);
export type ActivityNews = typeof ActivityNews.Type;

export interface Feed {
  /** The latest first. */
  readonly entries: ReadonlyArray<ActivityEntry>;
  readonly counts: ReadonlyArray<MinuteCount>;
  /** Why the past could not be read. */
  readonly problem: string | null;
}

export const EMPTY_FEED: Feed = { entries: [], counts: [], problem: null };

function keep(entries: ReadonlyArray<ActivityEntry>): ReadonlyArray<ActivityEntry> {
  const distinct = [...new Map(entries.map((entry) => [entry.id, entry])).values()];
  let edits = 0;
  return distinct
    .filter(({ kind }) => FEED_KINDS.includes(kind))
    .sort((left, right) => right.time - left.time || right.id - left.id)
    .filter(({ kind }, index) => (kind === "edit" ? edits++ : index) < FEED_ENTRIES);
}

function addCounts(counts: ReadonlyArray<MinuteCount>, entries: ReadonlyArray<ActivityEntry>, now: number) {
  const cells = new Map(counts.map((cell) => [`${cell.minute} ${cell.session}`, cell]));
  for (const { id, time, session } of entries) {
    const minute = Math.floor(time / MINUTE_MILLISECONDS);
    const { count = 0, lastId = 0 } = cells.get(`${minute} ${session}`) ?? {};
    // What was written while the past was being read comes twice.
    if (id > lastId) {
      cells.set(`${minute} ${session}`, { minute, session, count: count + 1, lastId: id });
    }
  }
  return [...cells.values()].filter(({ minute }) => minute >= now / MINUTE_MILLISECONDS - CHART_MINUTES);
}

export function withNews(feed: Feed, news: ActivityNews, now: number): Feed {
  switch (news.kind) {
    case "past":
      return { entries: keep(news.entries), counts: news.counts, problem: null };
    case "added": {
      const entries = keep([...news.entries, ...feed.entries]);
      return { ...feed, entries, counts: addCounts(feed.counts, news.entries, now) };
    }
    case "failed":
      return { ...feed, problem: news.message };
  }
}

/** The past hour in `bars` equal parts, oldest first. The last ends with the present minute. */
export function chartBars(
  counts: ReadonlyArray<MinuteCount>,
  isCounted: (session: SessionId | null) => boolean,
  { now, bars }: { readonly now: number; readonly bars: number },
): ReadonlyArray<number> {
  const heights = new Array<number>(bars).fill(0);
  for (const { minute, session, count } of counts) {
    // The host's clock may be a little ahead of this one.
    const age = Math.max(0, Math.floor(now / MINUTE_MILLISECONDS) - minute);
    const bar = bars - 1 - Math.floor((age * bars) / CHART_MINUTES);
    if (bar >= 0 && isCounted(session)) {
      heights[bar] = (heights[bar] ?? 0) + count;
    }
  }
  return heights;
}
