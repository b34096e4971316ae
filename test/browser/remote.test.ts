import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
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

  cable.cut();
  await page.getByText("box is not connected.").waitFor();
  expect(await card(id).getAttribute("data-unreachable")).toBe("true");
  await enter("echo lost >> typed");
  await expectAccessible(page);
  cable.mend();
  await button("Connect").click();
  await givePassphrase();
  await page.locator(".link-bar").waitFor({ state: "detached" });

  await card(id).click();
  await enter("echo two >> typed");
  await eventually(() => readFileSync(join(there.userHome, "typed"), "utf8")).toBe("one\ntwo\n");
});
