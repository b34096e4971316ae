/** What the host tells Overview, only while it is open. */
import { signal } from "@preact/signals";
import type { ActivityEntry } from "../../../domain/activity/entry.ts";
import { EMPTY_FEED, type Feed, withNews } from "../../../domain/activity/feed.ts";
import { Emitter } from "../../../domain/events/Emitter.ts";
import type { TopicEvent } from "../../../domain/host/api.ts";
import type { Glimpse } from "../../../domain/overview/glimpse.ts";
import type { SessionId } from "../../../domain/session/session.ts";
import { watchTopic } from "../../state/watchTopic.ts";

export const glimpses = signal<ReadonlyMap<SessionId, Glimpse>>(new Map());

/** Null until the host has answered. */
export const feed = signal<Feed | null>(null);

export const addedEntries = new Emitter<ReadonlyArray<ActivityEntry>>();

export function receiveOverviewEvent(event: TopicEvent): void {
  if (event.topic === "glimpses") {
    const { present, changed } = event.news;
    const known = [...glimpses.peek().values(), ...changed].filter(({ session }) =>
      present.includes(session),
    );
    glimpses.value = new Map(known.map((glimpse) => [glimpse.session, glimpse]));
  } else if (event.topic === "activity") {
    feed.value = withNews(feed.peek() ?? EMPTY_FEED, event.news, Date.now());
    addedEntries.emit(event.news.kind === "failed" ? [] : event.news.entries);
  }
}

/** Gives the function that stops it. */
export function followHost(): () => void {
  const stopGlimpses = watchTopic({ topic: "glimpses" }, receiveOverviewEvent);
  const stopActivity = watchTopic({ topic: "activity" }, receiveOverviewEvent);
  return () => {
    stopGlimpses();
    stopActivity();
    // By the next visit these questions may be long gone.
    glimpses.value = new Map();
  };
}
