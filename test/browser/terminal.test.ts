import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { type EmberWindow, eventually, shellWindow } from "../support/browser.ts";
import { isInstalled } from "../support/systemPrograms.ts";

function bufferType(window: EmberWindow) {
  return window.pane.evaluate(({ terminal }) => terminal.buffer.active.type);
}

function numberedLines(count: number): string {
  return Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join("");
}

describe.skipIf(process.platform === "win32")("the terminal", () => {
  test("starts a shell on first load, takes typing at once, and follows the window's size", async () => {
    const { ember, window, page } = await shellWindow();
    await window.enter("echo $((6 * 7))");
    await window.waitForText(/^42$/m);
    expect(await ember.json("list")).toHaveLength(1);

    const size = () => window.pane.evaluate(({ terminal }) => `${terminal.rows} ${terminal.cols}`);
    const before = await size();
    await page.setViewportSize({ width: 800, height: 500 });
    await eventually(size).not.toBe(before);
    await window.enter("stty size");
    await window.waitForText(await size());

    await window.enter("yes");
    await window.waitForText("y\ny\ny");
    await page.keyboard.press("Control+c");
    await window.enter("clear; seq 100000; echo end$?");
    await window.waitForText("99999\n100000\nend0\n$");
  });

  test.skipIf(!isInstalled("vim"))("shows vim intact after a reload, and vim goes on working", async () => {
    const { window, page } = await shellWindow();
    await window.enter("echo before$?; vim -u NONE -N note.txt");
    await window.waitForText("~\n~");
    await page.keyboard.type("ifirst line\nsecond line");
    await page.keyboard.press("Escape");
    await window.enter(":set number");
    await window.waitForText("2 second line");
    const screen = await window.screen();

    await page.reload();
    await eventually(window.screen).toBe(screen);
    await page.keyboard.press("ArrowUp");
    await page.keyboard.type("dd:wq\n");
    await eventually(() => bufferType(window)).toBe("normal");
    await window.enter("cat note.txt");
    await window.waitForText(/before0\n.*cat note.txt\nsecond line\n/s);
  });

  test.skipIf(!isInstalled("less"))("pages through less", async () => {
    const { ember, window, page } = await shellWindow();
    writeFileSync(join(ember.userHome, "long.txt"), numberedLines(500));
    await window.enter("less long.txt");
    await window.waitForText(/^line 1\n/);
    await page.keyboard.press("ArrowDown");
    await window.waitForText(/^line 2\n/);
    await page.keyboard.press("G");
    await window.waitForText("line 500\n(END)");
    await page.keyboard.press("q");
    await window.waitForText(/less long.txt\n\$$/);
  });

  test.skipIf(!isInstalled("htop"))("gives htop its F2 and its mouse", async () => {
    const { window, page } = await shellWindow();
    await window.enter("htop");
    await window.waitForText("F10Quit");
    await page.keyboard.press("F2");
    await window.waitForText("Display options");
    expect(await page.getByLabel("Session name").count()).toBe(0);

    await page.keyboard.press("F10");
    await window.waitForText("F10Quit");
    const rows = (await window.screen()).split("\n");
    const quit = await window.cellPoint(rows.at(-1).indexOf("Quit"), rows.length - 1);
    await page.mouse.click(quit.x, quit.y);
    await eventually(() => bufferType(window)).toBe("normal");
  });

  test("gives wide characters two cells, keeps true colour, and commits an IME's text once", async () => {
    const { ember, window, page } = await shellWindow();
    writeFileSync(join(ember.userHome, "wide.txt"), "漢👩‍💻e\u0301\x1b[38;2;1;200;77m|\x1b[m\n");
    await window.enter("clear; cat wide.txt");
    await window.waitForText("|");
    const cells = await window.pane.evaluate(({ terminal }) => {
      const line = terminal.buffer.active.getLine(terminal.buffer.active.baseY);
      return [0, 2, 4, 5].map((column) => [line.getCell(column).getChars(), line.getCell(column).getWidth()]);
    });
    expect(cells).toEqual([
      ["漢", 2],
      ["👩‍💻", 2],
      ["e\u0301", 1],
      ["|", 1],
    ]);
    const bar = window.pane.locator(".xterm-rows span", { hasText: "|" });
    await eventually(() => bar.evaluate((span) => getComputedStyle(span).color)).toBe("rgb(1, 200, 77)");

    const devtools = await page.context().newCDPSession(page);
    await page.keyboard.type("echo x");
    await devtools.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
    await devtools.send("Input.insertText", { text: "日本" });
    await window.waitForText("echo x日本");
    await window.enter("x");
    await window.waitForText(/^x日本x$/m);
  });

  test("reports the mouse, also after a reload, and leaves queries to the host", async () => {
    const { window, page } = await shellWindow();
    await window.enter(
      String.raw`clear; stty -icanon -echo; printf '\e[?1000;1006h\e[6n\e[5nready\n'; cat -v`,
    );
    await window.waitForText("^[[0n");
    await page.keyboard.type(".");
    await window.waitForText(/^ready\n\^\[\[1;1R\^\[\[0n\.$/);

    await page.reload();
    await window.waitForText("^[[0n.");
    const point = await window.cellPoint(9, 4);
    await page.mouse.click(point.x, point.y);
    await window.waitForText("^[[0n.^[[<0;10;5M^[[<0;10;5m");
  });

  test("copies, pastes without control characters, and lets a program write the clipboard but not read it", async () => {
    const { window, page } = await shellWindow();
    const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
    const mod = process.platform === "darwin" ? "Meta" : "Control+Shift";
    await window.enter("clear; echo marma''lade");
    await window.waitForText(/^marmalade/);
    const word = await window.cellPoint(3, 0);
    await page.mouse.dblclick(word.x, word.y);
    await page.keyboard.press(`${mod}+C`);
    await eventually(clipboard).toBe("marmalade");

    await page.evaluate(() => navigator.clipboard.writeText("echo one\x1b[201~two"));
    await page.keyboard.press(`${mod}+V`);
    await window.waitForText(/\$ echo one\[201~two$/);
    await page.keyboard.press("Control+u");

    await window.enter(String.raw`clear; printf '\e]52;c;w6l0w6k=\a\e]52;c;?\aasked\n'; cat -v`);
    await eventually(clipboard).toBe("été");
    await window.enter("end");
    await window.waitForText(/^asked\nend\nend$/);

    await page.mouse.click(word.x + 200, word.y + 200, { button: "right" });
    await page.getByRole("menuitem", { name: "Paste" }).click();
    await window.waitForText(/end\nété$/);
  });

  test("delivers a long paste whole, and refuses one over the limit", async () => {
    const { window, page } = await shellWindow();
    async function paste(length: number) {
      await page.evaluate((count) => navigator.clipboard.writeText("x".repeat(count)), length);
      await page.keyboard.press(process.platform === "darwin" ? "Meta+V" : "Control+Shift+V");
    }

    await window.enter("stty -icanon -echo; echo ready$?; head -c 300000 | wc -c");
    await window.waitForText("ready0");
    await paste(300_000);
    await window.waitForText(/^ *300000$/m);
    await paste(5 * 2 ** 20);
    await page.getByRole("alert").getByText("over 4 MB").waitFor();
  });

  test("holds the reading position while a program clears its scrollback and prints it again", async () => {
    const { ember, window } = await shellWindow();
    await window.enter(
      String.raw`seq 300; read; printf '\e[2J\e[3J\e[H'; seq -5 320; read; clear; seq 900 999`,
    );
    await window.waitForText("300");
    await window.pane.evaluate(({ terminal }) => terminal.scrollToLine(100));
    await eventually(window.screen).not.toMatch("300");
    const screen = await window.screen();
    const lineCount = () => window.pane.evaluate(({ terminal }) => terminal.buffer.active.length);

    await ember.text("key", "1", "enter");
    await eventually(lineCount).toBe(327);
    await eventually(window.screen).toBe(screen);

    await ember.text("key", "1", "enter");
    await window.waitForText(/999\n\$$/);
  });

  test("opens a link that is clicked", async () => {
    const { window, page } = await shellWindow();
    const address = `${new URL(page.url()).origin}/icon.svg`;
    await window.enter(`clear; echo ${address}`);
    await window.waitForText(/^http/);

    const point = await window.cellPoint(8, 0);
    await page.mouse.move(point.x, point.y);
    await eventually(() => window.pane.getAttribute("title")).toBe(address);
    const opening = page.context().waitForEvent("page");
    await page.mouse.click(point.x, point.y);
    await (await opening).waitForURL(address);
  });

  test("uses the DOM without a GPU, WebGL only while visible, and the DOM again when the context is lost", async () => {
    const { ember, window, page } = await shellWindow();
    const renderers = () =>
      page.locator("[data-pane]").evaluateAll((all) => all.map((pane) => pane.dataset.renderer).sort());
    expect(await renderers()).toEqual(["dom"]);

    await ember.text("set", "terminal.renderer", "webgl");
    await eventually(renderers).toEqual(["webgl"]);
    await ember.text("focus", await ember.shell());
    await eventually(renderers).toEqual(["dom", "webgl"]);

    await window.pane
      .locator(".xterm-screen > canvas:not([class])")
      .evaluate((canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
    await eventually(renderers).toEqual(["dom", "dom"]);
    await window.enter("echo $((6 * 7))");
    await window.pane.locator(".xterm-rows").getByText("42").waitFor();
  });
});
