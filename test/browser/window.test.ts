import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { socketAddress } from "../../src/domain/host/homePaths.ts";
import {
  accessibilityFaults,
  emberForTest,
  eventually,
  MOVING,
  newPage,
  openWindow,
  windowOn,
} from "../support/browser.ts";

/** Lets a test cut the page's sockets, and keep new ones from connecting. */
function makeSocketsCuttable() {
  const sockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(address, protocols) {
      super(address, protocols);
      sockets.push(this);
      if (window.isCut) {
        this.close();
      }
    }
  };
  window.setCut = (isCut) => {
    window.isCut = isCut;
    for (const socket of isCut ? sockets : []) {
      socket.close();
    }
  };
}

/** How often the page asks for a frame, restyles or paints in one second, by Chromium's own trace. */
async function drawingInASecond(page: Page): Promise<number> {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["devtools.timeline"] });
  await page.waitForTimeout(1000);
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  const drawing = traceEvents.filter(({ name }) =>
    ["FireAnimationFrame", "UpdateLayoutTree", "Paint"].includes(name),
  );
  return drawing.length + (await page.evaluate(() => document.getAnimations().length));
}

describe.skipIf(process.platform === "win32")("the window", () => {
  test("says how to get in without a link or with a used one, and a fresh link lets it in", async () => {
    const ember = emberForTest();
    const link = await ember.text("url");
    const [first, second] = [await newPage(), await newPage()];
    await first.goto(link);
    await windowOn(first).waitForText("$");
    expect(first.url()).not.toContain("link");

    await second.goto(new URL(link).origin);
    await second.getByText("Open Ember with a link").waitFor();
    expect(await accessibilityFaults(second)).toEqual([]);
    await second.goto(link);
    await second.getByText("This link has been used").waitFor();
    await second.goto(await ember.text("url"));
    await windowOn(second).waitForText("$");

    await second.evaluate(() => localStorage.setItem("ember.v1.token", "forgotten"));
    await second.reload();
    await second.getByText("This window needs a new link").waitFor();
  });

  test("shows a banner while the connection is down, then catches up and keeps the reading position", async () => {
    const ember = emberForTest();
    const session = await ember.shell();
    const page = await newPage();
    await page.addInitScript(makeSocketsCuttable);
    await page.goto(await ember.text("url"));
    const window = windowOn(page);
    await window.waitForText("$");

    await window.enter("seq 300");
    await window.waitForText("300\n$");
    await window.pane.evaluate(({ terminal }) => terminal.scrollToLine(100));
    await window.waitForText(/^100\n/);

    await page.evaluate(() => setCut(true));
    await page.getByText("Reconnecting").waitFor();
    await ember.text("type", session, "echo missed$?", "--enter");
    await ember.text("rename", session, "renamed");
    await page.evaluate(() => setCut(false));
    await page.getByText("Reconnecting").waitFor({ state: "detached" });
    await eventually(() => window.pane.evaluate(({ terminal }) => terminal.buffer.active.length)).toBe(304);
    await window.waitForText(/^100\n/);
    await page.keyboard.press("Enter");
    await window.waitForText("missed0");
    await eventually(window.cardNames).toEqual(["renamed"]);

    await ember.text("host", "stop");
    await page.getByText("Reconnecting").waitFor();
    await ember.text("host", "start");
    await page.getByText("Reconnecting").waitFor({ state: "detached" });
    const fresh = await ember.shell();
    await window.card(fresh).click();
    await window.enter("echo again$?");
    await window.waitForText("again0");
  });

  test("applies the config live, and shows the line at fault while keeping the last good settings", async () => {
    const ember = emberForTest();
    const { page, pane } = await openWindow(ember);
    const fontSize = () => pane.evaluate(({ terminal }) => terminal.options.fontSize);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

    await ember.text("set", "font.size", "18");
    await eventually(fontSize).toBe(18);
    await page.getByLabel("Switch to day").click();
    await eventually(background).toBe("rgb(251, 247, 241)");
    expect(await ember.text("get", "theme.mode")).toBe("day");

    const file = join(ember.emberHome, "config.json");
    const good = readFileSync(file, "utf8");
    writeFileSync(file, '{\n  "font": {\n    "size": twelve\n  }\n}\n');
    const banner = page.getByRole("alert");
    await banner.getByText("line 3").first().waitFor();
    expect(await banner.locator(".config-line").textContent()).toBe('"size": twelve');
    expect(await fontSize()).toBe(18);

    writeFileSync(file, good);
    await banner.waitFor({ state: "detached" });
  });

  test("offers an update when a newer client calls, and restarts nothing", async () => {
    const ember = emberForTest();
    const window = await openWindow(ember);
    const secret = () => readFileSync(join(ember.emberHome, "socket-secret"), "utf8");
    const hello = { kind: "hello", build: { id: "newer", version: "99.0.0", builtAt: Date.now() } };
    connect(socketAddress(ember.emberHome, process.platform, secret))
      .resume()
      .write(`${JSON.stringify(hello)}\n`);

    const offer = window.page.getByText("Ember 99.0.0 is ready");
    await offer.waitFor();
    await window.page.getByRole("button", { name: "Later" }).click();
    await offer.waitFor({ state: "detached" });
    await window.enter("echo alive$?");
    await window.waitForText("alive0");
  });

  test("draws nothing while idle, though a program asks for a blinking cursor", async () => {
    const ember = emberForTest();
    const window = await openWindow(ember, MOVING);
    await window.enter("while sleep 0.1; do echo busy$?; done");
    await window.waitForText("busy0");
    expect(await drawingInASecond(window.page)).toBeGreaterThan(0);

    await window.page.keyboard.press("Control+c");
    await window.enter(String.raw`clear; printf '\e[?12h\e[5 q'; echo set$?; cat`);
    await window.waitForText("set0");
    await eventually(() => drawingInASecond(window.page)).toBe(0);
    expect(await window.pane.evaluate(({ terminal }) => terminal.options.cursorStyle)).toBe("bar");
  });

  test("has no fault that axe can find, by night or by day", async () => {
    const ember = emberForTest();
    const ringing = await ember.shell();
    await ember.text("focus", (await ember.json("new", "--", "sh", "-c", "echo over; exit 1")).id);
    const window = await openWindow(ember);
    const { page } = window;
    await ember.text("type", ringing, String.raw`printf '\a'`, "--enter");
    await window.card(ringing).getByText("needs you").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.getByLabel("Switch to day").click();
    await page.getByLabel("Switch to night").waitFor();
    await page.getByLabel("Choose a profile").click();
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});
