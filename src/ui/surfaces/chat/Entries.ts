import { type Signal, signal } from "@preact/signals";
import { type Entry, isAsking } from "../../../domain/chat/entry.ts";
import type { ChatNews } from "../../../domain/chat/state.ts";
import { limits } from "../../../domain/limits.ts";
import type { SessionId } from "../../../domain/session/session.ts";
import { callHost, describeFailure } from "../../state/commands.ts";

const PAGE = limits.chatPageEntries;

/**
 * The entries of one chat that this window has. Ids have no gaps, so the list has its whole length from the
 * start, and a page is fetched when it is about to be seen. Each entry is a signal: a reply that grows
 * draws only its own row.
 */
export class Entries {
  readonly count = signal(0);
  /** Changes when an entry that was missing has come. */
  readonly arrivals = signal(0);
  /** Why a page could not be had. No other is asked for until this is cleared. */
  readonly problem = signal<string | null>(null);

  readonly #session: SessionId;
  readonly #known = new Map<number, Signal<Entry>>();
  readonly #fetching = new Map<number, Promise<void>>();

  constructor(session: SessionId) {
    this.#session = session;
  }

  signalOf(id: number): Signal<Entry> | undefined {
    return this.#known.get(id);
  }

  peek(id: number): Entry | undefined {
    return this.#known.get(id)?.peek();
  }

  receive({ isFresh, entries, appended }: ChatNews): void {
    if (isFresh) {
      this.#forgetDoubtful(entries[0]?.id ?? 1);
      this.problem.value = null;
    }
    for (const entry of entries) {
      this.#put(entry);
    }
    for (const { id, text } of appended) {
      const entry = this.peek(id);
      if (entry !== undefined && "text" in entry) {
        this.#put({ ...entry, text: entry.text + text });
      }
    }
    this.count.value = Math.max(isFresh ? 0 : this.count.peek(), entries.at(-1)?.id ?? 0);
  }

  /** Resolves once those from `first` to `last` are here, or could not be had. */
  async need(first: number, last: number): Promise<void> {
    const pages = new Set<number>();
    for (let id = Math.max(1, first); id <= Math.min(last, this.count.peek()); id++) {
      if (!this.#known.has(id)) {
        pages.add(Math.ceil(id / PAGE));
      }
    }
    await Promise.all([...pages].map((page) => this.#fetch(page)));
  }

  /** The nearest message of the user's before or after `id`. */
  async messageBeside(id: number, direction: 1 | -1): Promise<number | undefined> {
    for (let next = id + direction; next >= 1 && next <= this.count.peek(); next += direction) {
      if (!this.#known.has(next)) {
        await this.need(next, next);
      }
      if (this.peek(next)?.kind === "user") {
        return next;
      }
    }
    return undefined;
  }

  #put(entry: Entry): void {
    const known = this.#known.get(entry.id);
    if (known === undefined) {
      this.#known.set(entry.id, signal(entry));
      this.arrivals.value = this.arrivals.peek() + 1;
    } else {
      known.value = entry;
    }
  }

  /** What was in a turn that had not ended, or was still asking, may have changed while nobody watched. */
  #forgetDoubtful(firstFresh: number): void {
    const all = [...this.#known.values()].map((known) => known.peek());
    const lastEnd = all.reduce((last, { kind, id }) => (kind === "end" ? Math.max(last, id) : last), 0);
    for (const entry of all) {
      if (entry.id < firstFresh && (entry.id > lastEnd || isAsking(entry))) {
        this.#known.delete(entry.id);
      }
    }
    this.arrivals.value = this.arrivals.peek() + 1;
  }

  #fetch(page: number): Promise<void> {
    if (this.problem.peek() !== null) {
      return Promise.resolve();
    }
    const fetching = this.#fetching.get(page) ?? this.#load(page);
    this.#fetching.set(page, fetching);
    return fetching;
  }

  async #load(page: number): Promise<void> {
    try {
      const input = { session: this.#session, before: page * PAGE + 1, count: PAGE };
      for (const entry of (await callHost("chat entries", input)).entries) {
        // The news has the last word on any entry that it has told of, and alone lengthens the list.
        if (!this.#known.has(entry.id) && entry.id <= this.count.peek()) {
          this.#put(entry);
        }
      }
    } catch (failure) {
      this.problem.value = describeFailure(failure);
    } finally {
      this.#fetching.delete(page);
    }
  }
}
