import type { Page } from "playwright-core";
import type { ScratchEmber } from "../../../test/support/scratchEmber.ts";
import { inTurn, type Stage } from "../contender.ts";
import { openPage } from "../pageViewer.ts";
import { median, percentile } from "../report.ts";
import type { Scenario } from "../scenario.ts";

/** It is imported by a variable, which keeps the tests' untyped scripted model out of the checked source. */
const RIG = "../../../test/support/standInChat.ts";

interface Rig {
  standInChat(): Promise<{
    readonly ember: ScratchEmber;
    readonly model: { on(prompt: string, step: { readonly text: string }): void };
    readonly project: string;
    dispose(): Promise<void>;
  }>;
  fillTimeline(ember: ScratchEmber, chat: string, count: number): Promise<void>;
}

const LENGTHS = [50, 5000];
const SCROLLED_FRAMES = 120;
const JUMPS = 10;
const KEYS = 40;
const SLOWEST_FRAME_MS = 33;

/** About 3,000 words, which the scripted model sends one at a time and as fast as it can. */
const REPLY = `${"The totals are **rounded** once, in `checkout`, and not for each line. ".repeat(6)}

\`\`\`ts
const cents = Math.round(sum * rateFor(country));
\`\`\`

`.repeat(40);

const PRELUDE = `
  const list = () => document.querySelector(".chat-timeline");
  const field = () => document.querySelector(".chat-composer textarea");
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const until = async (condition) => {
    const times = [];
    const started = performance.now();
    do {
      if (performance.now() - started > 60000) throw new Error("The timeline never showed it.");
      const before = performance.now();
      await frame();
      times.push(performance.now() - before);
    } while (!condition());
    return times;
  };`;

/** In the page: the time of each frame, drawing included, from `action` until `condition` holds. */
function framesUntil(page: Page, action: string, condition = "true"): Promise<number[]> {
  return page.evaluate(`(async () => {
    ${PRELUDE}
    await frame();
    const started = performance.now();
    ${action};
    const acted = performance.now() - started;
    const times = await until(() => ${condition});
    return times.with(0, times[0] + acted);
  })()`);
}

const total = (times: ReadonlyArray<number>) => times.reduce((sum, time) => sum + time, 0);

/** Each call gives the processor time of the page's own thread since the last. A busy machine adds little to it. */
async function processorWatch(page: Page): Promise<() => Promise<number>> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  let before = 0;
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    const now = 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
    const spent = now - before;
    before = now;
    return spent;
  };
}

async function measure(stage: Stage, length: number): Promise<Record<string, number>> {
  const { fillTimeline, standInChat }: Rig = await import(RIG);
  await using cleanup = new AsyncDisposableStack();
  const { ember, model, project, dispose } = await standInChat();
  cleanup.defer(dispose);
  await ember.shell();
  const { id } = await ember.json("chat", "new", project);
  await fillTimeline(ember, id, length);
  await ember.text("welcome", "done");
  model.on("Go on", { text: REPLY });

  const page = await openPage(await ember.text("url"), stage, cleanup);
  await page.locator("[data-pane]").waitFor();
  const showing = (text: string) => `list()?.textContent.includes("${text}")`;
  const turns = length / 10;

  const lap = await processorWatch(page);
  const choose = `document.querySelector('[data-session="${id}"] .card-name').click()`;
  const opened = await framesUntil(page, choose, showing(`Turn ${turns} took`));
  const toOpen = await lap();
  const scrolled: number[] = await page.evaluate(`(async () => {
    ${PRELUDE}
    let count = 0;
    return until(() => {
      list().scrollTop = list().scrollTop < 100 ? list().scrollHeight : list().scrollTop - 100;
      return ++count === ${SCROLLED_FRAMES};
    });
  })()`);
  const toScroll = await lap();
  const jumps = await inTurn(JUMPS, (index) =>
    framesUntil(
      page,
      `list().scrollTop = list().scrollHeight * ${(index + 0.5) / JUMPS}`,
      '!list().querySelector("[aria-busy]")',
    ),
  );
  const toJump = await lap();
  const keys = await inTurn(KEYS, () => framesUntil(page, 'document.execCommand("insertText", false, "x")'));
  const toType = await lap();

  await page.keyboard.insertText(" Go on");
  const enter = 'field().dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }))';
  await framesUntil(page, enter, showing("const cents"));
  await lap();
  const streamed = await framesUntil(page, "", showing(`Turn ${turns + 1} took`));
  const toStream = await lap();

  return {
    "from its card to its last turn": total(opened),
    "a scrolled frame, median": median(scrolled),
    "a scrolled frame, 95th percentile": percentile(scrolled, 95),
    "a jump, median": median(jumps.map(total)),
    "a key to its frame, median": median(keys.map(total)),
    "a frame while a reply streams, median": median(streamed),
    "a frame while a reply streams, longest": Math.max(...streamed),
    "processor time to open it": toOpen,
    "processor time for a scrolled frame": toScroll / SCROLLED_FRAMES,
    "processor time for a jump": toJump / JUMPS,
    "processor time for a key": toType / KEYS,
    "processor time for a frame while a reply streams": toStream / streamed.length,
  };
}

export const chat: Scenario = {
  name: "chat",
  async run({ stage, sizes, report }) {
    for (const length of LENGTHS) {
      const rounds = await inTurn(sizes.rounds, () => measure(stage, length));
      const figure = (label: string) =>
        new Map([["ember", median(rounds.map((round) => round[label] ?? Number.NaN))]]);
      const name = `A chat of ${length} entries`;

      for (const label of Object.keys(rounds[0] ?? {})) {
        report.row(`${name}: ${label}, ms`, figure(label));
      }
      report.limitTarget(
        `${name}: 95% of scrolled frames within ${SLOWEST_FRAME_MS} ms`,
        figure("a scrolled frame, 95th percentile"),
        (time) => time <= SLOWEST_FRAME_MS,
        "ms",
      );
    }
  },
};
