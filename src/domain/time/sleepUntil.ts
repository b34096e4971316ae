import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";

/**
 * Looks at the time of day every so often, since timers stand still while the machine sleeps. A clock
 * that is set back meanwhile makes the wait no longer.
 */
export const sleepUntil = Effect.fnUntraced(function* (moment: number, lookMilliseconds: number) {
  let left = moment - (yield* Clock.currentTimeMillis);
  while (left > 0) {
    const step = Math.min(left, lookMilliseconds);
    yield* Effect.sleep(step);
    left = Math.min(left - step, moment - (yield* Clock.currentTimeMillis));
  }
});
