import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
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

export interface SessionRecords {
  readonly open: Effect.Effect<ReadonlyArray<SessionRecord>>;
  readonly lastClosed: Effect.Effect<SessionRecord | undefined>;
  save(records: ReadonlyArray<SessionRecord>): Effect.Effect<void>;
  markClosed(id: SessionId): Effect.Effect<void>;
}

/** The `sessions` table. A failing disk is logged, and never stops a terminal. */
export const makeSessionRecords: Effect.Effect<SessionRecords, never, Store> = Effect.gen(function* () {
  const store = yield* Store;

  const select = (condition: string) =>
    store
      .select(SessionRecord, [`SELECT id, position, name, driver, saved FROM sessions WHERE ${condition}`])
      .pipe(Effect.catch((failure) => Effect.as(Effect.logWarning(failure.message), [])));
  const write = (...statements: ReadonlyArray<Statement>) =>
    store.write(...statements).pipe(Effect.catch((failure) => Effect.logWarning(failure.message)));

  const upsert = ({ id, position, name, driver, saved }: SessionRecord): Statement => [
    "INSERT OR REPLACE INTO sessions (id, position, name, driver, saved) VALUES (?, ?, ?, ?, ?)",
    ...[id, position, name, driver, saved],
  ];
  const highestOrder = "(SELECT coalesce(max(closed_order), 0) FROM sessions)";

  return {
    open: select("closed_order IS NULL ORDER BY position"),
    lastClosed: Effect.map(select(`closed_order = ${highestOrder}`), ([record]) => record),
    save: (records) => write(...records.map(upsert)),
    markClosed: (id) =>
      write(
        [`UPDATE sessions SET closed_order = ${highestOrder} + 1 WHERE id = ?`, id],
        [`DELETE FROM sessions WHERE closed_order <= ${highestOrder} - ?`, limits.closedSessions],
      ),
  };
});
