import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { type Instance, inTurn, type Viewer } from "../contender.ts";
import { setEffects } from "../effects.ts";
import { median, percentile } from "../report.ts";
import type { Scenario } from "../scenario.ts";

const ECHO_LIMIT = 1.2;
/** 150 words a minute. The caret is still moving when each key comes. */
const KEY_GAP_MS = 80;
/** The two sides take turns this often, so that whatever else the machine does falls on both. */
const KEYS_A_TURN = 30;
const TURN_GAP_MS = 300;

interface Side {
  readonly echoes: number[];
  /** Of the page's main thread, in milliseconds. */
  cpu: number;
}

async function cpuClock(page: Page): Promise<() => Promise<number>> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
  };
}

async function typeInTurns(instance: Instance, keystrokes: number, sides: Record<"on" | "off", Side>) {
  const [viewer] = (await instance.view(1)) as [Viewer];
  const page = viewer.page as Page;
  const readCpu = await cpuClock(page);
  await viewer.timeUntil("printf 'TYPE-%s ' NOW; cat\r", "TYPE-NOW");

  for (let turn = 0; turn < 2 * Math.ceil(keystrokes / KEYS_A_TURN); turn++) {
    const isOn = turn % 2 === 0;
    await setEffects(instance, isOn);
    await page.locator(".caret").waitFor({ state: isOn ? "visible" : "detached" });
    await viewer.timeEcho();
    await sleep(TURN_GAP_MS);

    const side = isOn ? sides.on : sides.off;
    const cpuBefore = await readCpu();
    const echoes = await inTurn(KEYS_A_TURN, async () => {
      const time = await viewer.timeEcho();
      await sleep(KEY_GAP_MS);
      return time;
    });
    side.echoes.push(...echoes);
    side.cpu += (await readCpu()) - cpuBefore;
  }
}

export const effects: Scenario = {
  name: "effects",
  async run({ sizes, report, interleave }) {
    const sides = { on: { echoes: [], cpu: 0 }, off: { echoes: [], cpu: 0 } };
    const measured = await interleave((instance) => typeInTurns(instance, sizes.keystrokes, sides), {
      only: ["ember"],
      rounds: 1,
    });
    const target = `Echo with every effect on: at most ${ECHO_LIMIT}× all off`;
    if (measured.size === 0) {
      report.target(target, undefined, "ember was not measured");
      return;
    }

    const row = (label: string, figure: number) => report.row(label, new Map([["ember", figure]]));
    for (const [name, { echoes, cpu }] of Object.entries(sides)) {
      row(`Echo p50, effects ${name} (ms)`, median(echoes));
      row(`Echo p99, effects ${name} (ms)`, percentile(echoes, 99));
      row(`Page CPU a keystroke, effects ${name} (ms)`, cpu / echoes.length);
    }
    const ratio = median(sides.on.echoes) / median(sides.off.echoes);
    report.target(target, ratio <= ECHO_LIMIT, `${ratio.toFixed(2)}×`);
  },
};
