import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";
import * as Stream from "effect/Stream";
import type { StoreFailed } from "../../services/Store.ts";
import type { Entry } from "../../src/domain/chat/entry.ts";
import type { ChatRecord } from "../../src/domain/chat/record.ts";
import { Timeline } from "../../src/domain/chat/Timeline.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import type { SessionId } from "../../src/domain/session/session.ts";
import { chatStatement, entryStatements, type Tables } from "./tables.ts";

/** What a crash can lose of a reply that is still streaming. */
const SAVE_INTERVAL = "500 millis";

export interface JournalParts {
  readonly id: SessionId;
  readonly tables: Tables;
  readonly record: ChatRecord;
  /** The stored entries of the last turn. */
  readonly latest: ReadonlyArray<Entry>;
  now(): number;
}

/** One chat's record and timeline. A failing disk never stops a turn: what it refused goes with the next write. */
export class Journal {
  readonly id: SessionId;
  readonly timeline: Timeline;
  readonly now: () => number;
  /** Each entry that is new or has changed. */
  readonly entries = new Emitter<Entry>();
  /** Anything at all about the chat may have changed. */
  readonly changes = new Emitter<void>();
  readonly #tables: Tables;
  readonly #unwritten = new Map<number, Entry>();
  readonly #writing = Semaphore.makeUnsafe(1);
  #record: ChatRecord;
  #written: { readonly record: ChatRecord; readonly count: number };
  #isFailing = false;
  #batches = 0;

  constructor({ id, tables, record, latest, now }: JournalParts) {
    this.id = id;
    this.now = now;
    this.#tables = tables;
    this.#record = record;
    this.timeline = new Timeline(latest, now, (entry) => {
      this.#unwritten.set(entry.id, entry);
      this.entries.emit(entry);
      this.touch();
    });
    this.#written = { record, count: this.timeline.count };
  }

  get record(): ChatRecord {
    return this.#record;
  }

  update(change: Partial<ChatRecord>): void {
    this.#record = { ...this.#record, ...change };
    this.touch();
  }

  touch(): void {
    if (this.#batches === 0) {
      this.changes.emit();
    }
  }

  /** Tells of several changes as one, so that nobody sees a state that lay between them. */
  together<Value>(work: () => Value): Value {
    this.#batches += 1;
    try {
      return work();
    } finally {
      this.#batches -= 1;
      this.touch();
    }
  }

  /** Oldest first, with what is not stored yet. */
  page(before: number | undefined, count: number): Effect.Effect<ReadonlyArray<Entry>, StoreFailed> {
    return Effect.gen({ self: this }, function* () {
      const last = Math.min(this.timeline.count, (before ?? Number.POSITIVE_INFINITY) - 1);
      const first = Math.max(1, last - count + 1);
      const stored = yield* this.#tables.between(this.id, first, last);
      const fresh = [...this.#unwritten.values()].filter(({ id }) => id >= first && id <= last);
      const byId = new Map([...stored, ...fresh].map((entry) => [entry.id, entry]));
      return [...byId.values()].sort((left, right) => left.id - right.id);
    }).pipe(this.#writing.withPermit);
  }

  get flush(): Effect.Effect<void, StoreFailed> {
    return Effect.gen({ self: this }, function* () {
      const record = this.#record;
      const { count, last } = this.timeline;
      const entries = [...this.#unwritten.values()];
      const isChanged = record !== this.#written.record || count !== this.#written.count;
      if (!isChanged && entries.length === 0) {
        return;
      }

      yield* this.#tables.write(
        ...(isChanged ? [chatStatement(this.id, record, last, this.now())] : []),
        ...entries.flatMap((entry) => entryStatements(this.id, entry)),
      );
      this.#written = { record, count };
      this.#isFailing = false;
      for (const { id } of entries.filter((entry) => this.#unwritten.get(entry.id) === entry)) {
        this.#unwritten.delete(id);
      }
    }).pipe(Effect.uninterruptible, this.#writing.withPermit);
  }

  /** `flush`, with a failure only logged, and once. */
  get save(): Effect.Effect<void> {
    return Effect.catch(this.flush, ({ message }) => {
      const isNews = !this.#isFailing;
      this.#isFailing = true;
      return isNews ? Effect.logWarning(message) : Effect.void;
    });
  }

  get keepSaving(): Effect.Effect<void> {
    const changes = this.changes.stream(() => undefined);
    return Stream.runForEach(changes, () => Effect.andThen(this.save, Effect.sleep(SAVE_INTERVAL)));
  }
}
