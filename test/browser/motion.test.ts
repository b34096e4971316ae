import { describe, expect, test } from "vitest";
import { emberForTest, eventually } from "../support/browser.ts";
import { openMotionWindow } from "../support/motion.ts";

function cursorOf(window) {
  return window.pane.evaluate(({ terminal }) => [
    terminal.buffer.active.cursorX,
    terminal.buffer.active.cursorY,
  ]);
}

function viewOf(window) {
  return window.pane.evaluate(({ terminal }) => ({
    top: terminal.buffer.active.viewportY,
    last: terminal.buffer.active.baseY,
  }));
}

/** Each piece is parsed and given one frame. No timer of the page's can come between two of them. */
function play(window, ...pieces) {
  return window.pane.evaluate(async ({ terminal }, all) => {
    for (const piece of all) {
      await new Promise((resolve) => terminal.write(piece, resolve));
      frameClock.step();
    }
  }, pieces);
}

/** Every event of a gesture carries its own time, so a busy machine cannot break it in two. */
function turnWheel(window, deltas) {
  return window.pane.evaluate((pane, all) => {
    for (const deltaY of all) {
      const event = new WheelEvent("wheel", { deltaY, bubbles: true, cancelable: true });
      pane
        .querySelector(".xterm-screen")
        .dispatchEvent(Object.defineProperty(event, "timeStamp", { value: 0 }));
    }
  }, deltas);
}

/** Runs in the page, and notes the pitch of each tone as it is started. */
function listenToAudio() {
  window.heard = [];
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (time) {
    window.heard.push(this.frequency.value);
    window.audio = this.context;
    start.call(this, time);
  };
}

describe.skipIf(process.platform === "win32")("motion", () => {
  test("the caret glides, trails, dips, pulses and rests, and stands in for the program's cursor", async () => {
    const ember = emberForTest();
    const window = await openMotionWindow(ember);
    const { page, caret } = window;
    await window.waitForText("$");
    await window.hold();
    await page.keyboard.type("cat # Wide enough");
    await eventually(() => cursorOf(window)).toEqual([19, 0]);
    await window.finish();
    expect(await page.locator(".xterm-cursor").count()).toBe(0);
    expect((await caret()).column).toBeCloseTo(19, 0);
    expect(await caret()).toMatchObject({ row: 0, rows: 1, trailColumns: 0, inkContrast: 0 });

    await page.keyboard.press("Control+a");
    await eventually(() => cursorOf(window)).toEqual([2, 0]);
    await window.step(3);
    const midway = await caret();
    expect(midway.column).toBeGreaterThan(4);
    expect(midway.column).toBeLessThan(17);
    expect(midway.trailColumns).toBeGreaterThan(3);
    await window.finish();
    const resting = await caret();
    expect(resting.column).toBeCloseTo(2, 0);
    expect(resting.inkContrast).toBeGreaterThan(150);

    await page.keyboard.press("ArrowRight");
    await eventually(() => window.step(6).then(async () => (await caret()).fill)).toBeLessThan(
      resting.fill - 40,
    );
    expect(await window.finish()).toBeLessThan(4 * 60);
    expect((await caret()).fill).toBe(resting.fill);

    await page.keyboard.press("Enter");
    await eventually(() => cursorOf(window)).toEqual([0, 1]);
    await window.finish();
    await window.pane.evaluate(({ terminal }) => {
      terminal.input("\r");
      frameClock.step();
    });
    expect((await caret()).row).toBeGreaterThan(1.1);
    expect(await page.locator(".caret-ripple").count()).toBe(1);
    await eventually(() => cursorOf(window)).toEqual([0, 3]);
    await window.finish();
    expect(await page.locator(".caret-ripple").count()).toBe(0);

    // Hidden for a redraw, it neither blinks nor follows the cursor's errand, and glides on from where it was.
    await play(window, "\x1b[?25l\x1b[20;60H", "\x1b[4;21H\x1b[?25h");
    expect((await caret()).row).toBe(3);
    expect((await caret()).column).toBeLessThan(5);

    // An agent that paints a cursor of its own.
    await play(window, "\x1b[?25l\x1b[7m \x1b[m");
    await eventually(() => window.finish().then(caret)).toBeNull();
    await play(window, "\x1b[8;41H\x1b[?25h\x1b[5 q");
    expect(await caret()).toMatchObject({ row: 7, rows: 1, trailColumns: 0 });
    expect((await caret()).columns).toBeLessThan(0.4);
    await play(window, "\x1b[2 q\x1b]12;#2080ff\x07日\b\b");
    await window.finish();
    expect((await caret()).columns).toBeCloseTo(2, 0);
    expect((await caret()).fill).toBe(0x20);

    await ember.text("set", "terminal.renderer", "webgl");
    await page.locator('[data-renderer="webgl"]').waitFor();
    await play(window, "\x1b[3;61H\x1b[4 q");
    await window.finish();
    expect((await caret()).column).toBeCloseTo(60, 0);
    expect((await caret()).rows).toBeLessThan(0.2);

    await window.release();
    await ember.text("set", "terminal.renderer", "dom");
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.locator(".xterm-cursor-underline").waitFor();
    expect(await page.locator(".caret").count()).toBe(0);
  });

  test("lines slide up, the wheel glides and stretches, and slow frames shed the effects", async () => {
    const ember = emberForTest();
    const [window] = await Promise.all([openMotionWindow(ember), ember.text("set", "effects.glow", "true")]);
    const { page, offset } = window;
    await window.enter("seq 300; cat");
    await window.waitForText("299\n300");
    await window.hold();
    await window.finish();
    const rowHeight = await window.pane.evaluate(
      (pane) => pane.querySelector(".xterm-rows > div").offsetHeight,
    );
    const slideAfter = async (text) => {
      await window.finish();
      await play(window, text);
      return (await offset()) / rowHeight;
    };

    await eventually(() => slideAfter("one\r\ntwo\r\n")).toBeGreaterThan(1.5);
    expect(await page.locator(".output-glow").count()).toBe(1);
    await window.finish();
    expect([await offset(), await page.locator(".output-glow").count()]).toEqual([0, 0]);
    expect(await slideAfter("a box that an agent keeps at the bottom\r\n\r\n\x1b[A")).toBe(0);
    await play(window, "\x1b[B");
    expect(await slideAfter(`${"\x1b[m".repeat(30_000)}too fast\r\n`)).toBe(0);
    await eventually(() => slideAfter("calm\r\n")).toBeGreaterThan(0.5);
    expect(await slideAfter("1\r\n2\r\n3\r\n4\r\n5\r\n")).toBe(0);

    await window.finish();
    const { last } = await viewOf(window);
    await turnWheel(window, [-20 * rowHeight]);
    await window.step(3);
    expect((await viewOf(window)).top).toBeGreaterThan(last - 5);
    await window.finish();
    expect([(await viewOf(window)).top, await offset()]).toEqual([last - 10, 0]);

    // A trackpad is followed at once, and goes no further than the fingers did.
    await turnWheel(window, [-rowHeight, -8 * rowHeight, -rowHeight]);
    expect((await viewOf(window)).top).toBe(last - 20);
    await window.finish();
    expect((await viewOf(window)).top).toBe(last - 20);

    await turnWheel(window, [rowHeight, 25 * rowHeight]);
    expect((await viewOf(window)).top).toBe(last);
    expect(await offset()).toBeLessThan(-10);
    await window.finish();
    expect(await offset()).toBe(0);

    await play(window, "\x1b[?1049h");
    await turnWheel(window, [120]);
    await window.waitForText("^[[B");
    await window.step(3);
    expect(await offset()).toBe(0);
    await play(window, "\x1b[?1049l");

    await ember.text("set", "effects.scanlines", "true");
    const scanlines = page.locator(".screen-effects");
    await eventually(() => scanlines.count()).toBe(1);
    expect(await scanlines.evaluate((element) => getComputedStyle(element).backgroundImage)).toContain(
      "gradient",
    );
    async function scanlinesAfterFramesOf(milliseconds) {
      await page.evaluate((interval) => Object.assign(frameClock, { interval }) && null, milliseconds);
      await play(window, ...Array.from({ length: 40 }, (_, index) => `\x1b[${1 + (index % 2) * 30}G`));
      return scanlines.count();
    }
    expect(await scanlinesAfterFramesOf(30)).toBe(0);
    expect(await slideAfter("shed\r\n")).toBe(0);
    expect(await scanlinesAfterFramesOf(24)).toBe(0);
    await eventually(() => scanlinesAfterFramesOf(16)).toBe(1);
  });

  test("sessions slide, the sidebar follows, cues sound, and then all is still", async () => {
    const ember = emberForTest();
    const [first, second, third] = [await ember.shell(), await ember.shell(), await ember.shell()];
    const window = await openMotionWindow(ember, {}, listenToAudio);
    const { page } = window;
    const heard = () => page.evaluate(() => window.heard.splice(0));
    const boxOf = (selector) =>
      page.locator(selector).evaluate((element) => element.getBoundingClientRect().toJSON());
    const styleOf = (session) => window.card(session).evaluate(({ style }) => style.transform);
    const slides = () =>
      page.$$eval(".session-slide[data-moving]", (all) =>
        all.map(({ style }) => Number(style.opacity)).sort(),
      );
    const columns = () => window.pane.evaluate(({ terminal }) => terminal.cols);

    await page.keyboard.press("Control+Alt+3");
    await window.waitForText("$");
    await eventually(heard).toEqual([554]);
    const wide = await columns();
    await page.keyboard.press("Control+Alt+1");
    await eventually(slides).toEqual([]);
    await page.setViewportSize({ width: 900, height: 700 });
    await eventually(columns).toBeLessThan(wide);

    await window.hold();
    await window.finish();
    await page.keyboard.press("Control+Alt+3");
    await window.step(4);
    const [leaving, arriving] = await slides();
    expect([leaving + arriving, arriving]).toEqual([expect.closeTo(1), expect.closeTo(0.545)]);
    const card = await boxOf(`[data-session="${second}"]`);
    expect((await boxOf(".card-highlight")).height).toBeGreaterThan(1.4 * card.height);
    await window.enter("stty size");
    await window.waitForText(new RegExp(`^\\d+ ${wide}$`, "m"));
    await window.step(5);
    expect(await styleOf(third)).toMatch(/^translateY\(\d/);
    await window.finish();
    expect(await slides()).toEqual([]);
    expect(await boxOf(".card-highlight")).toEqual(await boxOf(`[data-session="${third}"]`));
    await eventually(columns).toBeLessThan(wide);

    await page.mouse.move(card.right - 30, card.top + 4);
    await window.finish();
    expect(await styleOf(second)).toMatch(/rotateX\(\d.*rotateY\(\d/);
    await page.mouse.move(600, 400);
    await window.finish();
    expect(await styleOf(second)).toBe("");

    await heard();
    await ember.text("type", first, String.raw`printf '\a'; cat`, "--enter");
    await eventually(heard).toEqual([880, 1319]);
    await ember.text("type", second, String.raw`printf '\a'; cat`, "--enter");
    const count = page.locator(".needs-you-count");
    await eventually(() => count.textContent()).toBe("2 need you");
    expect(await count.locator("[data-last]").getAttribute("data-last")).toBe("1");
    await window.finish();
    expect(await count.locator("[data-last]").count()).toBe(0);

    await ember.text("set", "motion.scale", "2");
    await heard();
    await window.enter("sleep 1.3; false");
    await eventually(heard).toEqual([277, 220]);
    await page.keyboard.press("Control+Alt+2");
    await window.step(8);
    expect((await slides())[1]).toBeCloseTo(0.545);
    await window.release();

    // A flood out of sight keeps neither the window nor its audio awake.
    await ember.text("type", third, "sh -c 'while seq 5000; do sleep 0.05; done'", "--enter");
    const framesInHalfASecond = async () => {
      const before = await page.evaluate(() => frameClock.count);
      await page.waitForTimeout(500);
      return (await page.evaluate(() => frameClock.count)) - before;
    };
    await ember.text("set", "motion.scale", "0.2");
    await page.locator(`[data-session="${third}"][data-state="working"]`).waitFor();
    await eventually(framesInHalfASecond).toBe(0);
    await eventually(() => page.evaluate(() => audio.state)).toBe("suspended");
  });
});
