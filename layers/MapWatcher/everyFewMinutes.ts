import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import * as Stream from "effect/Stream";
import { Config } from "../../services/Config.ts";
import { MINUTE_MILLISECONDS } from "../../src/domain/time/durations.ts";

/** A host that has just started has sessions to restore first. */
const FIRST_MILLISECONDS = 10_000;

/** Does the work every `map.probeMinutes`, and at once when that setting changes, until the scope closes. */
export const everyFewMinutes = Effect.fnUntraced(function* (work: Effect.Effect<void>) {
  const config = yield* Config;
  const changed = yield* Latch.make();
  let minutes = (yield* config.settings).map.probeMinutes;

  yield* config.changes.pipe(
    Stream.map(({ settings }) => settings.map.probeMinutes),
    Stream.filter((wanted) => wanted !== minutes),
    Stream.runForEach((wanted) => {
      minutes = wanted;
      return changed.open;
    }),
    Effect.forkScoped,
  );

  const round = Effect.gen(function* () {
    yield* changed.close;
    yield* work;
    yield* Effect.timeoutOption(changed.await, minutes * MINUTE_MILLISECONDS);
  });
  yield* Effect.forkScoped(Effect.delay(Effect.forever(round), FIRST_MILLISECONDS), {
    startImmediately: true,
  });
});
