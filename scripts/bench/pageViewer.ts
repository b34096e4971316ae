import type { Terminal } from "@xterm/headless";
import type { CDPSession, JSHandle, Page } from "playwright-core";
import { ECHO_KEY, PROMPT, SIZE, STEP_LIMIT_MS, type Stage, type Viewer } from "./contender.ts";
import { describeScreen } from "./screen.ts";

const FIT_TRIES = 12;
const REFIT_MS = 300;

/** A page in a context of its own, and so in a renderer process of its own. */
export async function openPage(url: string, stage: Stage, cleanup: AsyncDisposableStack): Promise<Page> {
  const context = await stage.browser.newContext({ viewport: { width: 1240, height: 860 } });
  cleanup.defer(() => context.close());
  const page = await context.newPage();
  await page.goto(url);
  await stopRecordingTraffic(page);
  return page;
}

/** The private parts of Playwright, whose version is pinned, that lead to its own DevTools session. */
interface DrivenPage {
  _connection: {
    toImpl(page: Page): { delegate: { _mainFrameSession: { _client: CDPSession } } };
  };
}

/**
 * Playwright has the browser copy every WebSocket frame to it. That adds half to the drain time of a
 * contender that sends every byte, and no user pays it.
 */
async function stopRecordingTraffic(page: Page): Promise<void> {
  const { delegate } = (page as unknown as DrivenPage)._connection.toImpl(page);
  await delegate._mainFrameSession._client.send("Network.disable");
}

/** Drives the xterm.js that the expression `locate` gives. Times are taken in the page, to the parse. */
export async function pageViewer(page: Page, locate: string, terminalsAcross = 1): Promise<Viewer> {
  const terminal = (await page.waitForFunction(locate)) as JSHandle<Terminal>;
  const time = (input: string, text: string | null) =>
    terminal.evaluate(timeInPage, { input, text, limit: STEP_LIMIT_MS });

  await time("", PROMPT);
  await fitTo(page, terminal, terminalsAcross);
  return {
    page,
    timeUntil: time,
    timeEcho: () => time(ECHO_KEY, null),
    type: (input) => terminal.evaluate((target, data) => target.input(data), input),
    screen: () => terminal.evaluate(describeScreen),
  };
}

/** With no text to wait for, it waits for the cursor to move. */
function timeInPage(terminal: Terminal, step: { input: string; text: string | null; limit: number }) {
  const cursor = () => `${terminal.buffer.active.cursorX},${terminal.buffer.active.cursorY}`;
  const before = cursor();
  const hasArrived = () => {
    if (step.text === null) {
      return cursor() !== before;
    }
    const { active } = terminal.buffer;
    return active
      .getLine(active.baseY + active.cursorY)
      ?.translateToString()
      .includes(step.text);
  };

  return new Promise<number>((resolve, reject) => {
    const started = performance.now();
    const limit = setTimeout(() => reject(new Error(`The page never showed ${step.text}.`)), step.limit);
    const check = () => {
      if (hasArrived()) {
        resolve(performance.now() - started);
        watching.dispose();
        clearTimeout(limit);
      }
    };

    const watching = terminal.onWriteParsed(check);
    if (step.input) {
      terminal.input(step.input);
    } else {
      check();
    }
  });
}

/** In a page the terminal is xterm.js's browser build, which has an element. */
function measureGrid(terminal: Terminal): { width: number; height: number } | undefined {
  const { element } = terminal as Terminal & { element: Element };
  return element.querySelector(".xterm-screen")?.getBoundingClientRect().toJSON();
}

/** Both pages fit their terminal to the window, so the window is what gets sized. */
async function fitTo(page: Page, terminal: JSHandle<Terminal>, terminalsAcross: number): Promise<void> {
  for (let attempt = 0; attempt < FIT_TRIES; attempt++) {
    await page.waitForTimeout(REFIT_MS);
    const { cols, rows } = await terminal.evaluate((target) => ({ cols: target.cols, rows: target.rows }));
    if (cols === SIZE.cols && rows === SIZE.rows) {
      return;
    }

    const grid = await terminal.evaluate(measureGrid);
    const viewport = page.viewportSize();
    if (grid && viewport) {
      await page.setViewportSize({
        width: Math.round(viewport.width + ((SIZE.cols - cols) * grid.width * terminalsAcross) / cols),
        height: Math.round(viewport.height + ((SIZE.rows - rows) * grid.height) / rows),
      });
    }
  }
  throw new Error(`The terminal at ${page.url()} could not be sized to ${SIZE.cols}×${SIZE.rows}.`);
}
