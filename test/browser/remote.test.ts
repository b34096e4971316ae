import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import packageJson from "../../package.json" with { type: "json" };
import { distribution, projectRoot } from "../../scripts/build/paths.ts";
import { emberForTest, eventually, expectAccessible, openWindow } from "../support/browser.ts";
import { hasSshd, sshMachine } from "../support/sshMachine.ts";

test.runIf(hasSshd)("a machine is added in Settings, typed into, lost and found again", async () => {
  const ember = emberForTest();
  const { there, cable } = await sshMachine(ember, { passphrase: "open sesame", isHostKeyKnown: false });
  const id = `${await there.shell("--name", "api")}@box`;
  const { page, card, enter, waitForText } = await openWindow(ember);
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  async function givePassphrase() {
    await page.getByLabel(/Enter passphrase/).fill("open sesame");
    await page.keyboard.press("Enter");
  }

  await ember.text("settings", "machines");
  await page.getByLabel("Name", { exact: true }).fill("box");
  await page.getByLabel("ssh target").fill("buildbox");
  await page.keyboard.press("Enter");
  await page.getByText(/key fingerprint is SHA256/).waitFor();
  await expectAccessible(page);
  await button("Yes, connect").click();
  await givePassphrase();
  await eventually(() => card(id).innerText()).toMatch(/api.*box/s);

  await card(id).click();
  await waitForText("$");
  await page.evaluate(() => navigator.clipboard.writeText("mine"));
  await enter("echo one >> typed; printf '\\e]52;c;dGhlaXJz\\a'; ember panel draw '# From afar'");
  await page.frameLocator(".panel-frame").frameLocator("iframe").getByText("From afar").waitFor();
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await page.getByText("box offers 6 characters for your clipboard.").waitFor();
  expect(await clipboard()).toBe("mine");
  await page.locator(".toast").getByRole("button", { name: "Copy" }).click();
  await eventually(clipboard).toBe("theirs");

  await there.text("panel", "ask", "Which?", "Left", "--session", "api");
  const answer = page.getByRole("button", { name: "Left" });
  await eventually(() => answer.isEnabled()).toBe(true);

  cable.cut();
  await page.getByText("box is not connected.").waitFor();
  expect(await card(id).getAttribute("data-unreachable")).toBe("true");
  expect(await answer.isEnabled()).toBe(false);
  expect(await page.getByRole("textbox", { name: "your own answer" }).isEnabled()).toBe(false);
  await enter("echo lost >> typed");
  await expectAccessible(page);
  cable.mend();
  await button("Connect").click();
  await givePassphrase();
  await page.locator(".link-bar").waitFor({ state: "detached" });
  await eventually(() => answer.isEnabled()).toBe(true);

  await card(id).click();
  await enter("echo two >> typed");
  await eventually(() => readFileSync(join(there.userHome, "typed"), "utf8")).toBe("one\ntwo\n");
});

test.runIf(hasSshd)("a mismatch names the side to update, and Update mends an older machine", async () => {
  const ember = emberForTest();
  const { there } = await sshMachine(ember);
  const build = join(there.root, "build");
  cpSync(distribution, build, {
    recursive: true,
    filter: (path) => !/[/](ui|phone|desktop|node_modules)$/.test(path),
  });
  symlinkSync(join(projectRoot, "node_modules"), join(build, "node_modules"));
  const hostFile = join(
    build,
    readdirSync(build).find((name) => name.startsWith("host-main-")),
  );
  const host = readFileSync(hostFile, "utf8");
  function runThere(version: string, protocol: number) {
    writeFileSync(
      join(build, "build.json"),
      JSON.stringify({ id: `${protocol}`.repeat(16), version, builtAt: protocol }),
    );
    writeFileSync(hostFile, host.replace(/LINK_PROTOCOL ?= ?\d+/, `LINK_PROTOCOL=${protocol}`));
    execFileSync(process.execPath, [join(build, "cli.js"), "host", "restart"], { env: there.environment });
  }
  // With a Node of its own, none is sent.
  symlinkSync(process.execPath, join(there.bin, "node"));
  const { page } = await openWindow(ember);
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  await ember.text("settings", "machines");

  runThere("99.0.0", 9);
  await ember.run(["remote", "add", "box", "buildbox"]);
  await page.getByText(/cannot talk.*Update Ember on this machine/).waitFor();
  await expectAccessible(page);
  expect(await button("Update").count()).toBe(0);

  runThere("0.0.1", 0);
  await button("Connect").click();
  await page.getByText(/cannot talk.*0\.0\.1, which is older/).waitFor();
  await button("Update").click();
  await expectAccessible(page);
  await button("Update and restart").click();
  await eventually(() => ember.json("remote", "list")).toMatchObject([
    { state: "connected", version: packageJson.version, older: null },
  ]);
});
