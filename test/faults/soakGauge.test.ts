import { expect, test } from "vitest";
import { startChurn } from "./support/churn.ts";
import { grown } from "./support/growth.ts";
import { isLinux } from "./support/host.ts";
import { MEGABYTE } from "./support/probe.ts";

test.skipIf(!isLinux)("the soak's gauge sees a leak, after one of its rounds", async ({ onTestFinished }) => {
  const { probe, round, measure } = await startChurn(onTestFinished);
  await round(0);
  const before = await measure();
  for (let count = 0; count < 20; count++) {
    await probe.leak(MEGABYTE);
  }
  const leaks = ["liveBytes", "descriptors", "watchers"];
  expect(grown(before, await measure())).toEqual(expect.arrayContaining(leaks));
  expect(grown(before, before)).toEqual([]);
});
