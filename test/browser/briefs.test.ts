import { expect, test } from "vitest";
import { accessibilityFaults, emberForTest, eventually, openWindow } from "../support/browser.ts";
import { promptAgent } from "../support/promptAgent.ts";

test("a card shows what waits and why, and briefs are cancelled and sent again from it", async () => {
  const ember = emberForTest();
  const agent = promptAgent(ember.bin);
  const { id } = await ember.json("new", "--agent", "claude");
  const { page, card, waitForText } = await openWindow(ember);
  const briefs = card(id).locator(".card-briefs");
  await waitForText("? for shortcuts");
  await page.keyboard.type("half a thought");
  await waitForText("half a thought");

  for (const brief of ["<b>First</b>", "Second", "Third"]) {
    await ember.text("send", id, brief);
  }
  await eventually(() => briefs.textContent()).toMatch(/^<b>First<\/b>Waiting for a draft.*2 more$/);

  await briefs.getByRole("button", { name: "2 more" }).click();
  const list = page.getByRole("dialog");
  expect(await accessibilityFaults(page)).toEqual([]);
  await list.locator('[data-brief="b2"]').getByRole("button", { name: "Cancel this brief" }).click();
  await eventually(() => list.locator(".brief-preview").allTextContents()).toEqual(["<b>First</b>", "Third"]);
  await page.keyboard.press("Escape");
  await briefs.getByRole("button", { name: "Cancel this brief" }).click();
  await eventually(() => briefs.textContent()).toMatch(/^ThirdWaiting for a draft[^\d]*$/);

  await page.mouse.move(600, 400);
  await ember.shell();
  await ember.text("close", id);
  await page.getByText("closed with briefs still waiting").waitFor();
  await ember.text("reopen");
  await eventually(() => briefs.textContent()).toContain("Not delivered. The session was closed");
  expect(await accessibilityFaults(page)).toEqual([]);

  await briefs.getByRole("button", { name: "Send this brief again" }).click();
  await eventually(() => agent.noted("prompt")).toEqual(["Third"]);
  await briefs.waitFor({ state: "detached" });
});
