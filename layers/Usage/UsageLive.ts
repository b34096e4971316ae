/** Its timers are the real clock's, like those of the transcripts that it reads. */

import { setTimeout as delay } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import * as Latch from "effect/Latch";
import * as Layer from "effect/Layer";
import * as Stream from "effect/Stream";
import { Activity } from "../../services/Activity.ts";
import { Sessions } from "../../services/Sessions.ts";
import { catchUpBriefly, Transcripts } from "../../services/Transcripts.ts";
import { type LaunchToMeter, Usage } from "../../services/Usage.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import type { Card, SessionId } from "../../src/domain/session/session.ts";
import { MINUTE_MILLISECONDS } from "../../src/domain/time/durations.ts";
import { mergeWindows } from "../../src/domain/usage/planWindows.ts";
import type { PlanWindow, UsageSnapshot } from "../../src/domain/usage/usage.ts";
import { Account } from "./Account.ts";
import { LaunchMeter } from "./LaunchMeter.ts";
import { makeUsageRecords } from "./records.ts";

const PUBLISH_PAUSE_MILLISECONDS = 200;
const SAVE_PAUSE_MILLISECONDS = 2000;
const SWEEP_PAUSE_MILLISECONDS = 2000;

/** A sub-agent may think for this long between two records, while its parent says nothing. */
const SWEEP_AFTER_SILENCE_MILLISECONDS = 5 * MINUTE_MILLISECONDS;

function hasAgent({ agent, status }: Card): boolean {
  return agent !== null && status.state !== "exited";
}

function pause(milliseconds: number): Effect.Effect<void> {
  return Effect.promise((signal) => delay(milliseconds, undefined, { signal, ref: false }));
}

/** Does the work when the latch is opened: at once after a quiet time, and otherwise after the pause. */
const paced = Effect.fnUntraced(function* (work: Effect.Effect<void>, pauseMilliseconds: number) {
  const latch = yield* Latch.make();
  yield* latch.await.pipe(
    Effect.andThen(latch.close),
    Effect.andThen(work),
    Effect.andThen(pause(pauseMilliseconds)),
    Effect.forever,
    Effect.forkScoped,
  );
  return () => void latch.openUnsafe();
});

const make = Effect.gen(function* () {
  const activity = yield* Activity;
  const sessions = yield* Sessions;
  const transcripts = yield* Transcripts;
  const records = yield* makeUsageRecords;
  const run = yield* FiberSet.makeRuntime<never>();

  const accounts = new Map<SessionId, Account>();
  const launches = new Set<{ readonly account: Account; readonly catchUp: Effect.Effect<void> }>();
  const changes = new Emitter<UsageSnapshot>();
  let windows: ReadonlyArray<PlanWindow> = mergeWindows(yield* records.loadWindows, [], Date.now());
  let storedWindows = windows;
  let snapshot: UsageSnapshot = { sessions: [], windows };

  const accountOf = Effect.fnUntraced(function* (session: SessionId) {
    const stored = accounts.has(session) ? null : yield* records.load(session);
    const account = accounts.get(session) ?? new Account(session, stored);
    accounts.set(session, account);
    return account;
  });

  const publish = Effect.gen(function* () {
    const all = yield* Effect.forEach(yield* sessions.list, (session) =>
      Effect.map(accountOf(session.id), (account) => account.usage(hasAgent(session.card())) ?? []),
    );
    const next = { sessions: all.flat(), windows: mergeWindows(windows, [], Date.now()) };
    if (!isDeepStrictEqual(next, snapshot)) {
      snapshot = next;
      changes.emit(next);
    }
  });

  /** A closed session's account is dropped once it is stored. `reopen` loads it again. */
  const save = Effect.gen(function* () {
    const open = new Set((yield* sessions.list).map(({ id }) => id));
    for (const account of accounts.values()) {
      const usage = account.unsaved();
      if (usage && (yield* records.save(usage))) {
        account.stored = usage;
      }
      const isInUse = open.has(account.session) || [...launches].some((launch) => launch.account === account);
      if (!isInUse && account.unsaved() === null) {
        accounts.delete(account.session);
      }
    }
    if (!isDeepStrictEqual(windows, storedWindows)) {
      storedWindows = windows;
      yield* records.saveWindows(windows);
    }
  });

  yield* Effect.addFinalizer(() => save);
  const publishSoon = yield* paced(publish, PUBLISH_PAUSE_MILLISECONDS);
  const saveSoon = yield* paced(save, SAVE_PAUSE_MILLISECONDS);

  function changed(): void {
    publishSoon();
    saveSoon();
  }

  yield* sessions.changes.pipe(
    Stream.map((cards) => cards.map((card) => `${card.id} ${hasAgent(card)}`).join()),
    Stream.changes,
    Stream.runForEach(() => Effect.sync(changed)),
    Effect.forkScoped,
  );

  const meter = Effect.fnUntraced(function* (launch: LaunchToMeter) {
    const account = yield* accountOf(launch.session);
    const subagents = yield* transcripts.gather(Date.now(), () => metered.openSubagent());
    let heardAt = Date.now();

    // Sub-agents' files can number hundreds, so none is watched, and a quiet launch costs nothing.
    const sweepSoon = yield* paced(
      Effect.map(subagents.sweep, () => {
        if (subagents.hasFiles() && Date.now() - heardAt < SWEEP_AFTER_SILENCE_MILLISECONDS) {
          sweepSoon();
        }
      }),
      SWEEP_PAUSE_MILLISECONDS,
    );

    const metered: LaunchMeter = new LaunchMeter(launch, account, {
      isCountedElsewhere: (id) =>
        [...accounts.values()].some((other) => other !== account && other.ledger.has(id)),
      record: (entry) => void run(activity.record(entry)),
      reportWindows(reported) {
        windows = mergeWindows(windows, reported, Date.now());
      },
      findSubagents: subagents.add,
      heard() {
        heardAt = Date.now();
        sweepSoon();
        changed();
      },
    });

    const entry = { account, catchUp: Effect.andThen(launch.catchUp, subagents.sweep) };
    launches.add(entry);
    const stopFollowing = launch.onChange(() => metered.followState());
    yield* Effect.addFinalizer(() =>
      Effect.map(catchUpBriefly(subagents.sweep), () => {
        stopFollowing();
        metered.end();
        launches.delete(entry);
        changed();
      }),
    );
    return metered;
  });

  const current = Effect.gen(function* () {
    yield* Effect.forEach([...launches], ({ catchUp }) => catchUp, { concurrency: "unbounded" });
    yield* publish;
    return snapshot;
  });

  const snapshots = changes.stream(() => snapshot);
  return Usage.of({ meter, current, changes: Stream.unwrap(Effect.as(publish, snapshots)) });
});

export const UsageLive = Layer.effect(Usage, make);
