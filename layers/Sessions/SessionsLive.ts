import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Fiber from "effect/Fiber";
import * as FiberSet from "effect/FiberSet";
import * as Layer from "effect/Layer";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import * as Scope from "effect/Scope";
import * as Semaphore from "effect/Semaphore";
import * as Stream from "effect/Stream";
import { Config } from "../../services/Config.ts";
import {
  BadName,
  CannotRevive,
  type DriverHost,
  type NewSession,
  type PostedQuestion,
  type Poster,
  type Reviver,
  SessionNotFound,
  Sessions,
} from "../../services/Sessions.ts";
import type { Store } from "../../services/Store.ts";
import { Windows } from "../../services/Windows.ts";
import type { Caller } from "../../src/domain/commands/caller.ts";
import { limits } from "../../src/domain/limits.ts";
import { findSession } from "../../src/domain/session/findSession.ts";
import type { SessionId } from "../../src/domain/session/session.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { OpenSession } from "./OpenSession.ts";
import { type Posting, withPostings } from "./postedQuestions.ts";
import { Roster } from "./Roster.ts";
import { makeSessionRecords, type SessionRecord } from "./records.ts";

/** What a driver changes by itself, such as its folder, is stored at most this often. */
const SAVE_INTERVAL = "1 second";

const decodeJson = Schema.decodeUnknownEffect(Schema.fromJsonString(Schema.Json));

function checkName(name: string): Effect.Effect<string | null, BadName> {
  if (name.length > limits.nameCharacters) {
    const message = `A name has at most ${limits.nameCharacters} characters. Choose a shorter one.`;
    return Effect.fail(new BadName({ message }));
  }
  return Effect.succeed(oneLine(name) || null);
}

export const SessionsLive: Layer.Layer<Sessions, never, Config | Store | Windows> = Layer.effect(
  Sessions,
  Effect.gen(function* () {
    const config = yield* Config;
    const windows = yield* Windows;
    const records = yield* makeSessionRecords;
    const roster = new Roster(records);
    const posted = new Map<SessionId, ReadonlyArray<Posting>>();
    const revivers = new Map<string, Reviver>();
    /** A session must be wholly closed before it is reopened, and is reopened only once. */
    const reopening = yield* Semaphore.make(1);
    const closings = yield* FiberSet.make<void, never>();

    const allSessions = yield* Scope.fork(yield* Effect.scope, "parallel");
    const run = yield* FiberSet.makeRuntime();

    const changes = roster.changes.stream(() => undefined);
    yield* Effect.forkScoped(
      Stream.runForEach(changes, () => Effect.andThen(roster.save(), Effect.sleep(SAVE_INTERVAL))),
    );

    yield* windows.changes.pipe(
      Stream.runForEach((presences) =>
        Effect.sync(() => {
          roster.setPresences(presences);
          for (const { session } of presences) {
            run((session && roster.find(session)?.driver.wake) ?? Effect.void);
          }
        }),
      ),
      Effect.forkScoped,
    );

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

    const driverHost = (id: SessionId): DriverHost => ({
      id,
      changed() {
        const session = roster.find(id);
        if (session !== undefined) {
          roster.noteChange(session);
          session.announce();
        }
      },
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
      session.posted = posted.get(id) ?? [];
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

    const resolve = Effect.fnUntraced(function* (reference: string | undefined, caller: Caller) {
      const wanted = reference ?? caller.session;
      if (wanted === null) {
        const message = "Name a session by its id, position or name. Run `ember list` to see them.";
        return yield* new SessionNotFound({ message });
      }

      const index = findSession(roster.cards(), wanted);
      if (Result.isFailure(index)) {
        return yield* new SessionNotFound({ message: index.failure });
      }
      return roster.sessions[index.success] as OpenSession;
    });

    const change = (id: SessionId, edit: (session: OpenSession) => void) =>
      Effect.suspend(() => {
        const session = roster.find(id);
        if (session !== undefined) {
          edit(session);
          roster.noteChange(session);
        }
        return roster.save();
      });

    function postQuestions(id: SessionId, given: ReadonlyArray<PostedQuestion>, by: Poster): void {
      const questions = withPostings(posted.get(id) ?? [], given, by);
      if (questions.length === 0) {
        posted.delete(id);
      } else {
        posted.set(id, questions);
      }
      const session = roster.find(id);
      if (session !== undefined) {
        session.posted = questions;
        driverHost(id).changed();
      }
    }

    return Sessions.of({
      registerDriver: (driver, reviver) => Effect.sync(() => void revivers.set(driver, reviver)),
      restore,
      add: Effect.fnUntraced(function* (request) {
        const session = yield* insert(request, yield* checkName(request.name ?? ""));
        yield* roster.save();
        return session;
      }),
      reopen: reopening.withPermit(reopen()),
      reopenById: (id) => reopening.withPermit(reopen(id)),
      closed: Effect.map(records.closed, (all) => all.map(({ id }) => id)),
      close,
      forget: records.forget,
      rename: (id, name) =>
        Effect.flatMap(checkName(name), (givenName) =>
          change(id, (session) => {
            session.givenName = givenName;
          }),
        ),
      move: (id, position) => change(id, (session) => roster.move(session, position - 1)),
      nest: (id, parent) => Effect.sync(() => roster.nest(id, parent)),
      postQuestions: (id, questions, by = "panel") => Effect.sync(() => postQuestions(id, questions, by)),
      list: Effect.sync(() => roster.sessions),
      find: (id) => Effect.sync(() => (id ? roster.find(id) : undefined)),
      resolve,
      changes: Stream.map(changes, () => roster.cards()),
    });
  }),
);
