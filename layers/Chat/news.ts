/** What one window has been told of a chat, and so what it is to be told next. */
import { isDeepStrictEqual } from "node:util";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import type { ChatOffer } from "../../src/domain/chat/capabilities.ts";
import type { Entry, TextEntry } from "../../src/domain/chat/entry.ts";
import type { ChatNews, ChatState } from "../../src/domain/chat/state.ts";
import { limits } from "../../src/domain/limits.ts";
import type { Journal } from "./Journal.ts";

export interface NewsSource {
  readonly journal: Journal;
  state(): ChatState;
  /** Goes up when something other than a composer changes the draft. */
  draftEdition(): number;
}

function isStreaming(entry: Entry): entry is TextEntry {
  return "isStreaming" in entry && entry.isStreaming;
}

class Reader {
  readonly #source: NewsSource;
  readonly #changed = new Map<number, Entry>();
  #needsPage = true;
  #streaming: TextEntry | undefined;
  #state: ChatState | undefined;
  #offer: ChatOffer | undefined;
  #draftEdition: number | undefined;

  constructor(source: NewsSource) {
    this.#source = source;
  }

  note(entry: Entry): void {
    if (this.#changed.size >= limits.chatPageEntries) {
      this.#changed.clear();
      this.#needsPage = true;
    }
    this.#changed.set(entry.id, entry);
  }

  get next(): Effect.Effect<ChatNews> {
    if (!this.#needsPage) {
      return Effect.sync(() => this.#tell(null));
    }
    this.#needsPage = false;
    this.#changed.clear();
    return this.#source.journal.page(undefined, limits.chatPageEntries).pipe(
      Effect.catch(({ message }) => Effect.as(Effect.logWarning(message), [])),
      Effect.map((page) => this.#tell(page)),
    );
  }

  #tell(page: ReadonlyArray<Entry> | null): ChatNews {
    const byId = new Map([...(page ?? []), ...this.#changed.values()].map((entry) => [entry.id, entry]));
    const changed = [...byId.values()].sort((left, right) => left.id - right.id);
    this.#changed.clear();

    const before = page === null ? this.#streaming : undefined;
    const grown = changed.filter(isStreaming).filter(({ id }) => id === before?.id);
    this.#streaming = changed.findLast(isStreaming) ?? before;

    const state = this.#source.state();
    const { offer, draft } = this.#source.journal.record;
    const draftEdition = this.#source.draftEdition();
    const news = {
      isFresh: page !== null,
      entries: changed.filter((entry) => entry !== grown[0]),
      appended: grown.map(({ id, text }) => ({ id, text: text.slice(before?.text.length) })),
      ...(!isDeepStrictEqual(state, this.#state) && { state }),
      ...(offer !== this.#offer && { offer }),
      ...(draftEdition !== this.#draftEdition && { draft }),
    };
    this.#state = state;
    this.#offer = offer;
    this.#draftEdition = draftEdition;
    return news;
  }
}

function isNews({ isFresh, entries, appended, state, offer, draft }: ChatNews): boolean {
  return isFresh || entries.length + appended.length > 0 || (state ?? offer ?? draft) !== undefined;
}

export function newsOf(source: NewsSource): Stream.Stream<ChatNews> {
  return Stream.unwrap(
    Effect.gen(function* () {
      const reader = new Reader(source);
      const { entries, changes } = source.journal;
      const stopListening = entries.listen((entry) => reader.note(entry));
      yield* Effect.addFinalizer(() => Effect.sync(stopListening));
      return changes
        .stream(() => undefined)
        .pipe(
          Stream.mapEffect(() => reader.next),
          Stream.filter(isNews),
        );
    }),
  );
}
