import { join } from "node:path";
import type { Page } from "playwright-core";
import { writeFiles } from "../../../test/support/folderWith.ts";
import { makeRepository } from "../../../test/support/repository.ts";
import { scratchEmber } from "../../../test/support/scratchEmber.ts";
import { inTurn, type Stage } from "../contender.ts";
import { openPage } from "../pageViewer.ts";
import { median } from "../report.ts";
import type { Scenario } from "../scenario.ts";

const CHANGED_LINES = 50_000;
const SCROLLED_FRAMES = 120;
const JUMPS = 10;
const OPENS_WITHIN_MS = 2000;
const LONGEST_STALL_MS = 250;

/** Every line is rewritten, so half of the diff is removed and half added, and each pair has words to mark. */
function sources(count: number, version: string): Record<string, string> {
  const file = (number: number) => {
    const line = (_: unknown, index: number) =>
      `export const price${number}x${index} = ${version}("item ${index}", ${index}); // in cents\n`;
    return [`src/part${number}.ts`, Array.from({ length: CHANGED_LINES / 2 / count }, line).join("")];
  };
  return Object.fromEntries(Array.from({ length: count }, (_, number) => file(number)));
}

/** In the page: the time from `action` to the frame in which `condition` holds. */
function timeInPage(page: Page, action: string, condition: string): Promise<number> {
  return page.evaluate(`(async () => {
    const list = () => document.querySelector(".review-lines");
    const started = performance.now();
    ${action};
    do {
      if (performance.now() - started > 60000) throw new Error("The diff never showed it.");
      await new Promise(requestAnimationFrame);
    } while (!(${condition}));
    return performance.now() - started;
  })()`);
}

const pressing = (name: string) =>
  `[...document.querySelectorAll("button")].find((b) => (b.ariaLabel ?? b.textContent) === "${name}").click()`;

async function measure(stage: Stage, files: number): Promise<Record<string, number>> {
  await using cleanup = new AsyncDisposableStack();
  const ember = scratchEmber();
  cleanup.defer(ember.dispose);
  const repository = makeRepository(join(ember.userHome, "shop"), sources(files, "net"));
  writeFiles(repository, sources(files, "gross"));
  await ember.shell(repository);
  await ember.text("welcome", "done");

  const page = await openPage(await ember.text("url"), stage, cleanup);
  await page.locator("[data-pane]").waitFor();
  await page.evaluate(`{
    globalThis.stall = 0;
    new PerformanceObserver((tasks) => {
      stall = Math.max(stall, ...tasks.getEntries().map(({ duration }) => duration));
    }).observe({ type: "longtask" });
  }`);

  const opened = await timeInPage(page, pressing("Review"), 'list()?.querySelector(".code-text")');
  const coloured = opened + (await timeInPage(page, "", 'list().querySelector("[data-ink]")'));
  const frames = await inTurn(SCROLLED_FRAMES, () => timeInPage(page, "list().scrollTop += 100", "true"));
  const jumps = await inTurn(JUMPS, (index) =>
    timeInPage(
      page,
      `list().scrollTop = list().scrollHeight * ${(index + 0.5) / JUMPS}`,
      '!list().querySelector("[aria-busy]")',
    ),
  );
  const split = await timeInPage(
    page,
    pressing("Side by side"),
    'document.querySelector(".review-line + .review-line")',
  );

  return {
    "first lines": opened,
    "first colours": coloured,
    "a scrolled frame, median": median(frames),
    "a jump, median": median(jumps),
    "to side by side": split,
    "longest stall": await page.evaluate("stall"),
  };
}

export const review: Scenario = {
  name: "review",
  async run({ stage, sizes, report }) {
    for (const files of [1, 500]) {
      const rounds = await inTurn(sizes.rounds, () => measure(stage, files));
      const figure = (label: string) =>
        new Map([["ember", median(rounds.map((round) => round[label] ?? Number.NaN))]]);
      const name = `A ${CHANGED_LINES}-line diff in ${files === 1 ? "one file" : `${files} files`}`;

      for (const label of Object.keys(rounds[0] ?? {})) {
        report.row(`${name}: ${label}, ms`, figure(label));
      }
      report.limitTarget(
        `${name}: shown within 2 s`,
        figure("first lines"),
        (time) => time <= OPENS_WITHIN_MS,
        "ms",
      );
      report.limitTarget(
        `${name}: no stall over 250 ms`,
        figure("longest stall"),
        (time) => time <= LONGEST_STALL_MS,
        "ms",
      );
    }
  },
};
