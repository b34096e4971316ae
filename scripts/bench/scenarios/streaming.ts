import { setTimeout as sleep } from "node:timers/promises";
import { type CardChange, lagsOf, watchCards } from "../agents/cardChanges.ts";
import { Office } from "../agents/Office.ts";
import { startPerformers } from "../agents/Performer.ts";
import type { StandIn } from "../agents/StandIn.ts";
import { inTurn, type Viewer } from "../contender.ts";
import { hostCpuMilliseconds } from "../processTime.ts";
import { median, percentile, type Report } from "../report.ts";
import type { Scenario } from "../scenario.ts";

const AGENTS = 20;
const MOST_QUIET_ECHOES = 2;
const MOST_LAG_MS = 250;

const SETTLE_MS = 5000;
const PLAY_MS = 25_000;
/** So that agents with one recording do not keep step. */
const STAGGER_MS = 130;
const KEY_GAP_MS = 25;
const HOOK_GAP_MS = 2500;
const LAST_CHANGE_MS = 1000;

async function typeFor(viewer: Viewer, milliseconds: number): Promise<number[]> {
  const times: number[] = [];
  for (const end = Date.now() + milliseconds; Date.now() < end; await sleep(KEY_GAP_MS)) {
    times.push(await viewer.timeEcho());
  }
  // A terminal's line holds only so many characters.
  await viewer.type("\r");
  return times;
}

/** Starts and ends turns by hooks alone. Each is due when its launcher is started. */
function hookTurns(agent: StandIn): Promise<CardChange[]> {
  return inTurn(PLAY_MS / HOOK_GAP_MS, async (index) => {
    const [event, state] = index % 2 === 0 ? ["UserPromptSubmit", "working"] : ["Stop", "done"];
    const at = Date.now();
    await Promise.all([agent.hook(event), sleep(HOOK_GAP_MS)]);
    return { session: agent.session, state, at };
  });
}

function reportLags(report: Report, signal: string, lags: ReadonlyArray<number>): void {
  const drawn = lags.filter(Number.isFinite);
  const worst = Math.max(...drawn);
  const lost = drawn.length < lags.length ? `; ${lags.length - drawn.length} never drawn` : "";
  report.target(
    `${AGENTS} agents streaming: a card within ${MOST_LAG_MS} ms of ${signal}`,
    drawn.length > 0 && lost === "" && worst <= MOST_LAG_MS,
    `median ${median(drawn).toFixed(0)} ms, worst ${worst.toFixed(0)}, of ${lags.length}${lost}`,
  );
}

export const streaming: Scenario = {
  name: "streaming",
  async run({ stage, report }) {
    await using cleanup = new AsyncDisposableStack();
    const office = await Office.open(stage, cleanup);
    const performers = await startPerformers(office, AGENTS);
    const hooked = await office.startAgent("claude");
    await hooked.hook("SessionStart");
    for (const performer of performers) {
      performer.skipToFirstTurn();
    }
    const viewer = await office.viewShell();
    await viewer.timeUntil("printf 'TYPE-%s ' NOW; cat\r", "TYPE-NOW");
    await typeFor(viewer, SETTLE_MS);

    const quiet = await typeFor(viewer, PLAY_MS);

    const drawnChanges = await watchCards(viewer.page);
    const pid = await office.hostPid();
    const cpuBefore = hostCpuMilliseconds(pid);
    const [busy, hooks, ...played] = await Promise.all([
      typeFor(viewer, PLAY_MS),
      hookTurns(hooked),
      ...performers.map((performer, index) =>
        sleep(index * STAGGER_MS).then(() => performer.play((PLAY_MS - index * STAGGER_MS) / 1000)),
      ),
    ]);
    const hostPercent = (100 * (hostCpuMilliseconds(pid) - cpuBefore)) / PLAY_MS;
    await sleep(LAST_CHANGE_MS);
    const drawn = await drawnChanges();

    const row = (label: string, figure: number) => report.row(label, new Map([["ember", figure]]));
    for (const percent of [50, 99]) {
      row(`Echo p${percent}, ${AGENTS} agents at rest (ms)`, percentile(quiet, percent));
      row(`Echo p${percent}, ${AGENTS} agents streaming (ms)`, percentile(busy, percent));
    }
    row(`Host CPU, ${AGENTS} agents streaming (% of a core)`, hostPercent);

    const ratio = percentile(busy, 99) / percentile(quiet, 99);
    const target = `${AGENTS} agents streaming: echo p99 at most ${MOST_QUIET_ECHOES}× quiet`;
    report.target(target, ratio <= MOST_QUIET_ECHOES, `${ratio.toFixed(2)}×`);

    const reported = played.flat().filter(({ source }) => source === "program");
    const read = played.flat().filter(({ source }) => source !== "program");
    reportLags(report, "its hook", lagsOf(hooks, drawn));
    reportLags(report, "its report", lagsOf(reported, drawn));
    reportLags(report, "its title or screen", lagsOf(read, drawn));
  },
};
