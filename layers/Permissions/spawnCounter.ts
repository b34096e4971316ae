import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Schema from "effect/Schema";
import * as Semaphore from "effect/Semaphore";
import { Jobs } from "../../services/Jobs.ts";
import { NotPermitted } from "../../services/Permissions.ts";
import { Store } from "../../services/Store.ts";
import { objectionToSpawn } from "../../src/domain/permission/rules.ts";
import { MINUTE_MILLISECONDS } from "../../src/domain/time/durations.ts";
import { isRecent } from "../../src/domain/time/isRecent.ts";
import { keyOf, type Owner } from "../../src/domain/work/owner.ts";
import { makeCountOpen } from "./countOpen.ts";

const Row = Schema.Struct({ session: Schema.String, count: Schema.Int });

interface Tally {
  /** What was counted when no spawn was last under way, and what has been let through since. */
  total: number;
  underWay: number;
  recent: number[];
}

/** Counts spawns as they are let through, since calls made at once would all see the same sessions. */
export const makeSpawnCounter = Effect.gen(function* () {
  const jobs = yield* Jobs;
  const countOpen = yield* makeCountOpen;
  const store = yield* Store;
  const counting = yield* Semaphore.make(1);
  const tallies = new Map<string, Tally>();
  const rows = yield* store.select(Row, ["SELECT session, count FROM spawn_counts"]);
  const counts = new Map(rows.map(({ session, count }) => [session, count]));

  /** The orchestrator has no end, so only its open sessions count. */
  function spawnsOf(owner: Owner): Effect.Effect<number> {
    return owner.kind === "session" ? Effect.sync(() => counts.get(owner.session) ?? 0) : countOpen(owner);
  }

  function count(owner: Owner): Effect.Effect<void> {
    if (owner.kind !== "session") {
      return Effect.void;
    }
    const total = (counts.get(owner.session) ?? 0) + 1;
    counts.set(owner.session, total);
    return store
      .write(["INSERT OR REPLACE INTO spawn_counts (session, count) VALUES (?, ?)", owner.session, total])
      .pipe(Effect.catch(({ message }) => Effect.logWarning(message)));
  }

  function tallyOf(owner: Owner, now: number): Tally {
    for (const [key, other] of tallies) {
      other.recent = other.recent.filter((time) => isRecent(time, now, MINUTE_MILLISECONDS));
      if (other.underWay === 0 && other.recent.length === 0) {
        tallies.delete(key);
      }
    }
    const key = keyOf(owner);
    const tally = tallies.get(key) ?? { total: 0, underWay: 0, recent: [] };
    tallies.set(key, tally);
    return tally;
  }

  const check = Effect.fnUntraced(function* (owner: Owner) {
    const now = yield* Clock.currentTimeMillis;
    const tally = tallyOf(owner, now);
    if (tally.underWay === 0) {
      tally.total = yield* spawnsOf(owner);
    }
    const message = objectionToSpawn(owner.kind === "orchestrator" ? "orchestrator" : "agent", tally, now);
    return message === undefined ? { tally, now } : yield* new NotPermitted({ message });
  });

  const reserve = Effect.fnUntraced(function* (owner: Owner) {
    const { tally, now } = yield* check(owner);
    tally.total++;
    tally.underWay++;
    tally.recent.push(now);
    return { tally, now, before: (yield* jobs.startedBy(owner)).length };
  });

  const reserveSpawn = Effect.fnUntraced(function* (owner: Owner) {
    yield* Effect.acquireRelease(
      counting.withPermit(reserve(owner)),
      Effect.fnUntraced(function* ({ tally, now, before }, exit) {
        // A call may fail, or be given up, after its session has started.
        if (Exit.isSuccess(exit) || (yield* jobs.startedBy(owner)).length > before) {
          yield* count(owner);
        } else if (tally.recent.includes(now)) {
          tally.recent.splice(tally.recent.indexOf(now), 1);
        }
        tally.underWay--;
      }),
    );
  });

  return {
    spawnsOf,
    checkSpawn: (owner: Owner) => Effect.asVoid(counting.withPermit(check(owner))),
    reserveSpawn,
  };
});
