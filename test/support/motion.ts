import type { BrowserContextOptions } from "playwright-core";
import { MOVING, newPage, windowOn } from "./browser.ts";
import type { ScratchEmber } from "./scratchEmber.ts";

/**
 * Runs in the page. Each frame is said to come `interval` after the last, however busy the machine is,
 * and while frames are held, only `step` gives one.
 */
function controlFrames() {
  const request = window.requestAnimationFrame.bind(window);
  const waiting = new Map();
  let lastId = 0;
  let time = 0;

  const clock = {
    interval: 1000 / 60,
    isHeld: false,
    count: 0,
    waiting,
    step() {
      time += clock.interval;
      for (const [id, callback] of [...waiting]) {
        if (waiting.delete(id)) {
          clock.count++;
          callback(time);
        }
      }
    },
    release() {
      clock.isHeld = false;
      schedule();
    },
  };

  let isScheduled = false;
  function schedule() {
    if (!isScheduled) {
      isScheduled = true;
      request(() => {
        isScheduled = false;
        if (!clock.isHeld) {
          clock.step();
        }
      });
    }
  }

  window.frameClock = clock;
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    schedule();
    return lastId;
  };
}

/** Runs in the page: the caret as its pixels show it, in cells. Null if none is drawn. */
function readCaret(pane) {
  const canvas = pane.querySelector(".caret:not([hidden])");
  if (!canvas) {
    return null;
  }
  const screen = pane.querySelector(".xterm-screen").getBoundingClientRect();
  const corner = canvas.getBoundingClientRect();
  const [cellWidth, cellHeight] = [screen.width / pane.terminal.cols, screen.height / pane.terminal.rows];
  const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);

  const solid = { xs: [], ys: [], reds: [] };
  const faint = [];
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const x = corner.x - screen.x + (pixel % width);
    if (data[pixel * 4 + 3] === 255) {
      solid.xs.push(x);
      solid.ys.push(corner.y - screen.y + Math.floor(pixel / width));
      solid.reds.push(data[pixel * 4]);
    } else if (data[pixel * 4 + 3] > 0) {
      faint.push(x);
    }
  }

  const span = (values) => (values.length > 0 ? Math.max(...values) - Math.min(...values) + 1 : 0);
  return {
    column: Math.min(...solid.xs) / cellWidth,
    row: Math.min(...solid.ys) / cellHeight,
    columns: span(solid.xs) / cellWidth,
    rows: span(solid.ys) / cellHeight,
    trailColumns: span(faint) / cellWidth,
    fill: solid.reds[0],
    inkContrast: span(solid.reds) - 1,
  };
}

/** A window whose frames the test can hold and step through. */
export async function openMotionWindow(
  ember: ScratchEmber,
  options?: BrowserContextOptions,
  prepare?: () => void,
) {
  const [page, link] = await Promise.all([
    newPage({ ...MOVING, ...options }),
    ember.text("url"),
    ember.text("welcome", "done"),
  ]);
  await page.addInitScript(controlFrames);
  if (prepare) {
    await page.addInitScript(prepare);
  }
  await page.goto(link);
  const window = windowOn(page);
  await window.waitForText(/\S/);

  return {
    ...window,
    caret: () => window.pane.evaluate(readCaret),
    hold: () => page.evaluate(() => Object.assign(frameClock, { isHeld: true }) && null),
    release: () => page.evaluate(() => frameClock.release()),
    step: (frames = 1) =>
      page.evaluate(async (count) => {
        for (let frame = 0; frame < count; frame++) {
          frameClock.step();
          await null;
        }
      }, frames),
    /** Steps until nothing asks for a frame, and gives how many that took. */
    finish: () =>
      page.evaluate(async () => {
        let frames = 0;
        for (; frameClock.waiting.size > 0 && frames < 1000; frames++) {
          frameClock.step();
          await null;
        }
        return frames;
      }),
    /** How far below their place the rows are drawn, in pixels. */
    offset: () =>
      window.pane.evaluate((pane) => new DOMMatrix(pane.querySelector(".xterm-screen").style.transform).m42),
  };
}
