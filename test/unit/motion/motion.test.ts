import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { defaultSettings } from "../../../src/domain/config/settings.ts";
import {
  advanceComet,
  cometAt,
  dipped,
  LONGEST_TRAIL,
  placeOf,
  trailOutline,
} from "../../../src/domain/motion/comet.ts";
import { FrameGovernor } from "../../../src/domain/motion/FrameGovernor.ts";
import { OutputRate } from "../../../src/domain/motion/OutputRate.ts";
import { pulseDepth } from "../../../src/domain/motion/pulse.ts";
import { advanceSpring, isRestingAt, restingAt, settleSpring } from "../../../src/domain/motion/spring.ts";
import { followGesture, NO_GESTURE, rowsTurned, rubberBand } from "../../../src/domain/motion/wheel.ts";

const FRAME = 1 / 60;
const { cursor, motion } = defaultSettings;
const between = (min, max) => fc.double({ min, max, noNaN: true });
const anyTuning = fc.record({ stiffness: between(20, 4000), damping: between(0.3, 2) });

describe("a spring", () => {
  test("takes the slide 90% of the way in about 140 ms, and never past its end", () => {
    const tuning = { stiffness: motion.slideStiffness, damping: motion.slideDamping };
    const at = (milliseconds) => advanceSpring(restingAt(0), 1, tuning, milliseconds / 1000).value;
    expect(at(135)).toBeLessThan(0.9);
    expect(at(145)).toBeGreaterThan(0.9);
    expect(Math.max(...Array.from({ length: 1000 }, (_, time) => at(time)))).toBeLessThanOrEqual(1);
  });

  test("agrees with the equation of motion, integrated in tiny steps", () => {
    const property = fc.property(anyTuning, between(-50, 50), (tuning, startingSpeed) => {
      let [value, velocity] = [0, startingSpeed];
      for (let step = 0; step < 20_000; step++) {
        const friction = 2 * tuning.damping * Math.sqrt(tuning.stiffness) * velocity;
        velocity += (tuning.stiffness * (1 - value) - friction) * 5e-6;
        value += velocity * 5e-6;
      }
      const exact = advanceSpring({ value: 0, velocity: startingSpeed }, 1, tuning, 0.1);
      expect(exact.value).toBeCloseTo(value, 2);
      expect(exact.velocity).toBeCloseTo(velocity, 1);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("comes to a full stop under any settings, however long a step is", () => {
    const property = fc.property(anyTuning, between(FRAME / 3, 1000), (tuning, seconds) => {
      let state = restingAt(0);
      for (let time = 0; time < 10; time += seconds) {
        state = settleSpring(state, 500, tuning, seconds, 0.3);
      }
      expect(isRestingAt(state, 500)).toBe(true);
    });
    fc.assert(property, { seed: 2 });
  });
});

describe("the comet", () => {
  const tuning = { head: cursor, tail: { stiffness: cursor.trailStiffness, damping: 1 } };

  function fly(start, targetAt, frames, chosen = tuning) {
    let comet = start;
    return Array.from({ length: frames }, (_, frame) => {
      comet = advanceComet(comet, targetAt(frame), chosen, FRAME);
      return comet;
    });
  }

  function longestTrail(flight) {
    return Math.max(
      ...flight.map(({ head, tail }) => Math.hypot(head.x.value - tail.x.value, head.y.value - tail.y.value)),
    );
  }

  const origin = cometAt({ x: 0, y: 0 });
  const typing = (framesAKey) => (frame) => ({ x: 8 * Math.ceil(frame / framesAKey), y: 0 });

  test("has a longer trail for faster typing, and none when that is turned off", () => {
    const [slow, brisk, held] = [15, 5, 2].map((gap) => longestTrail(fly(origin, typing(gap), 90)));
    expect(brisk).toBeGreaterThan(1.5 * slow);
    expect(held).toBeGreaterThan(1.5 * brisk);
    expect(longestTrail(fly(origin, typing(2), 90, { ...tuning, tail: null }))).toBe(0);
  });

  test("keeps its trail in reach across the whole screen, and stops on the cursor", () => {
    const flight = fly(origin, () => ({ x: 2000, y: 900 }), 45);
    expect(longestTrail(flight)).toBeCloseTo(LONGEST_TRAIL);
    expect(flight.at(-1)).toEqual(cometAt({ x: 2000, y: 900 }));
  });

  test("dips by a few pixels, and comes back", () => {
    const depths = fly(dipped(origin), () => ({ x: 0, y: 0 }), 30).map(({ head }) => placeOf(head).y);
    expect(Math.max(...depths)).toBeCloseTo(5, 0);
    expect(depths.at(-1)).toBe(0);
  });

  test("outlines the head and a tapered tail, and nothing between them", () => {
    const outline = trailOutline({ x: 100, y: 0, width: 10, height: 20 }, { x: -50, y: 0 });
    expect(outline.map(({ x, y }) => `${x},${y}`)).toEqual([
      "53,6",
      "100,0",
      "110,0",
      "110,20",
      "100,20",
      "53,14",
    ]);
  });
});

test("the pulse lasts a few seconds, in whole pulses", () => {
  expect([0, 600, 1200, 3000, 3600].map((time) => pulseDepth(time, 1200))).toEqual([0, 1, 0, 1, null]);
  expect([2500, 5000].map((time) => pulseDepth(time, 5000))).toEqual([1, null]);
  expect(pulseDepth(0, 0)).toBeNull();
});

describe("shedding", () => {
  function windowAtWork() {
    const governor = new FrameGovernor();
    let now = 0;
    return (frame, milliseconds) => {
      let isShedding = false;
      for (const end = now + milliseconds; now < end; ) {
        now += frame;
        isShedding = governor.record(frame, now);
      }
      return isShedding;
    };
  }

  test("begins past a median of 26 ms, and not for a stall", () => {
    const run = windowAtWork();
    expect([run(16, 1000), run(400, 2000), run(26, 2000), run(27, 1000)]).toEqual([
      false,
      false,
      false,
      true,
    ]);
  });

  test("ends only well below that, and only after a pause", () => {
    const run = windowAtWork();
    expect([run(40, 1200), run(16, 3000), run(23, 60_000), run(16, 1000)]).toEqual([true, true, true, false]);
  });

  test("lasts longer when the effects slow the window again at once", () => {
    const run = windowAtWork();
    expect([run(40, 1200), run(16, 5500), run(40, 1200)]).toEqual([true, false, true]);
    expect([run(16, 8000), run(16, 3000)]).toEqual([true, false]);
  });
});

test("the output rate finds a steady stream's, and forgets a burst", () => {
  const rate = new OutputRate();
  for (let time = 0; time <= 2000; time += 10) {
    rate.add(240, time);
  }
  expect(rate.at(2005) / 24_000).toBeCloseTo(1, 2);
  rate.add(1_000_000, 3000);
  expect(rate.at(3000)).toBeGreaterThan(24_000);
  expect(rate.at(4500)).toBeLessThan(24_000);
});

describe("the wheel", () => {
  function rowsOf(deltas, gap, { deltaMode = 0, ...scale } = {}) {
    let gesture = NO_GESTURE;
    return deltas.map((deltaY, index) => {
      const turn = { deltaY, deltaMode, timeStamp: index * gap };
      gesture = followGesture(gesture, turn);
      return rowsTurned(turn, gesture, { rowHeight: 20, pageRows: 30, speed: 1, hasInertia: true, ...scale });
    });
  }

  test("goes three rows a notch, and further when it is spun", () => {
    expect(rowsOf([120, 120, -120], 200)).toEqual([3, 3, -3]);
    expect(rowsOf([120, 120, 120, 120, -120], 30)).toEqual([3, 4, 4, 5, -3]);
    expect(rowsOf([120, 120, 120], 30, { hasInertia: false })).toEqual([3, 3, 3]);
  });

  test("adds nothing to a trackpad's swipe, even where that is as fast as a notch", () => {
    expect(rowsOf([4, 30, 120, 120, 120, 60, 2], 16)).toEqual([0.2, 1.5, 6, 6, 6, 3, 0.1]);
  });

  test("takes lines and pages, follows scroll.speed, and never rounds a notch away", () => {
    expect(rowsOf([3], 0, { deltaMode: 1, speed: 2 })).toEqual([6]);
    expect(rowsOf([-1], 0, { deltaMode: 2 })).toEqual([-30]);
    expect(rowsOf([-53], 0, { speed: 0.2 })).toEqual([-1]);
  });

  test("gives ever less past an end", () => {
    expect([0, 112, -112, 336].map(rubberBand)).toEqual([0, 28, -28, 42]);
    expect(rubberBand(1e6)).toBeLessThan(56);
  });
});
