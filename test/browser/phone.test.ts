import { expect, test } from "vitest";
import {
  emberForTest,
  eventually,
  expectAccessible,
  launchArguments,
  newPage,
  openWindow,
} from "../support/browser.ts";
import { promptAgent } from "../support/promptAgent.ts";
import { claudeLines, standInAgent } from "../support/standInAgent.ts";
import { newCertificate, tlsProxy } from "../support/tlsProxy.ts";

const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
const certificate = newCertificate();
launchArguments.push(`--ignore-certificate-errors-spki-list=${certificate.fingerprint}`);

test("a phone is paired, answers, sleeps, is allowed to type and is revoked, through a TLS proxy", async () => {
  const ember = emberForTest();
  const agent = promptAgent(ember.bin);
  const { id: shell } = await ember.json("new", "--name", "shell");
  const { id } = await ember.json("new", "--agent", "claude", "--name", "api");
  const proxy = await tlsProxy((await ember.json("host", "status")).url, certificate);
  const [{ page: desk }, page] = await Promise.all([openWindow(ember), newPage(PHONE)]);
  const button = (name: string, on = page) => on.getByRole("button", { name, exact: true });
  const visit = (name: string) => page.getByRole("link", { name }).tap();
  const armed = (text: string) =>
    page.locator(".question", { hasText: text }).locator(".answer:enabled").first().waitFor();
  async function say(text: string) {
    await page.getByRole("textbox").last().fill(text);
    await button("Send").last().tap();
  }

  await ember.text("settings", "labs");
  await desk.getByRole("switch", { name: "Phone" }).click();
  await desk.getByRole("textbox", { name: "Phone address" }).fill(proxy.address);
  await desk.keyboard.press("Enter");
  await button("Pair a phone", desk).click();
  await button("Copy the link", desk).click();
  await expectAccessible(desk);

  const scripts: Promise<string>[] = [];
  page.on("response", (response) => {
    if (response.url().endsWith(".js")) {
      scripts.push(response.text().catch(() => ""));
    }
  });
  await page.goto(await desk.evaluate(() => navigator.clipboard.readText()));
  await page.getByLabel("Name").fill("Pixel");
  await expectAccessible(page);
  await button("Pair").tap();
  await page.getByText("Nothing needs you").waitFor();
  await desk.getByRole("dialog").waitFor({ state: "detached" });
  await expectAccessible(page);
  const devtools = await page.context().newCDPSession(page);
  const { errors, data } = await devtools.send("Page.getAppManifest");
  const { display, icons } = JSON.parse(data);
  const widths = await page.evaluate(
    (all) =>
      Promise.all(
        all.map(async ({ src }) => (await createImageBitmap(await (await fetch(src)).blob())).width),
      ),
    icons,
  );
  expect([errors, display, widths]).toEqual([[], "standalone", [192, 512, 512]]);

  await visit("Sessions");
  await expectAccessible(page);
  await visit("api");
  await say("run lint build deploy");
  await armed("lint");
  await visit("Inbox");
  await armed("lint");
  await expectAccessible(page);
  await button("Yes").tap();
  await armed("build");

  // It hears nothing while the question is answered elsewhere. Its old button then reaches no other.
  proxy.goQuiet();
  await ember.text("answer", (await ember.json("inbox"))[0].id, "Yes");
  await eventually(async () => JSON.stringify(await ember.json("inbox"))).toContain("deploy");
  await button("Yes").tap();
  const isDisabledOnWaking = await page.evaluate(async () => {
    document.dispatchEvent(new Event("visibilitychange"));
    await Promise.resolve();
    return document.querySelector(".answer").disabled;
  });
  expect(isDisabledOnWaking).toBe(true);
  await page.getByRole("alert").getByText("may have been done").waitFor();
  await button("Dismiss").tap();
  await armed("deploy");
  expect(agent.noted("answer")).toEqual(["Yes", "Yes"]);
  await button("Enter").tap();
  await button("Mark as read").waitFor();
  await visit("api");
  await page.locator(".tile-reply strong").waitFor();
  await expectAccessible(page);

  await ember.text("panel", "ask", "Which port?", "8080", "--session", id);
  await page.getByRole("textbox", { name: "Your own answer" }).fill("Any free one");
  await expectAccessible(page);
  await button("Send").first().tap();
  await eventually(() => agent.noted("prompt").at(-1)).toContain("Any free one");

  await visit("Todo");
  await say("Renew the certificate");
  await say("Review the login fix");
  await page.getByRole("checkbox", { name: "Renew" }).tap();
  await eventually(() => ember.json("todo", "list", "--all")).toMatchObject([
    { done: true },
    { done: false },
  ]);
  await expectAccessible(page);

  await visit("Orchestrator");
  await page.getByText("To instruct it").waitFor();
  await desk.getByRole("switch", { name: "May type" }).click();
  await expectAccessible(desk);
  standInAgent(ember.bin, "claude", [
    { print: [claudeLines.text("Nobody."), claudeLines.result("Nobody.")] },
  ]);
  await say("Who needs me?");
  await page.getByText("Nobody.").waitFor();
  await expectAccessible(page);

  await visit("Sessions");
  await visit("shell");
  await say("echo $((6 * 7))");
  await eventually(() => page.locator(".phone-screen").textContent()).toMatch(/^42$/m);
  expect(await ember.text("read", shell)).toMatch(/^42$/m);
  await expectAccessible(page);
  const code = (await Promise.all(scripts)).join("");
  expect([code.includes("phone-screen"), code.includes("xterm-viewport")]).toEqual([true, false]);

  await ember.text("set", "labs.phone", "false");
  await page.getByText("Reconnecting").waitFor();
  await expectAccessible(page);
  await ember.text("set", "labs.phone", "true");
  await page.locator('.phone[data-connected="true"]').waitFor();

  await button("Revoke", desk).click();
  await button("Revoke", desk.getByRole("dialog")).click();
  await page.getByText("no longer paired").waitFor();
  await expectAccessible(page);
}, 180_000);
