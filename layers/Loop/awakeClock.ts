/** A clock that stands still while the machine sleeps, or while the process is suspended. */
import type * as Clock from "effect/Clock";
import * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";

const TICK_MILLISECONDS = 1000;
/** No wait is longer than a tick, so a longer gap between two looks at the clock was not spent awake. */
const LONGEST_GAP_MILLISECONDS = 5000;
const NANOS_IN_MILLISECOND = 1_000_000;

/** Its time of day is the true one. Its sleeps, and so all timeouts, and its monotonic time count only time awake. */
export function awakeClock(clock: Clock.Clock): Clock.Clock {
  const read = () => Number(clock.monotonicTimeNanosUnsafe()) / NANOS_IN_MILLISECOND;
  let lastLook = read();
  let awake = 0;

  function now(): number {
    const look = read();
    awake += Math.min(look - lastLook, LONGEST_GAP_MILLISECONDS);
    lastLook = look;
    return awake;
  }
  const nanos = () => BigInt(Math.round(now() * NANOS_IN_MILLISECOND));

  const sleep = Effect.fnUntraced(function* (duration: Duration.Duration) {
    const end = now() + Duration.toMillis(duration);
    do {
      yield* clock.sleep(Duration.millis(Math.min(Math.ceil(end - now()), TICK_MILLISECONDS)));
    } while (now() < end);
  });

  return {
    currentTimeMillisUnsafe: () => clock.currentTimeMillisUnsafe(),
    currentTimeMillis: clock.currentTimeMillis,
    currentTimeNanosUnsafe: () => clock.currentTimeNanosUnsafe(),
    currentTimeNanos: clock.currentTimeNanos,
    monotonicTimeNanosUnsafe: nanos,
    monotonicTimeNanos: Effect.sync(nanos),
    sleep,
  };
}

export function awakeMilliseconds(clock: Clock.Clock): number {
  return Number(clock.monotonicTimeNanosUnsafe()) / NANOS_IN_MILLISECOND;
}
