// The limits that are tried on code in this process, whose heap `vitest.config.ts` caps.
import { getHeapStatistics } from "node:v8";
import { beforeEach, describe, expect, test } from "vitest";
import { limits } from "../../src/domain/limits.ts";
import { cutsByRule } from "./limits/cuts.ts";
import { cutsInHost } from "./limits/cutsInHost.ts";
import { refusalsInProcess } from "./limits/inProcess.ts";
import { expectKept, expectNamed } from "./limits/verdicts.ts";
import { waitsInHost } from "./limits/waits.ts";

/** Of this thread's time on the processor, for a row and the scene that it sets. A busy machine changes it little. */
const MOST_SECONDS = 20;

/** At its peak. Buffers are outside the heap, and so outside its cap. */
const MOST_MEGABYTES = 1024;

beforeEach(() => {
  const before = process.threadCpuUsage();
  return () => {
    const { user, system } = process.threadCpuUsage(before);
    expect((user + system) / 1e6).toBeLessThan(MOST_SECONDS);
    expect(process.resourceUsage().maxRSS / 1024).toBeLessThan(MOST_MEGABYTES);
  };
});

test("the heap is capped", () => {
  expect(getHeapStatistics().heap_size_limit).toBeLessThan(MOST_MEGABYTES * 2 ** 20);
});

describe.skipIf(process.platform === "win32")("in this process", () => {
  test.for(Object.entries(refusalsInProcess))("input past %s is refused", async ([name, row]) => {
    expectNamed(name, await row());
  });

  test.for(Object.entries({ ...cutsByRule, ...cutsInHost }))(
    "no more than %s is kept",
    async ([name, row]) => {
      expectKept(name, await row(limits[name]));
    },
  );

  test.for(Object.entries(waitsInHost))("a wait ends after %s", async ([name, row]) => {
    const [said, expected] = await row(limits[name] * (name.endsWith("Minutes") ? 60_000 : 1000));
    expect(said).toMatch(expected);
  });
});
