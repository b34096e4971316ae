import * as Clock from "effect/Clock";
import * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import { Panes } from "../../services/Panes.ts";
import { limits } from "../../src/domain/limits.ts";
import type { PaneId } from "../../src/domain/session/session.ts";

const KEPT_NANOS = Duration.toNanosUnsafe(Duration.minutes(limits.closedHistoryMinutes));

/** Deletes the history of closed panes: soon, but not before `reopen` has had its chance to show it. */
export const makeClosedHistory = Effect.gen(function* () {
  const panes = yield* Panes;
  const clock = yield* Clock.Clock;
  /** When each is due, the soonest first. One fiber serves them all, since each would hold 2 kB as it slept. */
  const pending = new Map<PaneId, bigint>();
  const anyPending = yield* Latch.make(false);
  yield* Effect.addFinalizer(() => panes.deleteHistory([...pending.keys()]));

  const attendToSoonest = Effect.suspend(() => {
    const [soonest] = pending;
    if (soonest === undefined) {
      anyPending.closeUnsafe();
      return anyPending.await;
    }

    const [id, dueAt] = soonest;
    const remaining = dueAt - clock.monotonicTimeNanosUnsafe();
    if (remaining > 0n) {
      return Effect.sleep(Duration.nanos(remaining));
    }
    pending.delete(id);
    return panes.deleteHistory([id]);
  });
  yield* Effect.forkScoped(Effect.forever(attendToSoonest));

  return {
    discard: (ids: ReadonlyArray<PaneId>): Effect.Effect<void> =>
      Effect.sync(() => {
        for (const id of ids) {
          pending.set(id, clock.monotonicTimeNanosUnsafe() + KEPT_NANOS);
        }
        anyPending.openUnsafe();
      }),
    /** For a pane that has been reopened. */
    keep: (id: PaneId): Effect.Effect<void> => Effect.sync(() => void pending.delete(id)),
  };
});
