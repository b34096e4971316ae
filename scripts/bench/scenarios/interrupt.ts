import { setTimeout as sleep } from "node:timers/promises";
import { PROMPT, type Viewer } from "../contender.ts";
import { median, summarise } from "../report.ts";
import type { Scenario } from "../scenario.ts";

const PRESSES_PER_ROUND = 4;

/** A contender with no flow control needs many seconds for each press, so it gets fewer. */
const PATIENCE_MS = 2000;

/** Long enough for every buffer between `yes` and the viewer to fill. */
const FLOOD_MS = 500;

export const interrupt: Scenario = {
  name: "interrupt",
  async run({ report, interleave }) {
    const times = await interleave(async (instance) => {
      const [viewer] = (await instance.view(1)) as [Viewer];
      const presses: number[] = [];
      while (presses.length < PRESSES_PER_ROUND && presses.every((time) => time < PATIENCE_MS)) {
        await viewer.type("yes\r");
        await sleep(FLOOD_MS);
        presses.push(await viewer.timeUntil("\x03", PROMPT));
      }
      return presses;
    });

    const typical = summarise(times, (rounds) => median(rounds.flat()));
    const worst = summarise(times, (rounds) => Math.max(...rounds.flat()));
    report.row("Ctrl+C under yes, median (ms)", typical);
    report.row("Ctrl+C under yes, worst (ms)", worst);
    report.limitTarget("Ctrl+C under yes, median: under 100 ms", typical, (ours) => ours < 100, "ms");
    report.limitTarget("Ctrl+C under yes, worst: under 100 ms", worst, (ours) => ours < 100, "ms");
  },
};
