import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { Office } from "../agents/Office.ts";
import { inTurn } from "../contender.ts";
import { median } from "../report.ts";
import type { Scenario } from "../scenario.ts";

const SESSIONS = 20;
const RUNS_IN_ROUND = 10;
const MOST_BARE_STARTS = 2;

interface Launch {
  readonly words: ReadonlyArray<string>;
  readonly environment: Readonly<Record<string, string>>;
  readonly input?: string;
}

function timeLaunch({ words: [program = "", ...words], environment, input = "" }: Launch): number {
  const started = performance.now();
  const { status, stderr } = spawnSync(program, words, { env: environment, input });
  if (status !== 0) {
    throw new Error(`${program} exited ${status}: ${stderr}`);
  }
  return performance.now() - started;
}

/** The median time of each, taken in turns. */
function timeInTurns(runs: number, launches: (run: number) => Record<string, Launch>): Map<string, number> {
  const times = new Map<string, number[]>();
  for (let run = 0; run < runs; run++) {
    for (const [label, launch] of Object.entries(launches(run))) {
      times.set(label, [...(times.get(label) ?? []), timeLaunch(launch)]);
    }
  }
  return new Map([...times].map(([label, values]) => [label, median(values)]));
}

export const launchers: Scenario = {
  name: "launchers",
  async run({ stage, sizes, report }) {
    await using cleanup = new AsyncDisposableStack();
    const office = await Office.open(stage, cleanup);
    const agent = await office.startAgent("claude");
    await inTurn(SESSIONS - 1, () => office.startAgent("claude"));
    await agent.hook("UserPromptSubmit");

    const runs = sizes.rounds * RUNS_IN_ROUND;
    const { emberHome, environment } = office.scratch;
    const bare = { words: [process.execPath, "-e", "0"], environment };
    const asAgent = (launcher: string, ...words: string[]) => ({
      words: [join(emberHome, "bin", launcher), ...words],
      environment: agent.environment,
    });

    const withHost = timeInTurns(runs, (run) => ({
      bare,
      "`ember list`": asAgent("ember", "list"),
      "`todo add`": asAgent("todo", "add", `Item ${run}`),
      "A hook": {
        words: [agent.hookLauncher, "hook", "PreToolUse"],
        environment: agent.environment,
        input: JSON.stringify({ session_id: agent.session, tool_name: `Tool${run}` }),
      },
    }));
    // A hook succeeds whatever happens, so only its card shows that it did its work.
    const [card] = await office.run<Array<{ reason: string }>>("list");
    if (!card?.reason.includes(`Tool${runs - 1}`)) {
      throw new Error(`The last hook did not reach its card, which says "${card?.reason}".`);
    }

    await office.scratch.text("host", "stop");
    const withNone = timeInTurns(runs, (run) => ({
      bare,
      "`todo add` with no host": { ...asAgent("todo", "add", `Later item ${run}`), environment },
    }));

    for (const times of [withHost, withNone]) {
      const bareTime = times.get("bare") ?? Number.NaN;
      for (const [label, time] of [...times].filter(([name]) => name !== "bare")) {
        const figure = `${(time / bareTime).toFixed(2)}× (${time.toFixed(0)} ms against ${bareTime.toFixed(0)})`;
        const target = `${label}: at most ${MOST_BARE_STARTS}× a bare Node start`;
        report.target(target, time <= MOST_BARE_STARTS * bareTime, figure);
      }
    }
  },
};
