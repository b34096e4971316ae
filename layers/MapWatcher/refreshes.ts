import * as Cause from "effect/Cause";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Fiber from "effect/Fiber";
import { Config } from "../../services/Config.ts";
import { MapFailed, type Work } from "../../services/MapWatcher.ts";
import { afterCancel, isRunDue, reasonToHold } from "../../src/domain/map/pacing.ts";
import { marksOf } from "../../src/domain/map/statusOf.ts";
import type { OpenMap } from "./OpenMap.ts";
import { type Occasion, refresh } from "./refresh.ts";

export const makeRefreshes = Effect.gen(function* () {
  const config = yield* Config;
  const scope = yield* Effect.scope;
  const provided = Effect.provide(yield* Effect.context<Effect.Services<ReturnType<typeof refresh>>>());

  /** A refresh that is still waiting for its turn will see all that a further one would. */
  const start = Effect.fnUntraced(function* (open: OpenMap, occasion: Occasion) {
    const waiting = [...open.jobs][1];
    if (waiting !== undefined) {
      return waiting;
    }
    const job = yield* Effect.forkIn(provided(refresh(open, occasion)), scope, { startImmediately: true });
    open.jobs.add(job);
    job.addObserver(() => open.jobs.delete(job));
    return job;
  });

  /** The next probe would say the same, but may be minutes away. A refresh that has begun decides for itself. */
  const showHold = Effect.fnUntraced(function* (open: OpenMap) {
    const settings = yield* config.settings;
    const now = yield* Clock.currentTimeMillis;
    const map = yield* open.stored;
    const found = marksOf(map.sources, open.readings);
    if (open.jobs.size === 0 && isRunDue(map, found)) {
      open.held = reasonToHold(map, found, settings.map, now);
      open.changed();
    }
  });

  const cancel = Effect.fnUntraced(function* (open: OpenMap) {
    const wasWorking = open.progress !== null;
    yield* Fiber.interruptAll([...open.jobs].reverse());
    if (wasWorking) {
      yield* open.update((map) => afterCancel(map, marksOf(map.sources, open.readings)));
      yield* showHold(open);
    }
    return wasWorking;
  });

  const work = Effect.fnUntraced(function* (open: OpenMap, { environment, caller }: Work) {
    yield* open.stored;
    const job = yield* start(open, { isAutomatic: false, environment });
    if (caller === "leaves") {
      return;
    }
    const exit = yield* Effect.onInterrupt(Fiber.await(job), () =>
      caller === "owns" ? Effect.ignore(cancel(open)) : Effect.void,
    );
    const wasCancelled = Exit.isFailure(exit) && Cause.hasInterruptsOnly(exit.cause);
    yield* wasCancelled
      ? new MapFailed({ message: `Cancelled. \`ember map refresh ${open.id}\` starts again.` })
      : exit;
  });

  return { start, cancel, work };
});
