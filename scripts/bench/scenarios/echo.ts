import { setTimeout as sleep } from "node:timers/promises";
import { inTurn, type Viewer } from "../contender.ts";
import { outputFile } from "../output.ts";
import { type Figures, percentile, type Report, summarise } from "../report.ts";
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

function echoPercentile(samples: Map<string, number[][]>, percent: number): Figures {
  return summarise(samples, (rounds) => percentile(rounds.flat(), percent));
}

export function reportEcho(report: Report, condition: string, samples: Map<string, number[][]>): void {
  for (const percent of [50, 99]) {
    report.row(`Echo p${percent}, ${condition} (ms)`, echoPercentile(samples, percent));
  }
}

function reportFloodedEcho(report: Report, condition: string, samples: Map<string, number[][]>): void {
  const label = `Echo p99, ${condition}`;
  const figures = echoPercentile(samples, 99);
  reportEcho(report, condition, samples);
  report.ratioTarget(label, figures, "ttyd", 0.25);
  report.limitTarget(`${label}: at most 50 ms`, figures, (ours) => ours <= 50, "ms");
}

export const echo: Scenario = {
  name: "echo",
  async run({ stage, sizes, report, interleave }) {
    const quiet = await interleave(async (instance) => {
      const [typed] = (await instance.view(1)) as [Viewer];
      return timeKeystrokes(typed, sizes);
    });
    reportEcho(report, "quiet", quiet);
    report.ratioTarget("Echo p50, quiet", echoPercentile(quiet, 50), "ttyd", 1);

    const flood = outputFile(stage.folder, "plain", { bytes: 5_000_000 });
    async function typeBesideFlood(viewers: Viewer[] | undefined): Promise<number[]> {
      const [typed, beside] = viewers as [Viewer, Viewer];
      await beside.type(`while cat '${flood}'; do :; done\r`);
      return timeKeystrokes(typed, sizes);
    }

    const together = await interleave(
      async (instance) => typeBesideFlood(await instance.viewSideBySide?.()),
      {
        only: ["ttyd", "ember"],
      },
    );
    reportFloodedEcho(report, "a flood in the same window", together);

    const apart = await interleave(async (instance) => typeBesideFlood(await instance.view(2)));
    reportFloodedEcho(report, "a flood in another window", apart);
  },
};
