import * as Effect from "effect/Effect";
import * as FiberMap from "effect/FiberMap";
import { Panes } from "../../services/Panes.ts";
import { limits } from "../../src/domain/limits.ts";
import type { PaneId } from "../../src/domain/session/session.ts";

/** Deletes the history of closed panes: soon, but not before `reopen` has had its chance to show it. */
export const makeClosedHistory = Effect.gen(function* () {
  const panes = yield* Panes;
  const pending = new Set<PaneId>();
  yield* Effect.addFinalizer(() => panes.deleteHistory([...pending]));
  const timers = yield* FiberMap.make<PaneId>();
  // A fiber that the closing command forked would keep all of that command's context for as long as it sleeps.
  const startTimer = yield* FiberMap.runtime(timers)<never>();

  const deleteLater = Effect.fnUntraced(function* (id: PaneId) {
    yield* Effect.sleep(`${limits.closedHistoryMinutes} minutes`);
    pending.delete(id);
    yield* panes.deleteHistory([id]);
  });

  return {
    discard: (ids: ReadonlyArray<PaneId>): Effect.Effect<void> =>
      Effect.sync(() => {
        for (const id of ids) {
          pending.add(id);
          startTimer(id, deleteLater(id));
        }
      }),
    /** For a pane that has been reopened. */
    keep: (id: PaneId): Effect.Effect<void> =>
      Effect.suspend(() => {
        pending.delete(id);
        return FiberMap.remove(timers, id);
      }),
  };
});
