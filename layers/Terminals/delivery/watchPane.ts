import type * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import type * as Scope from "effect/Scope";
import type { Pane } from "../../../services/Panes.ts";
import type { StatusSignal } from "../../../src/domain/status/signals.ts";

/** Waits until `holds`, which is tried at once and after each of the pane's signals. */
export function until(pane: Pane, holds: () => boolean): Effect.Effect<void> {
  return Effect.callback((resume) => {
    if (holds()) {
      return resume(Effect.void);
    }
    const stop = pane.onSignal(() => {
      if (holds()) {
        stop();
        resume(Effect.void);
      }
    });
    return Effect.sync(stop);
    // Listeners are called in turn, and keys typed from one would reach the others out of order.
  }).pipe(Effect.andThen(Effect.yieldNow));
}

/** Like `until`, but gives false if it takes longer than `patience`. */
export function within(pane: Pane, patience: Duration.Input, holds: () => boolean): Effect.Effect<boolean> {
  return Effect.map(Effect.timeoutOption(until(pane, holds), patience), Option.isSome);
}

export function listen(
  pane: Pane,
  listener: (signal: StatusSignal) => void,
): Effect.Effect<void, never, Scope.Scope> {
  const subscribe = Effect.sync(() => pane.onSignal(listener));
  return Effect.asVoid(Effect.acquireRelease(subscribe, (stop) => Effect.sync(stop)));
}

/** Screens are sampled, so the tracker may be a frame behind. This brings it up to the last byte. */
export function lookAfresh(pane: Pane): Effect.Effect<void> {
  const look = Effect.map(pane.screen(), (screen) => pane.signal({ kind: "screen", screen }));
  // Whoever closed the pane is about to interrupt this, and knows the reason.
  return Effect.suspend(() => (pane.scope.state._tag === "Closed" ? Effect.never : look));
}
