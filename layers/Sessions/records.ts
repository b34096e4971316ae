import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import type * as Scope from "effect/Scope";
import * as Semaphore from "effect/Semaphore";
import * as Stream from "effect/Stream";
import { type Statement, Store } from "../../services/Store.ts";
import { limits } from "../../src/domain/limits.ts";
import { SessionId } from "../../src/domain/session/session.ts";

const SessionRecord = Schema.Struct({
  id: SessionId,
  position: Schema.Int,
  name: Schema.NullOr(Schema.String),
  driver: Schema.String,
  /** JSON, in the driver's own format. */
  saved: Schema.String,
});
export type SessionRecord = typeof SessionRecord.Type;

/** Each machine, named by what follows an id's `@`, has its own count: none can push out another's sessions. */
const FORGET_OLDEST_CLOSED = `DELETE FROM sessions WHERE id IN (
  SELECT id FROM (
    SELECT id, row_number() OVER (
      PARTITION BY substr(id, instr(id || '@', '@')) ORDER BY closed_order DESC
    ) AS age
    FROM sessions WHERE closed_order IS NOT NULL
  ) WHERE age > ?
)`;

interface Change {
  readonly key: string;
  readonly statements: ReadonlyArray<Statement>;
}

export interface SessionRecords {
  readonly open: Effect.Effect<ReadonlyArray<SessionRecord>>;
  /** The one that was closed last comes first. */
  readonly closed: Effect.Effect<ReadonlyArray<SessionRecord>>;
  save(records: ReadonlyArray<SessionRecord>): Effect.Effect<void>;
  markClosed(id: SessionId): Effect.Effect<void>;
  forget(id: SessionId): Effect.Effect<void>;
}

/** The `sessions` table. A failing disk never stops a terminal: what it refused is written once it recovers. */
export const makeSessionRecords: Effect.Effect<SessionRecords, never, Scope.Scope | Store> = Effect.gen(
  function* () {
    const store = yield* Store;

    const select = (condition: string) =>
      store
        .select(SessionRecord, [`SELECT id, position, name, driver, saved FROM sessions WHERE ${condition}`])
        .pipe(Effect.catch((failure) => Effect.as(Effect.logWarning(failure.message), [])));

    /** In order, and only the latest of each kind for a session. */
    const unwritten = new Map<string, ReadonlyArray<Statement>>();
    let isFailing = false;
    const flushing = yield* Semaphore.make(1);

    const flush = Effect.gen(function* () {
      const batch = [...unwritten];
      if (batch.length === 0) {
        return;
      }

      const result = yield* Effect.result(store.write(...batch.flatMap(([, statements]) => statements)));
      if (Result.isFailure(result) && !isFailing) {
        yield* Effect.logWarning(result.failure.message);
      }
      isFailing = Result.isFailure(result);
      for (const [key, statements] of isFailing ? [] : batch) {
        if (unwritten.get(key) === statements) {
          unwritten.delete(key);
        }
      }
    }).pipe(flushing.withPermit);

    yield* Effect.forkScoped(
      Stream.runForEach(store.troubles, (trouble) => (trouble?.kind === "unwritable" ? Effect.void : flush)),
    );

    const write = (changes: ReadonlyArray<Change>) =>
      Effect.suspend(() => {
        for (const { key, statements } of changes) {
          unwritten.delete(key);
          unwritten.set(key, statements);
        }
        return flush;
      });

    const upsert = ({ id, position, name, driver, saved }: SessionRecord): Statement => [
      "INSERT OR REPLACE INTO sessions (id, position, name, driver, saved) VALUES (?, ?, ?, ?, ?)",
      ...[id, position, name, driver, saved],
    ];
    const highestOrder = "(SELECT coalesce(max(closed_order), 0) FROM sessions)";
    const closing = (id: SessionId): ReadonlyArray<Statement> => [
      [`UPDATE sessions SET closed_order = ${highestOrder} + 1 WHERE id = ?`, id],
      [FORGET_OLDEST_CLOSED, limits.closedSessions],
    ];

    return {
      open: select("closed_order IS NULL ORDER BY position"),
      closed: Effect.andThen(flush, select("closed_order IS NOT NULL ORDER BY closed_order DESC")),
      save: (records) =>
        write(records.map((record) => ({ key: `save ${record.id}`, statements: [upsert(record)] }))),
      markClosed: (id) => write([{ key: `close ${id}`, statements: closing(id) }]),
      forget: (id) =>
        write([{ key: `forget ${id}`, statements: [["DELETE FROM sessions WHERE id = ?", id]] }]),
    };
  },
);
