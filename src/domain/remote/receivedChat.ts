import type { Entry } from "../chat/entry.ts";
import type { ChatNews } from "../chat/state.ts";
import { ownId, ownTime, type Source } from "./received.ts";

/** Its words stay text in the window, as any model's do. The sessions that it names are that machine's. */
function ownEntry(entry: Entry, source: Source): Entry {
  return {
    ...entry,
    at: ownTime(entry.at, source),
    ...("endedAt" in entry && entry.endedAt !== null && { endedAt: ownTime(entry.endedAt, source) }),
    ...("session" in entry && entry.session !== null && { session: ownId(entry.session, source) }),
  };
}

/** Throws `BadReport`. */
export function ownChatNews({ state, ...news }: ChatNews, source: Source): ChatNews {
  return {
    ...news,
    entries: news.entries.map((entry) => ownEntry(entry, source)),
    ...(state && { state: { ...state, terminal: state.terminal && ownId(state.terminal, source) } }),
  };
}
