import { appendFileSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseProcStat } from "../../../src/domain/process/samples.ts";
import { DAY_MILLISECONDS } from "../../../src/domain/time/durations.ts";
import { jsonLines, reply, toolResult, toolUse } from "../../../test/support/claudeRecords.ts";
import { reportingAgent } from "../../../test/support/reportingAgent.ts";
import type { Instance, Viewer } from "../contender.ts";
import { framesDuring } from "../frames.ts";
import { median, percentile, summarise } from "../report.ts";
import type { Bench, Scenario } from "../scenario.ts";
import { reportEcho, timeKeystrokes } from "./echo.ts";

/** A full run's transcript is 500 MB. */
const SIZE_FACTOR = 10;
const KEY_GAP_MS = 25;
const SETTLE_MS = 20_000;
const IDLE_MS = 60_000;

/** Requests that each read a file of 4 kB, and are billed one input token. Gives their number. */
function writeTranscript(file: string, megabytes: number, time: number): number {
  const contents = "const answer = compute(question);\n".repeat(120);
  let requests = 0;
  do {
    const records = Array.from({ length: 100 }, () => {
      const id = `request-${requests++}`;
      return [
        reply(id, 1, [{ type: "text", text: "Reading on." }], time),
        reply(id, 1, [toolUse(id, "Read", { file_path: `/project/${id}.ts` })], time),
        toolResult(id, contents, time),
      ];
    });
    appendFileSync(file, jsonLines(records.flat()));
  } while (statSync(file).size < megabytes * 1e6);
  return requests;
}

/** Starts an agent. Gives what hands its transcript to the host, and waits until all of it is read. */
async function readTranscript(instance: Instance, folder: string, file: string) {
  const command = instance.command as NonNullable<Instance["command"]>;
  const agent = await reportingAgent(command, folder);
  return async () => {
    const start = performance.now();
    await agent.hook("SessionStart", { transcript_path: file });
    for (;;) {
      const [figures] = JSON.parse(await command("usage", agent.id, "--json")).sessions;
      if (figures.model !== null) {
        return { seconds: (performance.now() - start) / 1000, inputTokens: figures.inputTokens };
      }
    }
  };
}

async function measureReading({ stage, sizes, report, interleave }: Bench): Promise<void> {
  const megabytes = sizes.megabytes * SIZE_FACTOR;
  const file = join(stage.folder, "transcript.jsonl");
  const folder = join(stage.folder, "agent");
  const only = { only: ["ember"], rounds: 1 };

  // Dated ahead, so that all of it is new to the launch.
  const requests = writeTranscript(file, megabytes, Date.now() + DAY_MILLISECONDS);
  const runs = await interleave(async (instance) => {
    const read = await readTranscript(instance, folder, file);
    const [viewer] = (await instance.view(1)) as [Viewer];
    const before = await timeKeystrokes(viewer, sizes);

    let isReading = true;
    const reading = read().finally(() => {
      isReading = false;
    });
    const during: number[] = [];
    while (isReading) {
      during.push(await viewer.timeEcho());
      await sleep(KEY_GAP_MS);
    }

    const { seconds, inputTokens } = await reading;
    if (inputTokens !== requests) {
      throw new Error(`${requests} requests were written, and ${inputTokens} counted.`);
    }
    return { before, during, seconds };
  }, only);
  rmSync(file);

  const echoes = (when: "before" | "during") =>
    new Map([...runs].map(([name, all]) => [name, all.map((run) => run[when])]));
  reportEcho(report, "before a transcript is read", echoes("before"));
  reportEcho(report, `while ${megabytes} MB of transcript are read`, echoes("during"));
  report.row(
    `Counting ${megabytes} MB of transcript (s)`,
    summarise(runs, ([run]) => run?.seconds ?? Number.NaN),
  );
  const slowest = summarise(echoes("during"), (rounds) => percentile(rounds.flat(), 99));
  report.limitTarget("Echo p99 while a transcript is read: under 50 ms", slowest, (ours) => ours < 50, "ms");

  writeTranscript(file, megabytes, Date.now() - DAY_MILLISECONDS);
  const resumed = await interleave(
    async (instance) => (await (await readTranscript(instance, folder, file))()).seconds,
    only,
  );
  rmSync(file);
  report.row(`Resuming a conversation of ${megabytes} MB (s)`, summarise(resumed, median));
}

export const transcript: Scenario = { name: "transcript", run: measureReading };

/** A window that shows the strip, beside an attached agent that does nothing. It reads `/proc`. */
export const strip: Scenario = {
  name: "strip",
  async run({ stage, report, interleave }) {
    if (process.platform !== "linux") {
      return report.target("An idle host uses under 0.5% of a core", undefined, "measured on Linux only");
    }

    const file = join(stage.folder, "short.jsonl");
    writeTranscript(file, 0, Date.now() + DAY_MILLISECONDS);
    const runs = await interleave(
      async (instance) => {
        await (await readTranscript(instance, join(stage.folder, "agent"), file))();
        const [viewer] = (await instance.view(1)) as [Viewer];
        const pid = await instance.server?.pid();
        const cpuSeconds = () => parseProcStat(readFileSync(`/proc/${pid}/stat`, "latin1"), 0).cpuSeconds;
        await viewer.page?.getByRole("region", { name: "Usage" }).waitFor();
        await sleep(SETTLE_MS);

        const [cpuBefore, start] = [cpuSeconds(), performance.now()];
        const frames = await framesDuring(stage.browser, viewer, () => sleep(IDLE_MS));
        const cpu = (100_000 * (cpuSeconds() - cpuBefore)) / (performance.now() - start);
        return { frames: frames.length, cpu };
      },
      { only: ["ember"], rounds: 1 },
    );

    const figure = (name: "frames" | "cpu") => summarise(runs, (all) => median(all.map((run) => run[name])));
    report.row("Frames in an idle minute, with the usage strip", figure("frames"));
    report.row("Idle host, with the usage strip (% of a core)", figure("cpu"));
    report.limitTarget("An idle host uses under 0.5% of a core", figure("cpu"), (ours) => ours < 0.5, "%");
  },
};
