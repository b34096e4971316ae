import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { accessibilityFaults, emberForTest, eventually, openWindow } from "../support/browser.ts";
import { MOD, panesOn } from "../support/panes.ts";

describe.skipIf(process.platform === "win32")("panes", () => {
  test("split, take the keyboard, resize, zoom, broadcast, clear and close", {
    timeout: 180_000,
  }, async () => {
    const ember = emberForTest();
    const window = await openWindow(ember);
    const { page } = window;
    const { text, columns, count, paneBox } = panesOn(page);
    const listed = () => ember.json("pane", "list", "1");
    mkdirSync(join(ember.userHome, "shop"));

    // With one pane, Alt+Left is the shell's.
    await page.keyboard.type("shop");
    await page.keyboard.press("Alt+ArrowLeft");
    await window.enter("cd ");
    await page.locator(".title-bar").getByText("~/shop").waitFor();

    await page.keyboard.press("Alt+Shift+Equal");
    await eventually(() => text(1)).toBe("$");
    await window.enter("pwd; trap 'echo resized' WINCH");
    await eventually(() => text(1)).toMatch(/\/shop\n\$$/);
    await page.locator("[data-session]").getByText("2 panes").waitFor();

    // No wait between the key and the typing.
    await page.keyboard.press("Alt+ArrowLeft");
    await window.enter("echo le''ft");
    await eventually(() => text(0)).toMatch(/^left$/m);
    expect((await listed()).map(({ active }) => active)).toEqual([true, false]);
    const outlineEnd = () =>
      page.locator(".focus-outline-end").evaluate((end) => Math.round(end.getBoundingClientRect().right));
    const first = await paneBox(0);
    await eventually(outlineEnd).toBe(Math.round(first.x + first.width));

    // Far past the minimum, and slowly: the program hears of it once, on release.
    await page.locator("[data-pane]").nth(1).click();
    await window.enter(
      `clear; node -e "process.stdout.on('resize',()=>console.log('now',process.stdout.columns));console.log('ready');process.stdin.resume()"`,
    );
    await eventually(() => text(1)).toBe("ready");
    const before = await columns(1);
    const divider = page.getByRole("separator");
    await divider.hover();
    await page.mouse.down();
    await page.mouse.move(first.x + 10, 300, { steps: 12 });
    expect(await divider.getAttribute("data-held")).toBe("atLimit");
    expect(Math.round((await paneBox(0)).width)).toBe(168);
    expect((await divider.boundingBox()).x).toBeLessThan(first.x + 168 - 12);
    expect(await columns(1)).toBe(before);
    await page.mouse.up();
    await eventually(() => columns(1)).toBeGreaterThan(before);
    await eventually(() => text(1)).toBe(`ready\nnow ${await columns(1)}`);
    await page.keyboard.press("Control+c");

    await divider.press("Enter");
    await eventually(() => columns(1)).toBe(before);
    await divider.press("ArrowRight");
    await divider.press("Escape");
    await page.keyboard.press("Alt+Shift+ArrowRight");
    await eventually(async () => (await listed())[0].share).toBeCloseTo(0.6);
    expect(await accessibilityFaults(page)).toEqual([]);

    const [hiddenColumns, ownColumns] = [await columns(0), await columns(1)];
    await page.keyboard.press(`${MOD}+Z`);
    await eventually(() => columns(1)).toBeGreaterThan(hiddenColumns + ownColumns);
    await page.getByText("zoomed; 1 hidden").first().waitFor({ state: "attached" });
    expect(await page.locator("[data-pane]").first().isVisible()).toBe(false);
    expect(await columns(0)).toBe(hiddenColumns);
    await page.keyboard.press(`${MOD}+Z`);
    await eventually(() => columns(1)).toBe(ownColumns);

    await page.keyboard.press(`${MOD}+A`);
    await page.locator(".broadcast-border").waitFor();
    await window.enter("echo bo''th");
    await eventually(() => Promise.all([text(0), text(1)])).toEqual([
      expect.stringMatching(/^both$/m),
      expect.stringMatching(/^both$/m),
    ]);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.getByRole("button", { name: "Broadcasting" }).first().click();
    await page.locator(".broadcast-border").waitFor({ state: "detached" });

    await window.enter("seq 200");
    await page.keyboard.type("echo ha");
    await eventually(() => text(1)).toMatch(/200\n\$ echo ha$/);
    await page.keyboard.press("Control+Alt+x");
    await eventually(() => text(1)).toBe("$ echo ha");
    await window.enter("lf");
    await eventually(() => text(1)).toBe("$ echo half\nhalf\n$");
    expect(await ember.text("read", "1", "--lines", "999")).toBe("$ echo half\nhalf\n$");

    await window.enter("kill -9 $$");
    await page.locator(".split-slot").nth(1).locator(".exited-bar").waitFor();
    await page.keyboard.press("Control+Alt+w");
    await eventually(count).toBe(1);
    await window.enter("echo al''one");
    await window.waitForText(/^alone$/m);
    await page.keyboard.press("Control+Alt+w");
    await page.getByText("No sessions").waitFor();
  });

  test("the sidebar, zen mode, font zoom and maximising change only what is around the terminal", async () => {
    const ember = emberForTest();
    const window = await openWindow(ember);
    const { page } = window;
    const { columns, paneBox } = panesOn(page);
    const normal = await columns(0);

    await page.keyboard.press(`${MOD}+B`);
    await eventually(() => columns(0)).toBeGreaterThan(normal);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.keyboard.press("F2");
    await page.locator(".sidebar input").press("Escape");
    await eventually(() => columns(0)).toBe(normal);

    await ember.text("zen");
    await page.getByText("Zen mode. Press").waitFor();
    expect(await paneBox(0)).toEqual({ x: 0, y: 0, ...page.viewportSize() });
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.keyboard.press(`${MOD}+Enter`);
    await page.locator(".sidebar").waitFor();
    await page.keyboard.press(`${MOD}+Enter`);
    await page.mouse.move(550, 2);
    await page.getByRole("button", { name: "Leave zen mode" }).click();
    await eventually(() => columns(0)).toBe(normal);

    await page.keyboard.press("ControlOrMeta+Equal");
    await page.keyboard.press("ControlOrMeta+Equal");
    await page.getByText("Text size: 15 px").waitFor();
    await eventually(() => columns(0)).toBeLessThan(normal);
    await page.keyboard.press("ControlOrMeta+0");
    await eventually(() => columns(0)).toBe(normal);

    await page.keyboard.press("Control+Alt+Enter");
    await page.waitForFunction(() => document.fullscreenElement !== null);
    expect(await window.screen()).toBe("$");
  });
});
