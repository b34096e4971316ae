import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { findTestBrowser, HOW_TO_GET_A_BROWSER } from "../../scripts/test/browser.ts";
import { DOCUMENT_PREFIX, GUEST_PREFIX } from "../../src/domain/host/routes.ts";
import { type ScratchEmber, scratchEmber } from "./scratchEmber.ts";

const require = createRequire(import.meta.url);

const WAIT_MS = 30_000;
const SHOWN_PANE = '.session-view[data-shown="true"] [data-pane]';

const BROWSER_ARGUMENTS = [
  // The headless shell would otherwise run a panel's document in the window's process, as no real browser does.
  "--site-per-process",
  // A page does not live long enough to gain from V8's optimising compilers.
  "--js-flags=--no-turbofan --no-maglev",
];

/** More for the browser of one test file, which adds them before it opens a page. */
export const launchArguments: string[] = [];

/** Pages open with motion reduced, since drawing it on the CPU is dear. Where it matters, pass this. */
export const MOVING = { reducedMotion: "no-preference" } as const;

let launching: Promise<Browser> | undefined;

export async function closeBrowser(): Promise<void> {
  const browser = launching;
  launching = undefined;
  await (await browser)?.close();
}

afterAll(closeBrowser);

async function launch(): Promise<Browser> {
  const executablePath = await findTestBrowser();
  if (!executablePath) {
    throw new Error(HOW_TO_GET_A_BROWSER);
  }
  return chromium.launch({ executablePath, args: [...BROWSER_ARGUMENTS, ...launchArguments] });
}

/** `expect.poll`, with time enough for a slow machine. */
export function eventually<Value>(read: () => Value | Promise<Value>) {
  return expect.poll(read, { timeout: WAIT_MS, interval: 50 });
}

/** A scratch Ember that is stopped when the test ends. Its CLI is not what these tests are about. */
export function emberForTest(environment: Record<string, string> = {}): ScratchEmber {
  const ember = scratchEmber(environment, { sparesCli: true });
  onTestFinished(ember.dispose);
  return ember;
}

/** A document on the panel is there to be stopped by its policy. The page itself may frame anything. */
function isAboutDocument(message): boolean {
  const text = message.text();
  const isFraming = /^Framing .*(frame|default)-src/.test(text);
  return isFraming || text.includes(GUEST_PREFIX) || message.location().url.includes(DOCUMENT_PREFIX);
}

/** A blank page with storage of its own. An uncaught error in it, or a breach of the CSP, fails the test. */
export async function newPage(options: BrowserContextOptions = {}): Promise<Page> {
  launching ??= launch();
  const context = await (await launching).newContext({
    viewport: { width: 1100, height: 700 },
    permissions: ["clipboard-read", "clipboard-write"],
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(WAIT_MS);

  const page = await context.newPage();
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy") && !isAboutDocument(message)) {
      faults.push(message.text());
    }
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return page;
}

/** The ways a test looks at, and types into, the window on `page`. */
export function windowOn(page: Page) {
  const pane = page.locator(SHOWN_PANE).first();

  /** The rows in view, as text. */
  function screen(): Promise<string> {
    return pane.evaluate(({ terminal }) => {
      const buffer = terminal.buffer.active;
      const row = (_, index) =>
        buffer
          .getLine(buffer.viewportY + index)
          ?.translateToString()
          .trimEnd() ?? "";
      return Array.from({ length: terminal.rows }, row).join("\n").trimEnd();
    });
  }

  return {
    page,
    pane,
    screen,
    card: (session: string) => page.locator(`[data-session="${session}"]`),
    cardNames: () => page.locator(".card-name").allTextContents(),
    shownSession: () => page.locator('[data-session][data-shown="true"]').getAttribute("data-session"),
    waitForText: (text: string | RegExp) => eventually(screen).toMatch(text),

    /** Types a line at the keyboard, and presses Enter. */
    async enter(line: string) {
      await page.keyboard.type(line);
      await page.keyboard.press("Enter");
    },

    /** The middle of a cell of the shown pane, counted from 0, in the page's pixels. */
    cellPoint(column: number, row: number) {
      return pane.evaluate(
        (element, cell) => {
          const box = element.querySelector(".xterm-screen").getBoundingClientRect();
          return {
            x: box.x + ((cell.column + 0.5) * box.width) / element.terminal.cols,
            y: box.y + ((cell.row + 0.5) * box.height) / element.terminal.rows,
          };
        },
        { column, row },
      );
    },
  };
}

export type EmberWindow = ReturnType<typeof windowOn>;

/** Opens a window on `ember`, and waits until its terminal shows something. */
export async function openWindow(ember: ScratchEmber, options?: BrowserContextOptions): Promise<EmberWindow> {
  const [page, link] = await Promise.all([
    newPage(options),
    ember.text("url"),
    ember.text("welcome", "done"),
  ]);
  await page.goto(link);
  const window = windowOn(page);
  await window.waitForText(/\S/);
  return window;
}

/** What axe finds wrong with the page. The colours of a program's own output are not Ember's to judge. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  await page.waitForFunction(
    () => !document.querySelector(':is(.floating, .dialog, .toast)[style*="opacity"]'),
  );
  if (!(await page.evaluate(() => "axe" in window))) {
    await page.evaluate(readFileSync(require.resolve("axe-core/axe.min.js"), "utf8"));
  }
  // Every rule runs. Describing each element that passes would take most of the time.
  const { violations } = await page.evaluate(() =>
    axe.run({ exclude: [".xterm-rows", ".panel-frame"] }, { resultTypes: ["violations"], selectors: false }),
  );
  return violations.flatMap((fault) => fault.nodes.map((node) => `${fault.id}: ${node.html}`));
}

/** The pointer first leaves whatever it rests on, since axe takes a tooltip for content outside a landmark. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.mouse.move(0, 0);
  expect(await accessibilityFaults(page)).toEqual([]);
}

/** For tests of the terminal itself, whose scrolling and caret take another path when they move. */
export async function shellWindow() {
  const ember = emberForTest();
  const window = await openWindow(ember, MOVING);
  await window.waitForText("$");
  return { ember, window, page: window.page };
}
