import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { makePart } from "../../src/domain/map/model.ts";
import { accessibilityFaults, emberForTest, eventually, MOVING, openWindow } from "../support/browser.ts";
import { HARBOUR, proposal } from "../support/maps.ts";
import { git, makeRepository } from "../support/repository.ts";
import { claudeLines, standInAgent } from "../support/standInAgent.ts";
import { storeMap } from "../support/storeMap.ts";
import { teaShop } from "../support/teaShopMap.ts";

const viewport = { width: 1440, height: 900 };

function mapOn(page) {
  const box = (id: string) => page.locator(`[data-part="${id}"]`);
  async function middleOf(id: string): Promise<[number, number]> {
    const { x, y, width, height } = await box(id).boundingBox();
    return [x + width / 2, y + height / 2];
  }
  return {
    box,
    middleOf,
    badges: (id: string) => page.locator(`[data-badges="${id}"]`).textContent(),
    bright: () =>
      page
        .locator("[data-part]:not([opacity])")
        .evaluateAll((all) => all.map((one) => one.dataset.part).sort()),
    button: (name: string | RegExp) => page.getByRole("button", { name, exact: true }),
    callout: page.locator(".map-callout"),
    drawn: () => page.locator('.map-view[data-whole="true"]').waitFor(),
  };
}

it("is read by pointer and by keyboard", async () => {
  const ember = emberForTest();
  const markup = makePart({ id: "mail", name: "<img src=x>", kind: "service", parent: "back" });
  const parts = [...teaShop.parts.filter(({ id }) => id !== "tools"), markup];
  storeMap(ember.emberHome, "shop", [teaShop, { ...teaShop, parts }]);
  const { page } = await openWindow(ember, { viewport });
  const { box, middleOf, badges, bright, button, callout, drawn } = mapOn(page);

  await page.keyboard.press("Control+Shift+G");
  await page.locator('[data-map="shop"]', { hasText: "2 new" }).waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".map-view").waitFor();
  expect(await page.locator(".map-view:focus-within").count()).toBe(1);
  await drawn();
  expect(await box("mail").textContent()).toBe("<img src=x>");
  expect(await badges("mail")).toBe("NEW");
  expect(await box("tools").textContent()).toContain("removed");

  // Hovering, the facts, and what breaks.
  await page.mouse.move(...(await middleOf("db")));
  await eventually(bright).toEqual(["api", "back", "db", "worker"]);
  expect((await page.locator("[data-label]").allTextContents()).sort()).toEqual([
    "reads",
    "stores orders in",
  ]);
  await page.mouse.click(...(await middleOf("api")));
  await eventually(() => callout.textContent()).toMatch(
    /Two dynos.*charge twice.*\$50.*signing key.*Buying tea/,
  );
  expect(await accessibilityFaults(page)).toEqual([]);
  await button("Impact").click();
  await eventually(() => callout.textContent()).toMatch(/directly.*gateway.*2 steps away.*web.*admin/);
  expect(await badges("web")).toBe("2");
  await page.keyboard.press("Escape");

  const onLine = await page
    .locator('[data-lines] path[fill="none"]')
    .first()
    .evaluate((path) => {
      const { x, y } = path.getPointAtLength(path.getTotalLength() / 2).matrixTransform(path.getScreenCTM());
      return [x, y];
    });
  await page.mouse.click(...onLine);
  await eventually(() => callout.textContent()).toContain("From and to");
  await page.keyboard.press("Escape");

  // Going in, dragging, and fitting.
  const fitted = await middleOf("api");
  expect(await box("cart").count()).toBe(0);
  await page.mouse.dblclick(...fitted);
  await page.getByRole("navigation", { name: "Where you are on the map" }).waitFor();
  expect(await page.locator(".map-canvas:focus").count()).toBe(1);
  const [x, y] = await middleOf("cart");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 100, y + 40);
  await page.mouse.up();
  await eventually(async () => Math.round((await middleOf("cart"))[0] - x)).toBe(100);
  await page.keyboard.press("f");
  await box("cart").waitFor({ state: "detached" });
  await page.mouse.move(0, 0);

  // Search, then the arrow keys.
  await page.keyboard.press("/");
  await page.getByRole("combobox", { name: "Search the parts" }).pressSequentially("chkout");
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press("Enter");
  await box("checkout").waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Backspace");
  await eventually(() => page.locator('.map-view > [role="status"]').textContent()).toBe(
    "api, service. Holds 3, uses 3, used by 2.",
  );

  // A flow.
  await button("Flows").click();
  await button("Play Buying tea").click();
  await button("Pause").click();
  await page.locator(".map-step", { hasText: "The cart is priced" }).click();
  await eventually(() => page.locator(".map-player").textContent()).toContain("3 of 5");
  expect(await page.locator('[data-lines="lit"] > g').count()).toBeGreaterThanOrEqual(2);

  // History: an entry lights its parts, the slider goes back, and a replay counts as having seen it.
  await button("Changes").click();
  await page.locator(".map-step", { has: page.locator('[data-sign="+"]') }).click();
  await eventually(bright).toEqual(["back", "mail"]);
  await page.getByRole("slider", { name: "Version" }).press("ArrowLeft");
  await box("mail").waitFor({ state: "detached" });
  expect(await accessibilityFaults(page)).toEqual([]);
  await button("Back to now").click();
  await button("2 new").click();
  await button("Next step").click();
  await page.locator(".map-player").getByRole("button", { name: "Close" }).click();
  await button("2 new").waitFor({ state: "detached" });

  await button("Export").click();
  await page.getByRole("menuitem", { name: "Save as SVG", exact: true }).click();
  await page.getByText("Saved as ~/Downloads/shop.svg").waitFor();
  const svg = readFileSync(join(ember.userHome, "Downloads", "shop.svg"), "utf8");
  const texts = await page.evaluate(
    (source) =>
      [...new DOMParser().parseFromString(source, "image/svg+xml").querySelectorAll("text, parsererror")].map(
        (text) => text.textContent,
      ),
    svg,
  );
  expect(texts).toEqual(expect.arrayContaining(["<img src=x>", "Storefront", "PostgreSQL 16"]));
});

it("is made in the page, follows the code, and shows agents at work", async () => {
  const ember = emberForTest();
  const harbour = join(ember.userHome, "harbour");
  cpSync(HARBOUR, harbour, { recursive: true });
  makeRepository(harbour);
  const agent = standInAgent(ember.bin, "claude", [
    { print: [claudeLines.toolCall("1", "Read", { file_path: "compose.yaml" })], hang: true },
    { print: [claudeLines.result(proposal(), { structured_output: JSON.parse(proposal()) })] },
    { print: [claudeLines.result("It takes **orders**.")] },
    { stderr: "The model is away.", exitCode: 1 },
  ]);
  const { page } = await openWindow(ember, { viewport, ...MOVING });
  const { box, middleOf, badges, button, callout, drawn } = mapOn(page);

  await ember.text("map");
  await button("New map").click();
  await page.getByLabel("Name", { exact: true }).fill("Harbour");
  await page.getByLabel("A source to add").fill("~/nowhere");
  await button("Make the map").click();
  await eventually(() => page.locator(".map-form [role=alert]").textContent()).toContain("nowhere");
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByLabel("A source to add").fill("");
  await page.getByLabel("What is it?").fill("A shop, in ~/harbour");
  await button("Make the map").click();

  // The draft shows while the agent works, and stays when it is cancelled.
  await drawn();
  await page.locator(".map-progress", { hasText: "compose.yaml" }).waitFor();
  await page.locator(".map-view .banner").getByRole("button", { name: "Cancel" }).click();
  await eventually(agent.living).toEqual([]);
  await button("Update now").click();
  await eventually(async () => (await ember.json("map", "show", "Harbour")).draft).toBe(false);
  await page.locator(".map-view .banner").waitFor({ state: "detached" });

  await eventually(async () => {
    await page.mouse.click(...(await middleOf("api")), { button: "right" });
    return page.getByRole("menu").count();
  }).toBe(1);
  await page.getByRole("menuitem", { name: "Ask about it…" }).click();
  await page.getByLabel("What do you want to know?").fill("What does it do?");
  await page.keyboard.press("Enter");
  await eventually(() => callout.locator("strong").allTextContents()).toEqual(["orders"]);
  expect(agent.starts()[2].cwd).toBe(join(harbour, "services", "api"));
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");

  // A session outside Ember edits one part and reads another.
  const transcripts = join(ember.userHome, ".claude", "projects", "harbour");
  mkdirSync(transcripts, { recursive: true });
  for (const [tool, file] of [
    ["Edit", "services/mailer/mailer/tasks.py"],
    ["Read", "apps/admin/src/main.ts"],
  ]) {
    const { message } = claudeLines.toolCall(tool, tool, { file_path: join(harbour, file) });
    const envelope = { sessionId: "outside", cwd: harbour, timestamp: new Date().toISOString() };
    for (const line of [
      { type: "assistant", message: { ...message, id: tool } },
      claudeLines.toolResult(tool, ""),
    ]) {
      appendFileSync(join(transcripts, "outside.jsonl"), `${JSON.stringify({ ...line, ...envelope })}\n`);
    }
  }
  // A watched map looks every ten seconds, and this makes it look now.
  await ember.text("map", "show", "Harbour");
  await page.locator('[data-badges="admin"] rect[stroke-dasharray]').waitFor();
  await page.locator('[data-badges="mailer"] [data-touch="edit"]').waitFor();

  // A commit that a failed run leaves unmapped is pending.
  writeFileSync(join(harbour, "services/search/src/rank.rs"), "\n");
  git(harbour, "add", ".");
  git(harbour, "commit", "--message", "Rank results");
  await button("Refresh").click();
  await eventually(() => page.locator(".map-view .banner").textContent()).toContain("The model is away");
  await eventually(() => badges("search")).toContain("1 pending");

  // A map that follows its manifests changes on screen, says so, and comes to rest.
  await ember.text("map", "new", "Plain", "--path", harbour, "--no-agent");
  await ember.text("map", "Plain");
  await page.getByRole("heading", { name: "Plain" }).waitFor();
  await drawn();
  rmSync(join(harbour, "docs"), { recursive: true });
  mkdirSync(join(harbour, "packages", "money"));
  writeFileSync(join(harbour, "packages/money/package.json"), '{ "name": "money" }');
  await ember.text("map", "refresh", "Plain");
  await page.getByRole("status").filter({ hasText: "The map changed" }).waitFor();
  await eventually(() => badges("money")).toBe("NEW");
  expect(await box("docs").textContent()).toContain("removed");
  await eventually(() => page.evaluate(() => document.getAnimations().length)).toBe(0);

  await button("Sources").click();
  await page.getByLabel("A source to add").fill("heroku:harbour");
  await page.keyboard.press("Enter");
  await eventually(() => page.locator('[data-source="heroku"]').textContent()).toMatch(/install/i);
  await button("Remove heroku:harbour").click();
  await button("Remove").click();
  await page.locator('[data-source="heroku"]').waitFor({ state: "detached" });

  await ember.text("map", "select", "mailer");
  await button("Change it…").click();
  await page.getByLabel("What should change?").fill("Retry failed sends");
  await page.keyboard.press("Enter");
  await page.locator('[data-session][data-shown="true"]', { hasText: "mailer" }).waitFor();
});
