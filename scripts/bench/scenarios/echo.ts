import { setTimeout as sleep } from "node:timers/promises";
import { inTurn, type Viewer } from "../contender.ts";
import { outputFile } from "../output.ts";
import { percentile, type Report, summarise } from "../report.ts";
import type { Scenario, Sizes } from "../scenario.ts";

/** A very fast typist. Keys sent back to back would be batched, as no person's are. */
const KEY_GAP_MS = 25;
const WARM_UP_MS = 500;

/** Types one round's share of the keystrokes into `cat`, and gives the time that each took to show. */
export async function timeKeystrokes(viewer: Viewer, { keystrokes, rounds }: Sizes): Promise<number[]> {
  await viewer.timeUntil("printf 'TYPE-%s ' NOW; cat\r", "TYPE-NOW");
  await sleep(WARM_UP_MS);
  return inTurn(Math.ceil(keystrokes / rounds), async () => {
    await sleep(KEY_GAP_MS);
    return viewer.timeEcho();
  });
}

export function reportEcho(report: Report, condition: string, samples: Map<string, number[][]>): void {
  for (const percent of [50, 99]) {
    const figures = summarise(samples, (rounds) => percentile(rounds.flat(), percent));
    report.row(`Echo p${percent}, ${condition} (ms)`, figures);
  }
}

export const echo: Scenario = {
  name: "echo",
  async run({ stage, sizes, report, interleave }) {
    const quiet = await interleave(async (instance) => {
      const [typed] = (await instance.view(1)) as [Viewer];
      return timeKeystrokes(typed, sizes);
    });
    reportEcho(report, "quiet", quiet);

    const flood = outputFile(stage.folder, "plain", { bytes: 5_000_000 });
    const flooded = await interleave(async (instance) => {
      const [typed, beside] = (await instance.view(2)) as [Viewer, Viewer];
      await beside.type(`while cat '${flood}'; do :; done\r`);
      return timeKeystrokes(typed, sizes);
    });
    reportEcho(report, "beside a flood", flooded);
  },
};
