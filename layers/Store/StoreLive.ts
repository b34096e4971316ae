import { mkdirSync } from "node:fs";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Schema from "effect/Schema";
import { Home } from "../../services/Home.ts";
import { type Statement, Store, StoreFailed } from "../../services/Store.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import { migrations } from "./migrations.ts";
import { inTransaction, NewerDatabase, openDatabase } from "./openDatabase.ts";

const Remembered = Schema.Struct({ value: Schema.String });

function cannotOpen(file: string, error: unknown): StoreFailed {
  const message =
    error instanceof NewerDatabase
      ? `${file} was written by a newer Ember, and is left as it is. Install the latest Ember.`
      : `Cannot open ${file}: ${reasonOf(error)}. Check its permissions, or move it aside to start afresh.`;
  return new StoreFailed({ message });
}

export const StoreLive: Layer.Layer<Store, StoreFailed, Home> = Layer.effect(
  Store,
  Effect.gen(function* () {
    const { paths } = yield* Home;
    const open = () => {
      mkdirSync(paths.root, { recursive: true, mode: 0o700 });
      return openDatabase(paths.database, migrations);
    };
    const database = yield* Effect.acquireRelease(
      Effect.try({ try: open, catch: (error) => cannotOpen(paths.database, error) }),
      (opened) => Effect.sync(() => opened.close()),
    );

    const attempt = <Value>(work: () => Value) =>
      Effect.try({
        try: work,
        catch: (error) =>
          new StoreFailed({
            message: `Cannot use ${paths.database}: ${reasonOf(error)}. Check that the disk has room.`,
          }),
      });

    const select = <Row>(row: Schema.Codec<Row, unknown>, [sql, ...values]: Statement) =>
      attempt(() => {
        const decode = Schema.decodeUnknownSync(row);
        const rows = database.prepare(sql).all(...values);
        return rows.map((found) => decode(found));
      });

    const write = (...statements: ReadonlyArray<Statement>) =>
      attempt(() =>
        inTransaction(database, () => {
          for (const [sql, ...values] of statements) {
            database.prepare(sql).run(...values);
          }
        }),
      );

    const onlyLog = (failure: StoreFailed) => Effect.as(Effect.logWarning(failure.message), undefined);

    return Store.of({
      select,
      write,
      recall: (key) =>
        select(Remembered, ["SELECT value FROM memory WHERE key = ?", key]).pipe(
          Effect.map(([row]) => row?.value),
          Effect.catch(onlyLog),
        ),
      remember: (key, value) =>
        write(["INSERT OR REPLACE INTO memory (key, value) VALUES (?, ?)", key, value]).pipe(
          Effect.catch(onlyLog),
        ),
    });
  }),
);
