import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { accessibilityFaults, emberForTest, eventually, openWindow } from "../support/browser.ts";
import { writeFiles } from "../support/folderWith.ts";
import { SERVER_SOURCE, startListener } from "../support/listener.ts";
import { makeRepository } from "../support/repository.ts";

describe.skipIf(process.platform === "win32")("knowing the project", () => {
  test("a card follows its branch and servers, paths open the editor, and a held port can be freed", async () => {
    const ember = emberForTest();
    const shop = makeRepository(join(ember.userHome, "shop"), {
      "server.js": SERVER_SOURCE,
      "-rf.ts": "a\nb\nthird line\n",
    });
    writeFiles(ember.bin, {
      code: '#!/bin/sh\nprintf "%s\\n" "$@" > "$HOME/opening" && mv "$HOME/opening" "$HOME/opened"\n',
    });
    const id = await ember.shell(shop);
    const window = await openWindow(ember);
    const { page } = window;
    const branch = () => window.card(id).locator(".branch").textContent();

    await eventually(branch).toBe("main");
    await window.enter("git checkout -qb fix/login; touch one two; echo more >> README.md");
    await eventually(branch).toBe("fix/login±3");
    expect(await page.locator(".title-bar .branch").textContent()).toBe("fix/login±3");

    const rival = await startListener();
    await window.enter(`node server.js ${rival.port}`);
    const offer = page.locator(".port-offer");
    await eventually(() => offer.textContent()).toContain(
      `Port ${rival.port} is held by node, process ${rival.pid}.`,
    );
    expect(await accessibilityFaults(page)).toEqual([]);
    await offer.getByRole("button", { name: "Leave it" }).click();
    await offer.waitFor({ state: "detached" });
    expect(rival.isRunning()).toBe(true);
    await window.enter(`node server.js ${rival.port}`);
    await offer.getByRole("button", { name: "End node" }).click();
    await rival.ended;
    await offer.waitFor({ state: "detached" });

    await window.enter("node server.js");
    const link = window.card(id).getByRole("link");
    const outside = link.click({ modifiers: ["ControlOrMeta"] });
    const [tab] = await Promise.all([page.context().waitForEvent("page"), outside]);
    await eventually(() => tab.textContent("body")).toBe("served");
    await tab.close();
    await page.keyboard.press("Control+c");
    await link.waitFor({ state: "detached" });

    await window.enter("clear; echo '漢 -rf.ts:3:2 gone.ts:1'");
    await window.waitForText(/^漢.*gone/);
    async function clickPath() {
      const [away, path] = [await window.cellPoint(16, 0), await window.cellPoint(3, 0)];
      await page.mouse.move(path.x, path.y);
      await eventually(() => window.pane.getAttribute("title")).toBe(`${shop}/-rf.ts:3`);
      await page.mouse.move(away.x, away.y);
      expect(await window.pane.getAttribute("title")).toBe(null);
      await page.mouse.move(path.x, path.y);
      await eventually(() => window.pane.getAttribute("title")).not.toBe(null);
      await page.mouse.click(path.x, path.y);
    }
    await clickPath();
    const opened = join(ember.userHome, "opened");
    await eventually(() => existsSync(opened) && readFileSync(opened, "utf8")).toBe(
      `--goto\n${shop}/-rf.ts:3:2\n`,
    );

    await ember.text("set", "editor", "vim -u NONE");
    await clickPath();
    await eventually(window.cardNames).toContain("-rf.ts");
    await window.waitForText("third line");
    await window.enter(":echo 'on' . line('.')");
    await window.waitForText("on3");
    await window.enter(":q");
    await eventually(window.cardNames).toHaveLength(1);
  });

  test("cards group and filter by project, and a filter hides none that needs you", async () => {
    const ember = emberForTest();
    const [shop, blog] = ["shop", "blog"].map((name) => makeRepository(join(ember.userHome, name)));
    for (const [name, folder] of [
      ["api", shop],
      ["posts", blog],
      ["web", shop],
      ["drafts", blog],
    ]) {
      await ember.text("new", folder, "--name", name);
    }
    const window = await openWindow(ember);
    const { page } = window;
    const listed = async () => (await ember.json("list")).map(({ name }) => name);
    const rows = () => page.locator(".card-group, .card-name").allTextContents();

    await page.getByRole("button", { name: "All projects" }).click();
    await page.getByRole("menuitem", { name: "shop" }).click();
    await eventually(rows).toEqual(["api", "web"]);
    await page
      .locator(".card", { hasText: "web" })
      .dragTo(page.locator(".card", { hasText: "api" }), { steps: 4 });
    await eventually(listed).toEqual(["web", "api", "posts", "drafts"]);
    await ember.text("type", "posts", "printf '\\e]7501;state=error\\a'", "--enter");
    await eventually(rows).toContain("posts");

    const group = page.getByRole("button", { name: "Group by project" });
    await group.hover();
    expect(await page.getByRole("tooltip").textContent()).toContain("ember project group");
    await group.click();
    await ember.text("project", "filter");
    await eventually(rows).toEqual(["shop", "web", "api", "blog", "posts", "drafts"]);
    expect(await listed()).toEqual(["web", "api", "posts", "drafts"]);
    await ember.text("new", shop, "--name", "tests");
    await eventually(rows).toEqual(["shop", "web", "api", "tests", "blog", "posts", "drafts"]);
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});
