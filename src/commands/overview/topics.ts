/** What Overview watches, only for as long as it is open. */
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Equivalence from "effect/Equivalence";
import * as Stream from "effect/Stream";
import { Activity } from "../../../services/Activity.ts";
import { type Session, Sessions } from "../../../services/Sessions.ts";
import { type ActivityNews, CHART_MINUTES, FEED_ENTRIES, FEED_KINDS } from "../../domain/activity/feed.ts";
import type { Glimpse, GlimpseNews } from "../../domain/overview/glimpse.ts";
import type { SessionId } from "../../domain/session/session.ts";
import { MINUTE_MILLISECONDS } from "../../domain/time/durations.ts";
import { showQuestion } from "./page.ts";

/** However many sessions change, they are looked at no more often than this. */
const PAUSE = "150 millis";

const glimpseOf = Effect.fnUntraced(function* (session: Session) {
  const questions = yield* Effect.forEach(session.questions(), (question) => showQuestion(session, question));
  return { session: session.id, questions, reply: session.driver.lastReply?.() ?? null } satisfies Glimpse;
});

/**
 * Gives the session whenever its glimpse may have changed. A dialog's highlight, or the end of a reply,
 * can come with no change to the card. All that it prints while it works changes nothing.
 */
function stirsOf(session: Session): Stream.Stream<Session> {
  return session.updates.pipe(
    Stream.map(({ status }) => status.state === "working"),
    Stream.changesWith((wasWorking, isWorking) => wasWorking && isWorking),
    Stream.map(() => session),
  );
}

export const glimpseNews = Effect.gen(function* () {
  const sessions = yield* Sessions;
  const stirred = new Set<Session>();
  let told: ReadonlyMap<SessionId, string | undefined> | undefined;

  const look = Effect.gen(function* () {
    const open = yield* sessions.list;
    const before = told;
    const due = open.filter((session) => stirred.has(session) || !before?.has(session.id));
    stirred.clear();

    const now = new Map(open.map(({ id }) => [id, before?.get(id)]));
    const glimpses = yield* Effect.forEach(due, glimpseOf, { concurrency: "unbounded" });
    for (const glimpse of glimpses) {
      now.set(glimpse.session, JSON.stringify(glimpse));
    }
    told = now;

    const changed = glimpses.filter(({ session }) => before?.get(session) !== now.get(session));
    const news: GlimpseNews = { present: [...now.keys()], changed };
    return changed.length > 0 || before?.size !== now.size ? [news] : [];
  });
  const lookThenPause = Stream.concat(
    Stream.fromIterableEffect(look),
    Stream.fromEffectDrain(Effect.sleep(PAUSE)),
  );

  function stirsAmong(open: ReadonlyArray<Session>): Stream.Stream<unknown> {
    const stirs = Stream.mergeAll(open.map(stirsOf), { concurrency: "unbounded" });
    // One look even with no session, to say that there is none.
    return Stream.concat(
      Stream.succeed(stirred),
      Stream.map(stirs, (session) => stirred.add(session)),
    );
  }

  return sessions.changes.pipe(
    Stream.mapEffect(() => sessions.list),
    Stream.changesWith(Equivalence.Array(Equivalence.strictEqual<Session>())),
    Stream.switchMap(stirsAmong),
    Stream.buffer({ capacity: 1, strategy: "sliding" }),
    Stream.flatMap(() => lookThenPause),
  );
});

export const activityNews = Effect.gen(function* () {
  const activity = yield* Activity;

  const past = Effect.gen(function* () {
    const all = yield* activity.query({ kinds: FEED_KINDS, limit: FEED_ENTRIES });
    const edits = yield* activity.query({ kinds: ["edit"], limit: FEED_ENTRIES });
    const counts = yield* activity.countByMinute(
      (yield* Clock.currentTimeMillis) - CHART_MINUTES * MINUTE_MILLISECONDS,
    );
    return { kind: "past", entries: [...all, ...edits], counts } satisfies ActivityNews;
  }).pipe(Effect.catch(({ message }) => Effect.succeed<ActivityNews>({ kind: "failed", message })));

  // The first batch is empty, and shows that no later one can be missed.
  return Stream.mapEffect(activity.batches, (entries, index) =>
    index === 0 ? past : Effect.succeed<ActivityNews>({ kind: "added", entries }),
  );
});
