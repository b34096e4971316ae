import { setTimeout as sleep } from "node:timers/promises";
import { Office } from "../agents/Office.ts";
import { startPerformers } from "../agents/Performer.ts";
import { framesDuring } from "../frames.ts";
import { hostCpuMilliseconds } from "../processTime.ts";
import type { Scenario } from "../scenario.ts";

const AGENTS = 20;
/** With its hooks and a transcript to follow, Claude Code leaves the host the most to watch. */
const TOURS = ["claude-tour-osc7501-100x30", "claude-tour-100x30"];
const MOST_PERCENT = 0.5;

/** For each screen to be saved, and the window's meter of the machine's CPU to fall after all this starting. */
const SETTLE_MS = 30_000;
/** It ends within the window's first minute, after which the times on the cards move on. */
const WATCH_MS = 20_000;

export const resting: Scenario = {
  name: "resting",
  async run({ stage, report }) {
    await using cleanup = new AsyncDisposableStack();
    const office = await Office.open(stage, cleanup);
    for (const performer of await startPerformers(office, AGENTS, TOURS)) {
      performer.skipPastFirstTurn();
      performer.agent.writeReply();
      await performer.agent.hook("Stop", { last_assistant_message: "Done." });
    }
    const viewer = await office.viewShell();
    const pid = await office.hostPid();
    await sleep(SETTLE_MS);

    const readMeters = () => viewer.page.locator(".usage-strip").textContent();
    const meters = await readMeters();
    let percent = Number.NaN;
    const frames = await framesDuring(stage.browser, viewer, async () => {
      const before = hostCpuMilliseconds(pid);
      await sleep(WATCH_MS);
      percent = (100 * (hostCpuMilliseconds(pid) - before)) / WATCH_MS;
    });

    const cause = meters === (await readMeters()) ? "" : ", as the machine's load changed";

    const cards = await office.run<Array<{ agent: string | null; state: string }>>("list");
    const atRest = cards.filter(({ agent, state }) => agent !== null && ["idle", "done"].includes(state));
    if (atRest.length !== AGENTS) {
      const states = cards.map(({ state }) => state).join(" ");
      throw new Error(`Not all ${AGENTS} sessions were taken for agents at rest: ${states}.`);
    }
    const typing = () => viewer.timeEcho().then(() => sleep(500));
    if ((await framesDuring(stage.browser, viewer, typing)).length === 0) {
      throw new Error("The trace shows no frame even for a keystroke, so its count means nothing.");
    }

    const subject = `${AGENTS} idle agents`;
    report.target(
      `${subject}: no frames`,
      frames.length === 0,
      `${frames.length} in ${WATCH_MS / 1000} s${cause}`,
    );
    report.target(
      `${subject}: the host under ${MOST_PERCENT}% of a core`,
      percent < MOST_PERCENT,
      `${percent.toFixed(2)}%`,
    );
  },
};
