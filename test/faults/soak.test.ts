import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { startChurn } from "./support/churn.ts";
import { floorOf, grown } from "./support/growth.ts";
import { isLinux } from "./support/host.ts";
import type { Holdings } from "./support/probe.ts";

const MINUTE = 60_000;
const LENGTH = Number(process.env.EMBER_SOAK_MINUTES) * MINUTE;
const ROUND_MILLISECONDS = 6000;
/** The first part is for warming up: compiled code and caches. The second is what the last is held to. */
const PARTS = 4;

const options = { skip: !isLinux, timeout: LENGTH + 10 * MINUTE };

test("opening and closing sessions leaves the host flat", options, async ({ onTestFinished }) => {
  const { host, round, measure } = await startChurn(onTestFinished);
  const parts: Holdings[][] = [];
  let rounds = 0;
  const started = performance.now();

  while (parts.length < PARTS) {
    const samples: Holdings[] = [];
    const end = started + (LENGTH * (parts.length + 1)) / PARTS;
    while (samples.length === 0 || performance.now() < end) {
      await Promise.all([round(rounds++), sleep(ROUND_MILLISECONDS)]);
      samples.push(await measure());
      console.log(`Round ${rounds}:`, JSON.stringify(samples.at(-1)));
    }
    parts.push(samples);
  }

  const floors = parts.map(floorOf);
  console.table(floors.map((floor, index) => ({ rounds: parts[index].length, ...floor })));
  expect(grown(floors[1], floors.at(-1))).toEqual([]);
  expect(host.log()).toBe("");
});
