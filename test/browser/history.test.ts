import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { accessibilityFaults, type EmberWindow, eventually, shellWindow } from "../support/browser.ts";

/** The rows that are drawn, by the pane's own terminal or by the history view. */
function drawnRows({ pane }: EmberWindow): Promise<string[]> {
  return pane.evaluate((element) => {
    const rows = element.querySelector(
      element.hasAttribute("data-history") ? ".history-view .xterm-rows" : ".xterm-rows",
    );
    return [...rows.children].map((row) => row.textContent.trimEnd());
  });
}

const topRow = async (window: EmberWindow) => (await drawnRows(window))[0];
const isInHistory = async ({ pane }: EmberWindow) => (await pane.getAttribute("data-history")) !== null;
const clipboard = ({ page }: EmberWindow) => page.evaluate(() => navigator.clipboard.readText());

/** The text under the current match's highlight. */
async function currentMatchRow(window: EmberWindow) {
  const rows = await drawnRows(window);
  const box = await window.pane.evaluate((element) => {
    const style = element.querySelector(".find-current")?.style;
    const share = (name) => Number.parseFloat(style?.[name]) / 100;
    const { cols, rows } = element.terminal;
    return {
      row: Math.round(share("top") * rows),
      column: Math.round(share("left") * cols),
      width: Math.round(share("width") * cols),
    };
  });
  return { ...box, text: rows[box.row] };
}

describe("blocks", () => {
  test("are stepped through, marked, pinned and copied, and survive a flood and a reload", async () => {
    const { window, page } = await shellWindow();
    const marks = () =>
      page.locator(".block-mark").evaluateAll((all) => all.map((mark) => mark.dataset.outcome));
    await page.evaluate(() => {
      const sprite = document.querySelector(".card-sprite");
      window.moves = new Set();
      new MutationObserver(() => {
        const { e: x, f: y } = new DOMMatrix(sprite.style.transform);
        window.moves.add(x !== 0 ? "shudder" : y < 0 ? "hop" : "still");
      }).observe(sprite, { attributes: true });
    });
    const moves = () => page.evaluate(() => [...window.moves].filter((move) => move !== "still"));

    await window.enter("seq 900");
    await eventually(moves).toEqual(["hop"]);
    await window.enter("seq 2000; (exit 7)");
    await eventually(moves).toEqual(["hop", "shudder"]);
    await window.enter("seq 60000");
    await window.waitForText(/60000\n\$$/);
    await page.reload();
    await eventually(marks).toEqual(["success", "failure", "success"]);
    expect(await page.locator('.block-mark[data-outcome="failure"] svg').count()).toBe(1);

    await page.keyboard.press("Control+Shift+O");
    await eventually(async () => (await clipboard(window)).length).toBe(348_893);

    for (const [key, command] of [
      ["Up", "$ seq 60000"],
      ["Up", "$ seq 2000; (exit 7)"],
      ["Up", "$ seq 900"],
      ["Down", "$ seq 2000; (exit 7)"],
    ]) {
      await page.keyboard.press(`Control+Arrow${key}`);
      await eventually(() => topRow(window)).toBe(command);
    }
    await page.keyboard.press("Shift+PageDown");
    const pinned = page.locator(".pinned-command");
    await eventually(() => pinned.textContent()).toMatch(/^seq 2000; \(exit 7\)exit 7 · /);
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.keyboard.press("Control+Shift+End");
    await pinned.waitFor({ state: "detached" });
    await page.locator('.block-mark[data-outcome="failure"]').click();
    await eventually(() => topRow(window)).toBe("$ seq 2000; (exit 7)");

    // Typing returns to the prompt, and a full-screen program gets the key.
    await window.enter(String.raw`printf '\e[?1049h'; echo full; cat -v`);
    await window.waitForText(/^full$/m);
    await page.keyboard.press("Control+ArrowUp");
    await window.waitForText("^[[1;5A");
    expect(await isInHistory(window)).toBe(false);
  });
});

describe("history", () => {
  test("scrolls on past the buffer and back, row by row, and holds its place through output", async () => {
    const { ember, window, page } = await shellWindow();
    const columns = await window.pane.evaluate(({ terminal }) => terminal.cols);
    // Each line takes two rows, and each row says which it is.
    const line = (index) => `\x1b[32m${`${2 * index}`.padEnd(columns, ".")}${2 * index + 1}\x1b[0m\n`;
    writeFileSync(
      join(ember.userHome, "log"),
      Array.from({ length: 4000 }, (_, index) => line(index)).join(""),
    );
    await window.enter("cat log; read; seq 200000; echo over");
    await window.waitForText(/7999$/);
    await page.reload();
    await window.waitForText(/7999$/);

    const top = async () => Number.parseInt(await topRow(window), 10);
    await window.pane.evaluate(({ terminal }) => terminal.scrollToLine(2));
    await eventually(top).toBeLessThan(7100);
    const start = await top();
    const colourOfTop = () =>
      window.pane
        .locator(".xterm-rows:visible")
        .last()
        .locator("span")
        .first()
        .evaluate((span) => getComputedStyle(span).color);
    const colour = await colourOfTop();
    for (const distance of [-1, -2, -3, -4, -3, -2, -1, 0]) {
      await page.keyboard.press(
        start + distance < (await top()) ? "Control+Shift+ArrowUp" : "Control+Shift+ArrowDown",
      );
      await eventually(top).toBe(start + distance);
      expect(await isInHistory(window)).toBe(distance < -2);
      expect(await colourOfTop()).toBe(colour);
    }

    // Over several pages at once.
    await ember.text("scroll", "up", "--lines", "6000");
    await eventually(top).toBe(start - 6000);

    const first = await window.cellPoint(0, 5);
    await page.mouse.click(first.x, first.y, { clickCount: 3 });
    await page.keyboard.press("Control+Shift+C");
    await eventually(() => clipboard(window)).toMatch(/^\d+\.+\d+$/);
    expect(await clipboard(window)).toContain(String(start - 6000 + 5));
    await page.keyboard.press("Control+Shift+Home");
    await eventually(() => topRow(window)).toMatch(/^\$ cat log/);
    await page.mouse.wheel(0, 1_000_000);
    await eventually(async () => (await drawnRows(window)).includes("7999")).toBe(true);
    await page.mouse.wheel(0, -1_000_000);
    await eventually(() => topRow(window)).toMatch(/^\$ cat log/);
    await page.keyboard.press("Control+Shift+Home");
    await ember.text("scroll", "down", "--lines", String(start + 21));
    await eventually(top).toBe(start + 20);
    expect(await isInHistory(window)).toBe(false);

    await ember.text("key", "1", "enter");
    await ember.text("wait", "1", "--text", "over\n");
    await eventually(() => isInHistory(window)).toBe(true);
    await eventually(top).toBe(start + 20);

    await page.setViewportSize({ width: 1700, height: 600 });
    await eventually(() => window.pane.evaluate(({ terminal }) => terminal.cols)).toBeGreaterThan(columns);
    await eventually(top).toBe(start + 20 - (start % 2));
    await page.getByRole("button", { name: "Latest output" }).click();
    await eventually(async () => (await drawnRows(window)).join("\n")).toMatch(/200000\nover\n\$$/);
  });
});

describe("the reading position", () => {
  test("holds when a full buffer trims it, and when a program prints a long transcript again", async () => {
    const { ember, window, page } = await shellWindow();
    await window.pane.evaluate(({ terminal }) => {
      terminal.options.scrollback = 100;
    });
    const transcript = "seq -f 'message number %g of many' 1 400";
    await window.enter(
      `${transcript}; read; seq 150; read; clear; echo again; ${transcript} | sed '60,$ s/$/ anew/'; read; clear; echo end`,
    );
    await window.waitForText("number 400");
    await page.keyboard.press("Shift+PageUp");
    await eventually(async () => (await drawnRows(window)).join()).not.toContain("number 400");
    const rows = await drawnRows(window);

    await ember.text("key", "1", "enter");
    await eventually(() => isInHistory(window)).toBe(true);
    await eventually(() => drawnRows(window)).toEqual(rows);

    await page.keyboard.press("Control+Shift+Home");
    await eventually(() => topRow(window)).toMatch(/^\$ seq/);
    await ember.text("scroll", "down", "--lines", "50");
    await eventually(() => topRow(window)).toMatch(/^message/);
    const top = Number(/\d+/.exec(await topRow(window)));
    await ember.text("key", "1", "enter");
    await eventually(async () => (await drawnRows(window))[20]).toMatch(/anew$/);
    await eventually(() => topRow(window)).toBe(`message number ${top} of many`);

    await ember.text("key", "1", "enter");
    await eventually(() => topRow(window)).toBe("end");
  });
});

describe("find", () => {
  test("counts, steps and highlights through the history, explains a bad pattern, and reveals a hit", async () => {
    const { ember, window, page } = await shellWindow();
    writeFileSync(
      join(ember.userHome, "log"),
      `漢字 Needle one\n${"hay\n".repeat(5000)}a needle two\n${"a".repeat(50)}!\n`,
    );
    await window.enter("cat log; read; printf 'nee%s three\\n' dle");
    await window.waitForText("two");
    await page.reload();
    await window.waitForText("two");

    const count = () => page.locator(".find-count").textContent();
    const field = page.getByRole("textbox", { name: "Find" });
    await page.keyboard.press("Control+Shift+F");
    await field.pressSequentially("needle");
    await eventually(count).toBe("2 of 2");
    await eventually(() => currentMatchRow(window)).toMatchObject({
      text: "a needle two",
      column: 2,
      width: 6,
    });
    await page.keyboard.press("Enter");
    await eventually(() => currentMatchRow(window)).toMatchObject({
      text: "漢字 Needle one",
      column: 5,
      width: 6,
    });
    expect([await count(), await isInHistory(window)]).toEqual(["1 of 2", true]);
    expect(await accessibilityFaults(page)).toEqual([]);

    await ember.text("key", "1", "enter");
    await eventually(count).toBe("1 of 3");
    await page.keyboard.press("Shift+F3");
    await eventually(count).toBe("3 of 3");
    await page.getByRole("button", { name: "Match case" }).click();
    await eventually(count).toBe("2 of 2");

    await field.fill("hay");
    await eventually(count).toBe("5,000 of 5,000");
    await page.keyboard.press("F3");
    await eventually(count).toBe("1 of 5,000");

    await page.keyboard.press("Alt+R");
    await field.fill("[a");
    await page.getByRole("alert").getByText("Unterminated character class").waitFor();
    await field.fill("t(wo|hree)$");
    await eventually(count).toBe("1 of 2");
    await page.keyboard.press("Escape");
    await window.enter("echo back");
    await window.waitForText(/^back$/m);
    expect(await page.locator(".find-match").count()).toBe(0);

    await ember.text("focus", await ember.shell());
    const [hit] = (await ember.json("search", "needle one")).hits;
    await ember.text("reveal", hit.session, String(hit.line), "--pane", hit.pane, "--text", "needle");
    await eventually(count).toBe("1 of 3");
    await eventually(() => currentMatchRow(window)).toMatchObject({ text: "漢字 Needle one" });
  });
});
