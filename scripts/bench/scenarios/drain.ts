import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Viewer } from "../contender.ts";
import { END_MARK, OUTPUT_KINDS, outputFile, printThenMark } from "../output.ts";
import { median, relativeTo, summarise } from "../report.ts";
import type { Scenario } from "../scenario.ts";
import { referenceScreen } from "../screen.ts";

/** A viewer that was skipped ahead gets its scrollback a moment after its screen. */
const SETTLE_MS = 300;

/** The first row that is wrong, counted from 1, or 0. It is checked at once, and again when all is quiet. */
async function firstWrongRow(viewer: Viewer, expected: ReadonlyArray<string>): Promise<number> {
  const compare = async () => {
    const actual = (await viewer.screen?.()) ?? [];
    return expected.findIndex((row, index) => row !== actual[index]) + 1;
  };

  const atOnce = await compare();
  await sleep(SETTLE_MS);
  return atOnce || compare();
}

export const drain: Scenario = {
  name: "drain",
  async run({ stage, sizes, report, interleave }) {
    for (const kind of OUTPUT_KINDS) {
      const file = outputFile(stage.folder, kind, { bytes: sizes.megabytes * 1_000_000 });
      const expected = await referenceScreen([readFileSync(file), END_MARK]);
      const wrongRows: number[] = [];

      const times = await interleave(async (instance, name) => {
        const [viewer] = (await instance.view(1)) as [Viewer];
        const elapsed = await viewer.timeUntil(printThenMark(file), END_MARK);
        if (name === "ember") {
          wrongRows.push(await firstWrongRow(viewer, expected));
        }
        return elapsed / 1000;
      });

      const label = `Drain ${sizes.megabytes} MB, ${kind}`;
      const figures = summarise(times, median);
      report.row(`${label} (s)`, figures);
      report.ratioTarget(label, figures, "ttyd", 0.2);
      report.ratioTarget(label, figures, "tmux", 0.7);
      report.row(`${label} (× the bare pty)`, relativeTo("pty", figures));

      const wrong = wrongRows.find((row) => row > 0);
      if (wrong) {
        report.fault(`${label}: the final screen is right`, `row ${wrong} differs`);
      } else if (wrongRows.length > 0) {
        report.target(`${label}: the final screen is right`, true, `${wrongRows.length} checked`);
      }
    }
  },
};
