import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { callHost } from "../../src/client/hostSocket.ts";
import { homePaths } from "../../src/domain/host/homePaths.ts";
import { accessibilityFaults, emberForTest, eventually, openWindow } from "../support/browser.ts";
import { writeFiles } from "../support/folderWith.ts";
import { makeRepository } from "../support/repository.ts";

const MOD = process.platform === "darwin" ? "Meta" : "Control+Shift";

function pickerOn(page) {
  return {
    field: page.getByRole("combobox"),
    titles: () => page.locator(".option-title").allTextContents(),
    selected: () => page.locator('.option[aria-selected="true"]').textContent(),
    latest: () => page.locator(".outcome").first().textContent(),
    async open(key: string, text: string) {
      await page.locator(".picker").waitFor({ state: "detached" });
      await page.keyboard.press(`${MOD}+${key}`);
      await page.keyboard.type(text);
    },
  };
}

describe.skipIf(process.platform === "win32")("the palette and the command line", () => {
  test("the palette finds by initials, asks for arguments, and answers to each prefix", async () => {
    const ember = emberForTest();
    const shop = makeRepository(join(ember.userHome, "shop"), {
      "package.json": JSON.stringify({ scripts: { "test:unit": "vitest" } }),
      "pnpm-lock.yaml": "",
      Makefile: "greet: ## Say hello\n\t@echo made-$$((40 + 2))\n",
    });
    writeFiles(ember.bin, { pnpm: '#!/bin/sh\necho "pnpm got $*"\n', claude: "#!/bin/sh\n" });
    await ember.text("set", "profiles.plain", '{"command":"sh"}');
    const api = await ember.shell(shop, "--name", "api");
    const docs = await ember.shell("--name", "docs");
    const window = await openWindow(ember);
    const { page } = window;
    const picker = pickerOn(page);
    const run = async (text: string) => {
      await picker.open("P", text);
      await page.keyboard.press("Enter");
    };

    await picker.open("P", "");
    await eventually(picker.titles).toEqual(
      expect.arrayContaining(["docs", "New plain session", "New Claude Code session"]),
    );
    expect((await picker.titles()).join()).not.toContain("Codex");
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.keyboard.type("ns");
    await eventually(picker.selected).toMatch(/^New session.*Alt/);
    await page.keyboard.press("Escape");

    await run("docs");
    await eventually(window.shownSession).toBe(docs);
    await window.enter("echo needle-$((6 * 7)); seq 300");
    await window.waitForText("300");

    await run("set session name");
    await window.enter("the manual");
    await eventually(window.cardNames).toEqual(["api", "the manual"]);

    await run("api");
    await eventually(window.shownSession).toBe(api);
    await run("?needle-42");
    await eventually(window.shownSession).toBe(docs);
    await window.waitForText("needle-42");

    await run("@shop");
    await eventually(async () => (await ember.json("list"))[2]?.cwd).toBe(shop);
    await eventually(window.shownSession).not.toBe(docs);
    await run("!tu");
    await window.waitForText("pnpm got run test:unit");
    await run("!greet");
    await window.waitForText("made-42");
    await run(">echo ran-in-$(basename $PWD)");
    await window.waitForText("ran-in-shop");

    await run("close session");
    await eventually(picker.selected).toContain("end all its processes");
    expect(await ember.json("list")).toHaveLength(6);
    await page.keyboard.press("Enter");
    await eventually(window.cardNames).toHaveLength(5);

    const background = () =>
      page.evaluate(() => document.documentElement.style.getPropertyValue("--background"));
    const night = await background();
    await picker.open("P", "#dracula");
    await eventually(background).toBe("#282a36");
    expect(await ember.text("theme")).toBe("Ember Night");
    await page.keyboard.press("Escape");
    await eventually(background).toBe(night);
    await run("#dracula");
    await eventually(() => ember.text("theme")).toBe("Dracula");
    await eventually(background).toBe("#282a36");
  });

  test("the command line suggests, runs, reports and remembers, and can restart the host", async () => {
    const ember = emberForTest();
    await ember.shell("--name", "my api");
    const window = await openWindow(ember);
    const { page } = window;
    const picker = pickerOn(page);
    async function complete(text: string, first: string) {
      await page.keyboard.type(text);
      await eventually(async () => (await picker.titles())[0]).toBe(first);
      await page.keyboard.press("Tab");
    }

    await picker.open("K", "");
    await complete("rena", "rename");
    await complete("my", "my api");
    expect(await picker.field.inputValue()).toBe("rename 'my api' ");
    await window.enter('"<b>web</b>"');
    await eventually(window.cardNames).toEqual(["<b>web</b>"]);

    await complete("set curs.sh", "cursor.shape");
    await complete("und", "underline");
    await page.keyboard.press("Enter");
    await eventually(() => ember.text("get", "cursor.shape")).toBe("underline");
    await complete("wait --st", "--state");
    await complete("id", "idle");
    await page.keyboard.press("Enter");
    await eventually(picker.latest).toBe("wait --state idleidle");
    await window.enter("wait --text never-printed");
    await page.getByRole("button", { name: "Cancel" }).click();
    await eventually(picker.latest).toContain("Cancelled.");

    for (const [line, expected] of [
      ["ember ls", /NAME.*<b>web<\/b>/s],
      ["ls --json", /"position": 1/],
      ["lisst", /Did you mean list\?/],
      ["jump 0", /Bad <position>/],
      ["type 'open", /quote is not closed/],
      ["theme import none.json", /There is no file .*home.none\.json/],
      ["read --help", /Usage: ember read/],
      ["host status", /running as process \d+/],
    ] as const) {
      await window.enter(line);
      await eventually(picker.latest).toMatch(expected);
    }
    await page.keyboard.type("theme gruv");
    await eventually(async () => (await picker.titles())[0]).toMatch(/^Gruvbox/);
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.reload();
    await window.waitForText("$");
    await picker.open("K", "l");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("ArrowUp");
    await eventually(() => picker.field.inputValue()).toBe("ls --json");
    await picker.field.fill("card rename");
    await page.keyboard.press("Enter");
    await page.locator(".card-name-field:focus").waitFor();
    await page.keyboard.press("Escape");

    const { pid } = await ember.json("host", "status");
    const hello = { kind: "hello", build: { id: "newer", version: "99.0.0", builtAt: 0 } };
    await callHost(homePaths(ember.emberHome, ember.userHome), hello);
    await page.getByRole("button", { name: "Restart" }).click();
    await eventually(async () => (await ember.json("host", "status")).pid ?? pid).not.toBe(pid);
    await page.getByText("is ready").waitFor({ state: "detached" });
    await picker.open("K", "host stop");
    await page.keyboard.press("Enter");
    await eventually(picker.latest).toContain("The host is stopping");
    await eventually(async () => (await ember.json("host", "status")).running).toBe(false);
  });
});
