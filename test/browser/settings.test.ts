import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import which from "which";
import { settingEntries } from "../../src/domain/config/tabs.ts";
import {
  accessibilityFaults,
  emberForTest,
  eventually,
  MOVING,
  newPage,
  openWindow,
  windowOn,
} from "../support/browser.ts";

async function openSettings(tab: string, ember = emberForTest()) {
  const window = await openWindow(ember);
  await ember.text("settings", tab);
  const { page } = window;
  await page.getByRole("searchbox", { name: "Search settings" }).waitFor();
  return {
    ...window,
    ember,
    file: join(ember.emberHome, "config.json"),
    row: (key) => page.locator(`[data-setting="${key}"]`),
    saved: (key) => eventually(() => ember.json("get", key)),
    background: () => eventually(() => page.evaluate(() => getComputedStyle(document.body).backgroundColor)),
  };
}

const fontconfig = process.platform === "linux" ? which.sync("fc-list", { nothrow: true }) : null;

describe.skipIf(process.platform === "win32")("the Settings page", () => {
  test("opens by key, has every setting on some tab with no fault for axe, and Esc returns to the shell", async () => {
    const window = await openWindow(emberForTest());
    const { page } = window;
    await page.keyboard.press("Control+,");
    await page.getByRole("tablist").waitFor();

    const shown = ["theme.night", "theme.day", "themes"];
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await page.getByText("Looking for agents").waitFor({ state: "detached" });
      shown.push(...(await page.locator("[data-setting] .setting-name code").allTextContents()));
      expect(await accessibilityFaults(page)).toEqual([]);
    }
    expect(shown.sort()).toEqual(
      settingEntries()
        .map(({ key }) => key)
        .sort(),
    );

    await page.keyboard.press("Escape");
    await window.enter("echo back-$((6 * 7))");
    await window.waitForText("back-42");
  });

  test("each kind of control edits the file, follows the file, and shows a refusal", async () => {
    const { page, row, saved, ember, file } = await openSettings("cursor");
    await row("cursor.shape").getByRole("radio", { name: "bar" }).click();
    await saved("cursor.shape").toBe("bar");
    await row("effects.scanlines").getByRole("switch").click();
    await saved("effects.scanlines").toBe(true);
    await row("cursor.stiffness").getByRole("slider").focus();
    for (let press = 0; press < 5; press++) {
      await page.keyboard.press("ArrowRight");
    }
    await saved("cursor.stiffness").toBe(950);
    expect(readFileSync(file, "utf8")).toContain("// Ember's settings.");

    const field = row("cursor.stiffness").getByRole("textbox");
    await field.fill("5");
    await field.press("Enter");
    await eventually(() => row("cursor.stiffness").textContent()).toContain("a number from 100 to 4000");
    expect(await field.inputValue()).toBe("950");
    await ember.text("set", "cursor.stiffness", "1200");
    await eventually(() => field.inputValue()).toBe("1200");
    await row("cursor.stiffness").getByRole("button", { name: /Reset/ }).click();
    await eventually(() => field.inputValue()).toBe("900");
    expect(readFileSync(file, "utf8")).not.toContain("stiffness");

    await page.getByRole("searchbox").fill("named programs");
    const profiles = row("profiles").getByRole("textbox");
    await profiles.fill('{ "top": { "comand": "htop" } }');
    await profiles.blur();
    await row("profiles").getByRole("alert").waitFor();
    expect(await profiles.inputValue()).toContain("comand");
    await profiles.fill('{ "top": { "command": "htop" } }');
    await profiles.blur();
    await saved("profiles").toEqual({ top: { command: "htop" } });

    writeFileSync(file, '{ "sound": ');
    await page.getByRole("searchbox").fill("sound.enabled");
    await row("sound.enabled").getByRole("switch").click();
    await eventually(() => row("sound.enabled").textContent()).toContain("line 1");
    expect(await row("sound.enabled").getByRole("switch").isChecked()).toBe(true);

    await page.getByRole("searchbox").fill("zzz");
    await page.getByText("No setting matches").waitFor();
  });

  test("the grid filters and re-tints, and the sun and moon return to each side's theme", async () => {
    const { page, background, ember } = await openSettings("themes");
    expect(await page.locator(".theme-tile").count()).toBeGreaterThanOrEqual(51);
    await page.getByRole("radio", { name: "Dracula" }).click();
    await background().toBe("rgb(40, 42, 54)");

    await page.getByRole("searchbox", { name: "Filter themes" }).fill("rose light");
    expect(await page.locator(".theme-name").allTextContents()).toEqual(["Rosé Pine Dawn"]);
    await page.getByRole("radio", { name: "Rosé Pine Dawn" }).click();
    await background().toBe("rgb(250, 244, 237)");
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.getByRole("button", { name: "Switch to night" }).click();
    await background().toBe("rgb(40, 42, 54)");
    await page.getByRole("radio", { name: "Rosé Pine Dawn" }).click();
    await background().toBe("rgb(250, 244, 237)");

    writeFileSync(join(ember.userHome, "ink"), "background = #102030\nforeground = #ffffff\n");
    await ember.text("theme", "import", "ink", "--name", "<b>Ink</b>");
    await page.getByRole("searchbox", { name: "Filter themes" }).fill("yours");
    await page.getByRole("radio", { name: "<b>Ink</b>" }).click();
    await background().toBe("rgb(16, 32, 48)");
  });

  test.skipIf(!fontconfig)("the font picker lists monospace first, and takes any stack", async () => {
    const ember = emberForTest();
    symlinkSync(fontconfig, join(ember.bin, "fc-list"));
    const { page, row, saved, pane } = await openSettings("font", ember);
    await row("font.family").getByRole("button").click();
    await page.getByRole("option").first().waitFor();
    const kinds = await page.getByRole("option").evaluateAll((all) => all.map(({ dataset }) => dataset.kind));
    expect(kinds.join(" ")).toMatch(/^(monospace )+(missing )+(proportional ?)+$/);
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.keyboard.type('"No Such Font", monospace');
    await page.keyboard.press("Enter");
    await saved("font.family").toBe('"No Such Font", monospace');
    const chromeFont = () =>
      eventually(() => page.evaluate(() => getComputedStyle(document.body).fontFamily));
    await chromeFont().toMatch(/^"No Such Font", monospace/);

    await ember.text("set", "font.uiFamily", "serif");
    await chromeFont().toMatch(/^serif/);
    await page.keyboard.press("Escape");
    expect(await pane.evaluate(({ terminal }) => terminal.options.fontFamily)).toMatch(/^"No Such Font"/);
  });

  test("the preview acts out each setting, and the Agent tab picks the default", async () => {
    const ember = emberForTest();
    await ember.text("set", "effects.shedWhenSlow", "false");
    const { page, saved, row } = await openSettings("motion", ember);
    await page.emulateMedia(MOVING);
    const preview = page.getByRole("region", { name: "Preview" });

    /** Watches from before the change, since a motion may last only a few frames. */
    async function shows(selector, key, value) {
      await preview.evaluate((element, wanted) => {
        window.seen = new Promise((resolve) => {
          const observer = new MutationObserver(() => element.querySelector(wanted) && resolve(true));
          observer.observe(element, { subtree: true, childList: true, attributes: true });
        });
      }, selector);
      await ember.text("set", key, value);
      expect(await page.evaluate(() => window.seen)).toBe(true);
    }

    await shows(".caret-ripple", "cursor.trailOpacity", "0.9");
    await shows(".pane[data-moving]", "motion.slideStiffness", "200");
    await shows(".output-glow", "effects.glow", "true");
    await shows('.xterm-screen[style*="translateY"]', "scroll.speed", "2");
    await row("effects.vignette").getByRole("switch").click();
    await preview.locator('[data-vignette="true"]').waitFor();

    await preview.click();
    await page.keyboard.type("by hand");
    await eventually(() => preview.textContent()).toContain("by hand");
    await page.keyboard.press("Tab");
    expect(await preview.locator(":focus").count()).toBe(0);

    await page.getByRole("tab", { name: "Agent", exact: true }).click();
    await page.getByRole("radio", { name: /Codex/ }).click();
    await saved("agent.default").toBe("codex");
    const unverified = page.locator("[data-agent]", { has: page.getByText("unverified", { exact: true }) });
    expect(await unverified.getAttribute("data-agent")).toBe("cursor");
    await unverified.getByText(/capabilities/).click();
    await unverified.getByText("Headless runs", { exact: true }).waitFor();

    await page.keyboard.press("Control+,");
    await page.getByRole("tablist").waitFor({ state: "detached" });
  });
});

describe.skipIf(process.platform === "win32")("the terminal", () => {
  test.each(["dom", "webgl"])("draws ligatures, weight and line height with %s", async (renderer) => {
    const ember = emberForTest();
    await ember.text("set", "terminal.renderer", renderer);
    const window = await openWindow(ember);
    await eventually(() => window.pane.getAttribute("data-renderer")).toBe(renderer);
    await window.enter("clear; printf '\\033[?25la => b != c\\n'; cat");
    await window.waitForText(/^a => b != c$/);

    const clip = { ...(await window.pane.locator(".xterm-screen").boundingBox()), width: 160, height: 40 };
    const picture = async () => (await window.page.screenshot({ clip })).toString("base64");
    await window.page.evaluate(async () => {
      await document.fonts.ready;
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    });
    const joined = await picture();
    for (const [key, value] of [
      ["font.ligatures", "false"],
      ["font.weight", "800"],
      ["font.lineHeight", "1.8"],
    ]) {
      await ember.text("set", key, value);
      await eventually(picture).not.toBe(joined);
      await ember.text("unset", key);
      await eventually(picture).toBe(joined);
    }
  });

  test("lets a material show through at window.opacity, and is solid without one", async () => {
    const ember = emberForTest();
    const page = await newPage();
    await page.addInitScript(() => {
      const setBackdrop = async ({ material }) => material !== "none";
      const shell = { kind: "electron", site: null, setBackdrop };
      window.emberDesktop = new Proxy(shell, {
        get: (_shell, name) => (name in shell ? shell[name] : () => {}),
      });
    });
    await ember.text("welcome", "done");
    await page.goto(await ember.text("url"));
    const shown = windowOn(page);
    await shown.waitForText(/\S/);

    async function opacityInTerminal() {
      const clip = { x: 800, y: 500, width: 1, height: 1 };
      const png = [...(await page.screenshot({ clip, omitBackground: true }))];
      return page.evaluate(async (bytes) => {
        const context = new OffscreenCanvas(1, 1).getContext("2d");
        context.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
        return context.getImageData(0, 0, 1, 1).data[3] / 255;
      }, png);
    }

    await eventually(opacityInTerminal).toBeCloseTo(0.7, 1);
    await ember.text("set", "terminal.renderer", "webgl");
    await eventually(() => shown.pane.getAttribute("data-renderer")).toBe("webgl");
    await ember.text("set", "window.opacity", "0.4");
    await eventually(opacityInTerminal).toBeCloseTo(0.4, 1);
    await ember.text("set", "window.material", "none");
    await eventually(opacityInTerminal).toBe(1);
  });
});
