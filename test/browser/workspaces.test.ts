import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { accessibilityFaults, emberForTest, eventually, openWindow } from "../support/browser.ts";
import { writeFiles } from "../support/folderWith.ts";
import { promptAgent } from "../support/promptAgent.ts";
import { commitFiles, git, makeClonedRepository } from "../support/repository.ts";

const SETTINGS = `
[environment_variables]
API_URL = "http://localhost:4000"

[scripts]
setup = "echo $CONDUCTOR_WORKSPACE_NAME > ready.log"

[scripts.run.web]
command = "echo serving $API_URL on $CONDUCTOR_PORT; sleep 600"
icon = "globe"

[scripts.run.tests]
command = "echo 12 passed"
icon = "flask-conical"
`;

const ISSUE = {
  number: 34,
  title: "Coupons are applied twice",
  body: "With two tabs open, a coupon comes off the total twice.\n\n1. Add a tea pot\n2. Apply <b>SPRING10</b> in both tabs",
  url: "https://github.com/acme/shop/issues/34",
  state: "OPEN",
};

test.skipIf(process.platform === "win32")(
  "a workspace is made, trusted, run, warned about, updated and archived from the window",
  { timeout: 240_000 },
  async () => {
    const ember = emberForTest();
    const files = {
      ".conductor/settings.toml": SETTINGS,
      ".gitignore": ".env\n*.log\n",
      "src/cart.ts": "total\n",
    };
    const { repository, remote, pushFromElsewhere } = makeClonedRepository(ember.userHome, files);
    writeFiles(repository, { ".env": "KEY=1" });
    writeFiles(ember.bin, { gh: `#!/bin/sh\ncat <<'END'\n${JSON.stringify(ISSUE)}\nEND\n` });
    const agent = promptAgent(ember.bin);
    await ember.shell(repository, "--name", "shop");
    const window = await openWindow(ember);
    const { page } = window;
    const dialog = page.getByRole("dialog");
    const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
    async function check(_view: string) {
      expect(await accessibilityFaults(page)).toEqual([]);
    }

    await page.keyboard.press("Control+Alt+G");
    await dialog.getByLabel("Start").selectOption("A shell");
    await dialog.getByRole("textbox", { name: "Name" }).fill("Fix the cart total");
    await dialog.getByLabel("Base").fill("nowhere");
    await page.keyboard.press("Enter");
    await eventually(() => dialog.getByRole("alert").textContent()).toContain('no branch "nowhere"');
    await check("new");
    await dialog.getByLabel("Base").fill("");
    await page.keyboard.press("Enter");

    await dialog.getByText("API_URL=http://localhost:4000").waitFor();
    const [cart] = await ember.json("workspace", "list");
    expect(existsSync(join(cart.path, "ready.log"))).toBe(false);
    await check("trust");
    await press("Trust and set up");
    await dialog.getByText("Setup is done.").waitFor();
    expect(readFileSync(join(cart.path, "ready.log"), "utf8")).toBe("Fix the cart total\n");
    await page.keyboard.press("Escape");

    await press("New workspace");
    await dialog.getByRole("radio", { name: "Issue" }).check();
    await dialog.getByRole("textbox", { name: "Issue" }).fill(ISSUE.url);
    await press("Create");
    const brief = dialog.getByRole("textbox", { name: "First brief" });
    await eventually(() => brief.inputValue()).toContain(ISSUE.body);
    expect(agent.noted("start")).toEqual([]);
    await check("brief");
    await press("Send");
    await eventually(() => agent.noted("prompt")).toEqual([expect.stringContaining(ISSUE.body)]);
    const coupons = (await ember.json("workspace", "list"))[1];

    // The script's card joins its workspace's, ahead of the later one's.
    await page.locator(".card-name").nth(1).click();
    await page.keyboard.press("Control+Alt+R");
    await window.waitForText(`serving http://localhost:4000 on ${cart.port}`);
    const rows = () => page.locator(".card-name, .workspace-name").allTextContents();
    await eventually(rows).toEqual([
      "shop",
      cart.name,
      expect.any(String),
      "web",
      coupons.name,
      expect.any(String),
    ]);

    commitFiles(cart.path, { "src/cart.ts": "total with tax\n" });
    writeFiles(coupons.path, { "src/cart.ts": "total less coupon\n" });
    pushFromElsewhere({ "src/cart.ts": "total in cents\n" });
    git(repository, "fetch", remote, "main:refs/remotes/origin/main");
    await page.locator(".card-name").nth(1).click();
    await ember.text("workspace", "conflicts");
    const [ofCart, ofCoupons] = [
      `Conflicts with ${coupons.name}cart.ts`,
      `Conflicts with ${cart.name}cart.ts`,
    ];
    await eventually(() => page.locator(".card .workspace-clashes").allTextContents()).toEqual([
      ofCart,
      ofCoupons,
    ]);
    expect(await page.getByRole("img", { name: "1 commit behind origin/main" }).count()).toBe(3);
    await check("sidebar");

    await press(`Actions for ${cart.name}`);
    await page.getByRole("menuitem", { name: "Stop web" }).waitFor();
    await check("menu");
    await page.getByRole("menuitem", { name: "Update from origin/main" }).click();
    await dialog.getByText("The merge has stopped").waitFor();
    await check("stopped");
    await press("Hand to the agent");
    await eventually(() => agent.noted("prompt").at(-1)).toMatch(/^Merging origin\/main .*- src\/cart.ts/s);

    await press(`Actions for ${coupons.name}`);
    await page.getByRole("menuitem", { name: "Archive…" }).click();
    await press("Archive it");
    await page.getByText(`Archived ${coupons.name}.`).waitFor();
    expect(existsSync(coupons.path)).toBe(false);
    await ember.text("workspace", "archived");
    await dialog.getByText(coupons.name).waitFor();
    await check("archived");
    await dialog.getByRole("button", { name: "Restore" }).click();
    await dialog.getByLabel("Column").waitFor();
    await page.keyboard.press("Escape");
    await check("resting");
    expect([(await rows()).at(-1), readFileSync(join(coupons.path, "src/cart.ts"), "utf8")]).toEqual([
      coupons.name,
      "total less coupon\n",
    ]);
  },
);
