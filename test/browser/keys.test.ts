import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { accessibilityFaults, emberForTest, eventually, openWindow } from "../support/browser.ts";
import { MOD, panesOn } from "../support/panes.ts";

describe.skipIf(process.platform !== "linux")("keys", () => {
  test("F1 lists the shortcuts and changes them, and the file's good bindings outlive a bad one", async () => {
    const ember = emberForTest();
    const { page } = await openWindow(ember);
    const { count } = panesOn(page);
    const list = page.getByRole("dialog", { name: "Keyboard shortcuts" });
    const keyOf = (command, key) => list.locator(`[data-command="${command}"] [data-key="${key}"]`);
    const bindings = () => ember.json("get", "keys.bindings");

    await page.keyboard.press("F1");
    await list.waitFor();
    const shown = await list
      .locator("[data-key]")
      .evaluateAll((keys) => keys.map((key) => `${key.dataset.key} ${key.closest("li").dataset.command}`));
    const shortcuts = await ember.json("shortcuts");
    expect(shown.sort()).toEqual(shortcuts.map(({ key, command }) => `${key} ${command}`).sort());

    expect(await list.locator('li button:not([tabindex="-1"])').count()).toBe(1);

    await page.keyboard.type("split right");
    await list.locator('[data-command="new"]').waitFor({ state: "detached" });
    for (const key of ["ArrowDown", "ArrowRight", "ArrowLeft", "Enter"]) {
      await page.keyboard.press(key);
    }
    await list.locator(".key-recorder :focus").waitFor();
    await page.keyboard.press("r");
    await list.getByText("needed for typing").waitFor();
    await page.keyboard.press("Control+Shift+B");
    await list.getByText("is the only key for sidebar").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.keyboard.press("Enter");
    await keyOf("split right", "Ctrl+Shift+B").waitFor();
    expect(await bindings()).toEqual({ "Ctrl+Shift+B": "split right", "Alt+Shift+Plus": "" });

    await page.keyboard.press("F1");
    await list.waitFor({ state: "detached" });
    await page.keyboard.press("Control+Shift+B");
    await eventually(count).toBe(2);

    await page.keyboard.press("F1");
    await list.getByRole("button", { name: "Reset the keys for split right" }).click();
    await keyOf("sidebar", "Ctrl+Shift+B").waitFor();
    expect(await bindings()).toEqual({});
    await page.keyboard.press("Escape");

    const keys = { preset: "classic", bindings: { "Ctrl+Shift+Q+R": "zen", "alt+shift+d": "Split Down" } };
    writeFileSync(join(ember.emberHome, "config.json"), JSON.stringify({ keys }, null, 2));
    await page.getByText('"Ctrl+Shift+Q+R" is not a key').waitFor();
    await page.keyboard.press("Alt+Shift+D");
    await eventually(count).toBe(3);
    await page.keyboard.press("Control+b");
    await page.locator(".sidebar").waitFor({ state: "detached" });
  });

  test("Shift+Enter, pasted lines, dropped files and pasted images suit the program", async () => {
    const ember = emberForTest();
    const window = await openWindow(ember);
    const { page } = window;
    const screen = () => panesOn(page).text(0);
    async function paste(text: string) {
      await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
      await page.keyboard.press(`${MOD}+V`);
    }

    await page.keyboard.type("echo pla''in");
    await page.keyboard.press("Shift+Enter");
    await eventually(screen).toBe("$ echo pla''in\nplain\n$");

    // bash has bracketed paste, so nothing asks and nothing runs.
    await paste("echo one\necho two");
    await eventually(screen).toMatch(/\$ echo one\necho two$/);
    await page.keyboard.press("Control+c");

    await window.enter("clear; stty -echo; echo ready; cat; stty echo");
    await eventually(screen).toBe("ready");
    await paste("refused\nlines");
    await page.getByRole("dialog", { name: "Paste 2 lines?" }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.keyboard.press("Escape");
    await paste("<b>first</b>\r\nsecond\r\n");
    await page.getByRole("dialog").getByText("<b>first</b>").waitFor();
    await page.keyboard.press("Enter");
    await eventually(screen).toBe("ready\n<b>first</b>\nsecond");
    await page.keyboard.press("Control+d");

    // Larger than one piece, and with a name that a shell would take apart.
    await page.keyboard.type("clear; wc -c < ");
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(1_200_000)], "it's $HOME (1).bin"));
      return transfer;
    });
    await window.pane.dispatchEvent("drop", { dataTransfer });
    await eventually(screen).toMatch(/\(1\)\.bin'$/);
    await page.keyboard.press("Enter");
    await eventually(screen).toBe("1200000\n$");

    await page.evaluate(async () => {
      const canvas = new OffscreenCanvas(4, 4);
      canvas.getContext("2d").fillRect(0, 0, 2, 2);
      await navigator.clipboard.write([new ClipboardItem({ "image/png": await canvas.convertToBlob() })]);
    });
    await page.keyboard.press(`${MOD}+V`);
    await eventually(screen).toMatch(/\$ '.+image\.png'$/);
    const image = /'(.+)'/.exec(await screen())[1];
    expect(readFileSync(image).subarray(1, 4).toString()).toBe("PNG");
    expect(readdirSync(join(ember.emberHome, "drops"))).toHaveLength(2);

    const agent = `#!${process.execPath}
      process.stdin.setRawMode(true).on("data", (key) => console.log(JSON.stringify(String(key))));
      console.log("listening");`;
    writeFileSync(join(ember.bin, "claude"), agent, { mode: 0o755 });
    await ember.text("focus", (await ember.json("new", "--agent", "claude")).id);
    await window.waitForText("listening");
    await page.keyboard.press("Shift+Enter");
    await window.waitForText(/^listening\n"\\n"$/);
  });
});
