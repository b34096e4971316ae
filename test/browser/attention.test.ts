import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import {
  accessibilityFaults,
  emberForTest,
  eventually,
  newPage,
  openWindow,
  windowOn,
} from "../support/browser.ts";
import { writeFiles } from "../support/folderWith.ts";

it("walks a first launch through its agents, and installs one only when Enter is pressed", async () => {
  const ember = emberForTest();
  const standIn = (version: string) => `#!/bin/sh\necho ${version}\n`;
  writeFiles(ember.bin, {
    claude: standIn("2.0.1"),
    "codex.packed": standIn("0.9.0"),
    npm: `#!/bin/sh\nmv '${ember.bin}/codex.packed' '${ember.bin}/codex'\necho added\n`,
  });
  const page = await newPage();
  await page.goto(await ember.text("url"));
  const window = windowOn(page);
  const row = (agent: string) => page.locator(`.welcome [data-agent="${agent}"]`);

  await eventually(() => row("claude").textContent()).toContain("2.0.1");
  expect(await row("cursor").textContent()).toContain("unverified");
  await window.waitForText("$");
  await window.enter("echo $((6 * 7))");
  await window.waitForText("42");
  await page.keyboard.press("F6");
  await page.locator(".welcome :focus").waitFor();
  await page.keyboard.press("F6");
  await page.locator(".xterm :focus").waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);

  await row("codex").getByRole("button").click();
  await window.waitForText("$ npm install -g @openai/codex");
  expect(existsSync(join(ember.bin, "codex"))).toBe(false);
  await page.keyboard.press("Enter");
  await eventually(() => row("codex").textContent()).toContain("0.9.0");

  await row("codex").getByRole("radio").click();
  await eventually(() => ember.text("get", "agent.default")).toBe("codex");
  await page.getByRole("button", { name: "Next" }).click();

  const skill = join(ember.userHome, ".claude", "skills", "ember", "SKILL.md");
  expect(existsSync(skill)).toBe(false);
  await page.getByRole("button", { name: "Install the skills" }).click();
  await eventually(() => page.locator(".welcome-outcome").textContent()).toContain(".agents");
  expect(existsSync(skill)).toBe(true);
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.getByRole("button", { name: "Next" }).click();
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByRole("button", { name: "Done" }).click();

  await page.reload();
  await window.waitForText("added");
  expect(await page.locator(".welcome").count()).toBe(0);
  await ember.text("welcome");
  await page.locator(".welcome :focus").waitFor();
  await page.keyboard.press("Escape");
  await page.locator(".welcome").waitFor({ state: "detached" });

  await ember.text("welcome");
  await page.locator(".welcome").waitFor();
  await ember.text("welcome", "done");
  await page.locator(".welcome").waitFor({ state: "detached" });
});

it("explains a card's state, and goes by one key to the session that needs you", async () => {
  const ember = emberForTest();
  await ember.shell("--name", "quiet");
  const asks = String.raw`printf '\033]7501;state=blocked:msg=${btoa("Ship <b>it</b>?")}\007'; cat`;
  const { id } = await ember.json("new", "--name", "asker", "--", "sh", "-c", asks);
  const window = await openWindow(ember);
  const { page } = window;

  await eventually(() => window.card(id).getAttribute("data-state")).toBe("question");
  await window.card(id).hover();
  await page.getByRole("button", { name: "Explain the state of asker" }).click();
  await eventually(() => page.locator(".explain").textContent()).toMatch(
    /needs you.*Ship <b>it<\/b>\?.*own report/,
  );
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press("Escape");
  expect(await window.shownSession()).not.toBe(id);

  await page.keyboard.press("Control+Shift+Y");
  await eventually(window.shownSession).toBe(id);
});
