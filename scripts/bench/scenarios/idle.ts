import { setTimeout as sleep } from "node:timers/promises";
import type { Viewer } from "../contender.ts";
import { framesAtRest } from "../framesAtRest.ts";
import { median, summarise } from "../report.ts";
import type { Scenario } from "../scenario.ts";

/** For a new session to stop counting as working, and for its card to stop moving. */
const SETTLE_MS = 5000;
const WATCH_MS = 5000;

export const idle: Scenario = {
  name: "idle",
  async run({ stage, report, interleave }) {
    const counts = await interleave(
      async (instance) => {
        const [viewer] = (await instance.view(1)) as [Viewer];
        await sleep(SETTLE_MS);
        return framesAtRest(stage.browser, viewer, WATCH_MS);
      },
      { only: ["ttyd", "ember"], rounds: 1 },
    );

    const figures = summarise(counts, median);
    report.row(`Frames in ${WATCH_MS / 1000} idle seconds`, figures);
    report.limitTarget("An idle window draws no frames", figures, (ours) => ours === 0, "frames");
  },
};
