/** How a session gets its driver and its scope, loses them, and comes back from its record. */
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Fiber from "effect/Fiber";
import * as FiberSet from "effect/FiberSet";
import * as Schema from "effect/Schema";
import * as Scope from "effect/Scope";
import * as Semaphore from "effect/Semaphore";
import { Config } from "../../services/Config.ts";
import {
  CannotRevive,
  type DriverHost,
  type NewSession,
  type Reviver,
  SessionNotFound,
} from "../../services/Sessions.ts";
import type { SessionId } from "../../src/domain/session/session.ts";
import { OpenSession } from "./OpenSession.ts";
import type { Posting } from "./postedQuestions.ts";
import type { Roster } from "./Roster.ts";
import type { SessionRecord, SessionRecords } from "./records.ts";

const decodeJson = Schema.decodeUnknownEffect(Schema.fromJsonString(Schema.Json));

export const makeLifecycle = Effect.fnUntraced(function* (
  roster: Roster,
  records: SessionRecords,
  postedTo: (id: SessionId) => ReadonlyArray<Posting>,
) {
  const config = yield* Config;
  const revivers = new Map<string, Reviver>();
  /** A session must be wholly closed before it is reopened, and is reopened only once. */
  const reopening = yield* Semaphore.make(1);
  const closings = yield* FiberSet.make<void, never>();

  const allSessions = yield* Scope.fork(yield* Effect.scope, "parallel");
  const run = yield* FiberSet.makeRuntime();

  /** The card goes at once; the processes may take a moment longer. */
  const close = Effect.fnUntraced(function* (id: SessionId) {
    yield* roster.save();
    const session = roster.find(id);
    if (session === undefined) {
      return;
    }
    roster.remove(session);
    const closing = yield* FiberSet.run(
      closings,
      Effect.andThen(Scope.close(session.scope, Exit.void), session.driver.discard),
    );
    yield* records.markClosed(id);
    yield* Deferred.succeed(session.closed, undefined);
    yield* roster.save();
    yield* Fiber.await(closing);
  }, Effect.uninterruptible);

  function tellChange(id: SessionId): void {
    const session = roster.find(id);
    if (session !== undefined) {
      roster.noteChange(session);
      session.announce();
    }
  }

  const driverHost = (id: SessionId): DriverHost => ({
    id,
    changed: () => tellChange(id),
    printed: () => roster.find(id)?.announce(),
    finished: () => void run(close(id)),
  });

  const insert = Effect.fnUntraced(function* <Failure>(
    { id, driver: driverName, make }: Omit<NewSession<Failure>, "name">,
    givenName: string | null,
    index = Number.POSITIVE_INFINITY,
  ) {
    const scope = yield* Scope.fork(allSessions);
    const driver = yield* make(driverHost(id)).pipe(
      Scope.provide(scope),
      Effect.onError(() => Scope.close(scope, Exit.void)),
    );

    const session = new OpenSession({ id, givenName, driverName, driver, scope });
    session.posted = postedTo(id);
    roster.add(session, index);
    return session;
  }, Effect.uninterruptible);

  const revive = Effect.fnUntraced(function* ({ id, name, driver, saved }: SessionRecord, index?: number) {
    const unreadable = new CannotRevive({
      message: `Session ${id} was stored by a newer Ember. Install the latest.`,
    });
    const reviver = revivers.get(driver);
    if (reviver === undefined) {
      return yield* unreadable;
    }
    const state = yield* Effect.mapError(decodeJson(saved), () => unreadable);
    return yield* insert({ id, driver, make: (host) => reviver(host, state) }, name, index);
  });

  /** They are stored first, so the next host finds them as they were while they ran. */
  const endAll = Effect.gen(function* () {
    yield* roster.save();
    roster.clear();
    yield* Scope.close(allSessions, Exit.void);
    yield* FiberSet.awaitEmpty(closings);
  });

  const restore = Effect.gen(function* () {
    yield* Effect.addFinalizer(() => endAll);
    const { session } = yield* config.settings;
    for (const record of yield* records.open) {
      yield* session.restore
        ? Effect.catch(revive(record), (failure) => Effect.logWarning(failure.message))
        : records.markClosed(record.id);
    }
    const isLeftOut = ({ id }: SessionRecord) => roster.find(id) === undefined;
    return { leftOut: (yield* records.open).filter(isLeftOut).length };
  });

  const reopen = Effect.fnUntraced(function* (wanted?: SessionId) {
    yield* FiberSet.awaitEmpty(closings);
    const record = (yield* records.closed).find(({ id }) => id === (wanted ?? id));
    // While the disk refuses writes, one that has been reopened is still stored as closed.
    if (record === undefined || roster.find(record.id) !== undefined) {
      return yield* new SessionNotFound({
        message: "No closed session is left to reopen. Run `ember new`.",
      });
    }

    const session = yield* revive(record, record.position);
    yield* roster.save();
    yield* session.driver.wake;
    return session;
  });

  return {
    insert,
    tellChange,
    close,
    restore,
    reopen: reopening.withPermit(reopen()),
    reopenById: (id: SessionId) => reopening.withPermit(reopen(id)),
    registerDriver: (driver: string, reviver: Reviver) =>
      Effect.sync(() => void revivers.set(driver, reviver)),
  };
});
