// A pause must not grow by however far the clock is set back during it.
import * as Clock from "effect/Clock";
import * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { afterFailure, isBackingOff, runsOfLastDay } from "../../src/domain/map/pacing.ts";
import { sleepUntil } from "../../src/domain/time/sleepUntil.ts";

const NOW = Date.UTC(2030, 0, 1);
const HOUR = 3_600_000;

test.each([
  ["left alone", 0, 2500],
  ["set back", -HOUR, 2500],
  ["set ahead, as by sleep", HOUR, 1000],
])("a wait for a time of day, with the clock %s", async (_name, jump, expected) => {
  let slept = 0;
  const clock = {
    currentTimeMillis: Effect.sync(() => NOW + slept + (slept > 0 ? jump : 0)),
    sleep: (duration) =>
      Effect.sync(() => {
        slept += Duration.toMillis(duration);
      }),
  };
  await Effect.runPromise(Effect.provideService(sleepUntil(NOW + 2500, 1000), Clock.Clock, clock));
  expect(slept).toBe(expected);
});

test("a map's back-off and its count of runs end when the clock is set back past them", () => {
  const map = afterFailure({ failuresInARow: 0, automaticRuns: [NOW] }, "It failed.", NOW);
  expect([isBackingOff(map, NOW + 1), runsOfLastDay(map, NOW + 1)]).toEqual([true, [NOW]]);
  expect([isBackingOff(map, NOW - HOUR), runsOfLastDay(map, NOW - HOUR)]).toEqual([false, []]);
});
