import { setTimeout as sleep } from "node:timers/promises";
import { type Instance, inTurn, type Viewer } from "../contender.ts";
import { setEffects } from "../effects.ts";
import { framesAtRest } from "../framesAtRest.ts";
import { median, summarise } from "../report.ts";
import type { Scenario } from "../scenario.ts";

const SESSIONS = 20;
/** For the caret to finish pulsing, and each card to reach its state. */
const SETTLE_MS = 7000;
const WATCH_MS = 5000;

/** Each is one program to its card, whose reason would otherwise name each command of the loop in turn. */
const FLOOD = `sh -c 'echo BUSY-$0; sleep 2; while seq 20000; do sleep 0.05; done' 1\r`;
const SPINNER = `sh -c 'echo BUSY-$0; while printf "\\r%s" $((turn += 1)); do sleep 0.1; done' 1\r`;

/** The window opens last, so that its clock, which moves the cards' times once a minute, does not tick. */
async function openCrowd(instance: Instance): Promise<Viewer> {
  await setEffects(instance, true);
  await inTurn(SESSIONS - 3, async () => instance.server?.run("printf 'IDLE-%s\\n' 1\r", "IDLE-1"));
  await instance.server?.run(SPINNER, "BUSY-1");
  await instance.server?.run(FLOOD, "BUSY-1");
  const [viewer] = (await instance.view(1)) as [Viewer];
  return viewer;
}

export const crowd: Scenario = {
  name: "crowd",
  async run({ stage, report, interleave }) {
    const counts = await interleave(
      async (instance) => {
        const viewer = await openCrowd(instance);
        await sleep(SETTLE_MS);
        return framesAtRest(stage.browser, viewer, WATCH_MS);
      },
      { only: ["ember"], rounds: 1 },
    );

    const figures = summarise(counts, median);
    report.row(`Frames in ${WATCH_MS / 1000} idle seconds, ${SESSIONS} sessions`, figures);
    report.limitTarget(
      `An idle window with ${SESSIONS} sessions draws no frames`,
      figures,
      (ours) => ours === 0,
      "frames",
    );
  },
};
