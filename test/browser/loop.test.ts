import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { eventually, expectAccessible, openWindow } from "../support/browser.ts";
import { loopProject, prd } from "../support/loopProject.ts";

test("the Loop page starts, pauses, stops and resumes a loop, and shows its receipts and its diff", async () => {
  const ring = "echo 'const ring = 1;' > bell.ts; while [ ! -e ../go ]; do sleep 0.1; done";
  const project = loopProject(onTestFinished, {
    prds: { "001-shop.md": prd("Shop", ["It has a <b>door</b>", "It has a bell"]) },
    work: { "001:ac-002": [{ shell: ring }] },
  });
  await project.ember.shell(project.root);
  const { page, cardNames } = await openWindow(project.ember);
  const press = (name: string | RegExp) => page.getByRole("button", { name, exact: true }).last().click();
  const sees = (part: string, text: string | RegExp) =>
    eventually(() => page.locator(part).last().innerText()).toMatch(text);

  project.write({ "draft.txt": "mine" });
  await page.keyboard.press("Control+Alt+O");
  await page.locator(".loop-row:focus-visible").waitFor();
  await press("Start");
  await sees("dialog", "sh check.sh");
  await page.keyboard.press("Enter");
  await sees(".loop-notices", "draft.txt");

  rmSync(join(project.root, "draft.txt"));
  await press("Start");
  await page.keyboard.press("Enter");
  await sees('[aria-label="Changes"]', /bell\.ts[\s\S]*const ring = 1;/);
  expect((await cardNames()).slice(1)).toEqual(["afk · shop"]);
  await expectAccessible(page);

  await page.getByRole("button", { name: "AC-001 It has a <b>door</b>" }).first().click();
  await sees('[aria-label="Receipt"]', /It is met\.[\s\S]*sh check\.sh passed[\s\S]*\$0\.50/);
  await sees('[aria-label="Changes"]', "001-ac-001.txt");
  await page.keyboard.press("Escape");

  await press("Pause");
  await sees(".loop-state", "pausing");
  await press("Stop");
  await sees(".loop-state", "interrupted");
  await sees('.card[data-state="exited"]', "1 slice done, 1 left. The loop was interrupted.");

  // One that runs in another terminal has a card of its own, which leads here.
  const outside = project.start(["resume"]);
  onTestFinished(() => void outside.child.kill());
  await page.locator(".loop-card").click();
  writeFileSync(join(project.root, "..", "go"), "");
  await sees(".loop-state", "All is done");
  await eventually(() => page.locator(".loop-card").count()).toBe(0);
});
