import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import * as Layer from "effect/Layer";
import * as Result from "effect/Result";
import * as Stream from "effect/Stream";
import type { Config } from "../../services/Config.ts";
import {
  BadName,
  type PostedQuestion,
  type Poster,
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
import { makeLifecycle } from "./lifecycle.ts";
import type { OpenSession } from "./OpenSession.ts";
import { type Posting, withPostings } from "./postedQuestions.ts";
import { Roster } from "./Roster.ts";
import { makeSessionRecords } from "./records.ts";

/** What a driver changes by itself, such as its folder, is stored at most this often. */
const SAVE_INTERVAL = "1 second";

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
    const windows = yield* Windows;
    const records = yield* makeSessionRecords;
    const roster = new Roster(records);
    const posted = new Map<SessionId, ReadonlyArray<Posting>>();
    const { insert, tellChange, ...lifecycle } = yield* makeLifecycle(
      roster,
      records,
      (id) => posted.get(id) ?? [],
    );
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
        tellChange(id);
      }
    }

    return Sessions.of({
      ...lifecycle,
      add: Effect.fnUntraced(function* (request) {
        const session = yield* insert(request, yield* checkName(request.name ?? ""));
        yield* roster.save();
        return session;
      }),
      closed: Effect.map(records.closed, (all) => all.map(({ id }) => id)),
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
