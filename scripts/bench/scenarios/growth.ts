import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { limits } from "../../../src/domain/limits.ts";
import { Office } from "../agents/Office.ts";
import type { StandIn } from "../agents/StandIn.ts";
import { inTurn, STEP_LIMIT_MS } from "../contender.ts";
import { hostCpuMilliseconds, residentMegabytes } from "../processTime.ts";
import { median } from "../report.ts";
import type { Scenario } from "../scenario.ts";

const FEW = 20;
const MANY = limits.panes;
const RUNS = 21;
const LOADS = 5;
const SETTLE_MS = 3000;

type Costs = Record<string, number>;

function stateReport(state: string): string {
  return `\x1b]7501;state=${state}\x07`;
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function untilShown(page: Page, condition: string): Promise<void> {
  await page.evaluate(`(async () => {
    const deadline = performance.now() + ${STEP_LIMIT_MS};
    while (!(${condition})) {
      if (performance.now() > deadline) throw new Error("The window never showed what was awaited.");
      await new Promise(requestAnimationFrame);
    }
  })()`);
}

function untilCards(page: Page, count: number): Promise<void> {
  const hasCards = `document.querySelectorAll(".card").length === ${count}`;
  return untilShown(page, `${hasCards} && document.querySelector("[data-pane]")?.terminal !== undefined`);
}

async function medianTime(runs: number, work: (run: number) => Promise<unknown>): Promise<number> {
  return median(await inTurn(runs, (run) => timed(() => work(run))));
}

/** An agent reports that it works, or that it is blocked, and the time runs until its card says so. */
function changeCard(page: Page, agent: StandIn, run: number): Promise<void> {
  const [report, state] = run % 2 === 0 ? ["working", "working"] : ["blocked", "question"];
  agent.print(stateReport(report));
  return untilShown(
    page,
    `document.querySelector('[data-session="${agent.session}"][data-state="${state}"]')`,
  );
}

async function pageMegabytes(page: Page): Promise<number> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize, embedderHeapUsedSize } = await devtools.send("Runtime.getHeapUsage");
  await devtools.detach();
  return (usedSize + embedderHeapUsedSize) / 1_000_000;
}

export const growth: Scenario = {
  name: "growth",
  async run({ stage, report }) {
    await using cleanup = new AsyncDisposableStack();
    const office = await Office.open(stage, cleanup);
    const pid = await office.hostPid();

    /** One that never showed a prompt would soon be taken for working, and get checkpoints. */
    async function startAtRest(): Promise<StandIn> {
      const agent = await office.startAgent("claude");
      agent.print(stateReport("idle"));
      return agent;
    }

    const agents = [await startAtRest()];
    const page = await office.openWindow();
    await untilCards(page, 1);
    // The first session and the window have paid for what is loaded once, which would flatter the ratios.
    const opening = { milliseconds: 0, hostCpu: 0 };

    async function growTo(count: number): Promise<Costs> {
      const cpuBefore = hostCpuMilliseconds(pid);
      opening.milliseconds += await timed(async () => {
        agents.push(...(await inTurn(count - agents.length, startAtRest)));
        await untilCards(page, count);
      });
      opening.hostCpu += hostCpuMilliseconds(pid) - cpuBefore;
      await sleep(SETTLE_MS);

      const changing = agents.at(-1) as StandIn;
      const forAll = count / (count - 1);
      return {
        "Open them all (ms)": opening.milliseconds * forAll,
        "Host CPU to open them all (ms)": opening.hostCpu * forAll,
        "Host memory (MB)": residentMegabytes(pid),
        "Page memory (MB)": await pageMegabytes(page),
        "List them (ms)": await medianTime(RUNS, () => office.run("list")),
        "Change a card (ms)": await medianTime(RUNS - 1, (run) => changeCard(page, changing, run)),
        "Load the window (ms)": await medianTime(LOADS, () =>
          page.reload().then(() => untilCards(page, count)),
        ),
      };
    }

    const few = await growTo(FEW);
    const many = await growTo(MANY);
    for (const [label, small] of Object.entries(few)) {
      const large = many[label] ?? Number.NaN;
      report.target(
        `${MANY} sessions against ${FEW}, at most ${MANY / FEW}×: ${label}`,
        large / small <= MANY / FEW,
        `${(large / small).toFixed(1)}× (${large.toFixed(1)} against ${small.toFixed(1)})`,
      );
    }
  },
};
