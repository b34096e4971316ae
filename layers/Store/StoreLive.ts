import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import { Home } from "../../services/Home.ts";
import { type Statement, Store, StoreFailed } from "../../services/Store.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import type { StoreTrouble } from "../../src/domain/host/storeTrouble.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import { troubleOf } from "./failures.ts";
import { migrations } from "./migrations.ts";
import { inTransaction, NewerDatabase } from "./openDatabase.ts";
import { openSound, requestRepair } from "./openSound.ts";

const RETRY_INTERVAL = "3 seconds";
const PROBE_KEY = "writable";
const REMEMBER = "INSERT OR REPLACE INTO memory (key, value) VALUES (?, ?)";

const Remembered = Schema.Struct({ value: Schema.String });

function cannotOpen(file: string, error: unknown): StoreFailed {
  if (error instanceof NewerDatabase) {
    const message = `${file} was written by a newer Ember, and is left as it is. Install the latest Ember.`;
    return new StoreFailed({ message });
  }
  const trouble = troubleOf(file, error);
  const message =
    trouble?.kind === "unwritable"
      ? trouble.message
      : `Cannot open ${file}: ${reasonOf(error)}. Check its permissions, or move it aside to start afresh.`;
  return new StoreFailed({ message });
}

export const StoreLive: Layer.Layer<Store, StoreFailed, Home> = Layer.effect(
  Store,
  Effect.gen(function* () {
    const { paths } = yield* Home;
    const open = () => {
      mkdirSync(paths.root, { recursive: true, mode: 0o700 });
      return openSound(paths.database, migrations);
    };
    const { database, trouble: atStart } = yield* Effect.acquireRelease(
      Effect.try({ try: open, catch: (error) => cannotOpen(paths.database, error) }),
      (opened) => Effect.sync(() => opened.database.close()),
    );

    const changes = new Emitter<StoreTrouble | null>();
    let trouble = atStart;

    function setTrouble(next: StoreTrouble | null): void {
      if (trouble?.kind !== "damaged" && trouble?.message !== next?.message) {
        trouble = next;
        changes.emit(next);
      }
    }

    function noteFailure(error: unknown): StoreFailed {
      const found = troubleOf(paths.database, error);
      if (found === undefined) {
        const reason = oneLine(reasonOf(error), 200);
        return new StoreFailed({
          message: `Cannot use a record in ${paths.database} (${reason}). Please report it, with logs/host.log.`,
        });
      }
      if (found.kind === "damaged") {
        requestRepair(paths.database);
      }
      setTrouble(found);
      return new StoreFailed({ message: found.message });
    }

    const attempt = <Value>(work: () => Value) => Effect.try({ try: work, catch: noteFailure });

    const loggedQueries = new Set<string>();

    const select = Effect.fnUntraced(function* <Row>(
      row: Schema.Codec<Row, unknown>,
      [sql, ...values]: Statement,
    ) {
      const found = yield* attempt(() => database.prepare(sql).all(...values));
      const decode = Schema.decodeUnknownOption(row);
      const rows = found.flatMap((each) => Option.toArray(decode(each)));
      if (rows.length < found.length && !loggedQueries.has(sql)) {
        loggedQueries.add(sql);
        yield* Effect.logWarning(
          `A record in ${paths.database} cannot be read, and is passed over: ${oneLine(sql)}`,
        );
      }
      return rows;
    });

    const write = (...statements: ReadonlyArray<Statement>) =>
      attempt(() => {
        let changedRows = 0;
        inTransaction(database, () => {
          for (const [sql, ...values] of statements) {
            changedRows += Number(database.prepare(sql).run(...values).changes);
          }
        });
        if (changedRows > 0 && trouble?.kind === "unwritable") {
          setTrouble(atStart);
        }
      });

    // Without this, nobody would learn that the disk has room again until the next change.
    const tryAgain = Effect.suspend(() => Effect.ignore(write([REMEMBER, PROBE_KEY, randomUUID()])));
    yield* changes
      .stream(() => trouble)
      .pipe(
        Stream.switchMap((now) =>
          now?.kind === "unwritable" ? Stream.drop(Stream.tick(RETRY_INTERVAL), 1) : Stream.empty,
        ),
        Stream.runForEach(() => tryAgain),
        Effect.forkScoped,
      );

    const onlyLog = (failure: StoreFailed) => Effect.as(Effect.logWarning(failure.message), undefined);

    return Store.of({
      select,
      write,
      trouble: Effect.sync(() => trouble),
      troubles: changes.stream(() => trouble),
      recall: (key) =>
        select(Remembered, ["SELECT value FROM memory WHERE key = ?", key]).pipe(
          Effect.map(([row]) => row?.value),
          Effect.catch(onlyLog),
        ),
      remember: (key, value) => write([REMEMBER, key, value]).pipe(Effect.catch(onlyLog)),
    });
  }),
);
