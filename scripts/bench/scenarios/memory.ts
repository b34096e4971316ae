import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { HISTORY_LINES, inTurn } from "../contender.ts";
import { END_MARK, outputFile, printThenMark } from "../output.ts";
import { median, summarise } from "../report.ts";
import type { Scenario } from "../scenario.ts";

const SETTLE_MS = 3000;

async function settledMegabytes(pid: number): Promise<number> {
  await sleep(SETTLE_MS);
  const kibibytes = Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" }));
  return (kibibytes * 1024) / 1_000_000;
}

/** The bare pty keeps no screen, and ttyd keeps its screens in the browser, so neither takes part. */
export const memory: Scenario = {
  name: "memory",
  async run({ stage, sizes, report, interleave }) {
    const history = outputFile(stage.folder, "plain", { lines: HISTORY_LINES });

    const results = await interleave(
      async ({ server }, name) => {
        if (!server) {
          throw new Error(`${name} has no server to measure.`);
        }
        const pid = await server.pid();
        const empty = await settledMegabytes(pid);
        await inTurn(sizes.sessions, () => server.run(printThenMark(history), END_MARK));
        return { empty, full: await settledMegabytes(pid) };
      },
      { only: ["tmux", "ember"], rounds: 1 },
    );

    const figures = (key: "empty" | "full") =>
      summarise(results, (runs) => median(runs.map((run) => run[key])));
    report.row("Server memory, no session (MB)", figures("empty"));
    report.row(`Server memory, ${sizes.sessions} sessions (MB)`, figures("full"));
    report.ratioTarget(`Server memory, ${sizes.sessions} sessions`, figures("full"), "tmux", 1);
  },
};
