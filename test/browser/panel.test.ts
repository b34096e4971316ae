import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { contrast } from "../../src/domain/theme/contrast.ts";
import { accessibilityFaults, emberForTest, eventually, openWindow } from "../support/browser.ts";
import { replaceDocument, shownDocument, startListener } from "../support/panel.ts";
import { promptAgent } from "../support/promptAgent.ts";

const PLAN = `# Plan

[Add up](ember:echo "sum  (of two)" $((40 + 2))) [Start](ember-type:echo half ) <b id="raw">raw</b>

~~~mermaid
flowchart LR
  cart[Shopping cart] --> pay[Payment]
~~~

~~~mermaid
flowchart LR
  A --> B[x(y)]
~~~

~~~js
const price = 1;
~~~
`;

test("a pushed file slides in, draws its diagram, and runs a chip in the shell beside it", async () => {
  const ember = emberForTest();
  const window = await openWindow(ember, { viewport: { width: 1300, height: 800 } });
  const { page, pane } = window;
  const session = await window.shownSession();
  const document = shownDocument(page);
  const resizes = () => pane.evaluate(({ resizes }) => resizes);
  const loaded: string[] = [];
  page.on("request", (request) => loaded.push(request.url()));
  await pane.evaluate((element) => {
    element.resizes = 0;
    element.terminal.onResize(() => element.resizes++);
  });

  await ember.text("panel", "draw", "[Remove it](ember:echo%20agent%0Awrote)", "--session", session);
  await document.getByRole("button", { name: "Remove it" }).click();
  await window.waitForText(/\$ echo agent wrote$/);
  await eventually(resizes).toBe(1);
  expect(loaded.filter((url) => url.includes("mermaid"))).toEqual([]);

  writeFileSync(join(ember.userHome, "plan.md"), PLAN);
  const pushPlan = () => ember.text("panel", "push", "plan.md", "--session", session);
  expect(await replaceDocument(page, pushPlan)).toMatch(/cannot draw diagram 2/);
  const node = document.locator('svg g.node[data-id="cart"]');
  await node.getByText("Shopping cart").waitFor();
  expect(await document.locator(".diagram-fault").textContent()).toMatch(/line 2.*A --> B\[x\(y\)\]/s);
  expect(await document.locator(".hljs-keyword").textContent()).toBe("const");
  expect(await document.locator("#raw").count()).toBe(0);

  const chip = document.getByRole("button", { name: "Add up" });
  expect(await chip.locator(".chip-text").textContent()).toBe('echo "sum  (of two)" $((40 + 2))');
  await chip.click();
  await window.waitForText(/^sum {2}\(of two\) 42\n\$$/m);
  expect(await window.screen()).not.toContain("agent wrote");
  await document.getByRole("button", { name: "Start" }).click();
  await window.waitForText(/\$ echo half$/);
  await eventually(() =>
    pane.evaluate((element) => element.contains(element.ownerDocument.activeElement)),
  ).toBe(true);
  await window.enter("way");
  await window.waitForText(/^half way$/m);

  const width = async () => (await node.boundingBox()).width;
  const fitted = await width();
  await node.hover();
  await document.getByRole("button", { name: "Zoom in" }).click();
  await eventually(width).toBeCloseTo(fitted * 1.3, 0);
  const saved = page.waitForEvent("download");
  await document.getByRole("button", { name: "Save as SVG" }).click();
  expect((await saved).suggestedFilename()).toBe("plan.svg");
  expect(readFileSync(await (await saved).path(), "utf8")).toMatch(/^<svg.*Shopping cart/s);

  const fill = () => node.locator("rect").evaluate((rect) => getComputedStyle(rect).fill);
  const atNight = await fill();
  await page.getByRole("button", { name: "Switch to day" }).click();
  await eventually(fill).not.toBe(atNight);

  // The keyboard is in the frame, which passes the key up.
  await page.keyboard.press("Control+Shift+J");
  await page.locator(".panel").waitFor({ state: "hidden" });
  await eventually(resizes).toBe(2);
  await replaceDocument(page, async () => {
    await ember.text("panel", "draw", "Second version", "--replace", "--session", session);
    await page.getByRole("button", { name: "Panel, with something new" }).click();
  });
  await document.getByText("Second version").waitFor();
  await eventually(resizes).toBe(3);

  const edge = await page.locator(".panel-edge").boundingBox();
  await page.mouse.move(edge.x + 2, 400);
  await page.mouse.down();
  await page.mouse.move(edge.x + 102, 400, { steps: 3 });
  await page.mouse.up();
  await eventually(() => ember.text("get", "panel.width")).toBe("420");
  await eventually(resizes).toBe(4);

  await page.reload();
  await document.getByText("Second version").waitFor();
  await replaceDocument(page, () => page.getByRole("button", { name: "Next document" }).click());
  await node.waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
});

test("an agent gets an answer, a pointed row and a confirmed proposal, and a dev server shows", async () => {
  const ember = emberForTest();
  const agent = promptAgent(ember.bin, { turnMilliseconds: 50 });
  const { id } = await ember.json("new", "--agent", "claude");
  // The stand-in does not draw again when it is resized, so it is left room.
  const window = await openWindow(ember, { viewport: { width: 1800, height: 700 } });
  await window.waitForText("? for shortcuts");
  const { page } = window;
  const document = shownDocument(page);
  const lastPrompt = () => agent.noted("prompt").at(-1)?.trim();
  const detail =
    "## Stores\n\n|Name|Speed|\n|-|-|\n|Disk|slow|\n|Redis|**fast**|\n\n~~~mermaid\ngraph LR\na[Cache]\n~~~";

  await ember.text("panel", "ask", "Which store?", "Disk", "Redis", "--detail", detail, "--session", id);
  await eventually(() => window.card(id).getAttribute("data-state")).toBe("question");
  await page.locator(".panel-option:enabled").first().waitFor();
  await page.keyboard.press("F6");
  await page.keyboard.press("2");
  await eventually(lastPrompt).toBe('My answer to your question on the panel, "Which store?": Redis');
  await eventually(() => window.card(id).getAttribute("data-state")).not.toBe("question");

  async function pointAt(target) {
    await target.waitFor();
    await page.keyboard.press("Control+Shift+E");
    await eventually(() => target.evaluate((found) => found.ownerDocument.adoptedStyleSheets.length)).toBe(1);
    await target.click();
  }

  await pointAt(document.getByText("fast"));
  await page.getByRole("button", { name: "Explain", exact: true }).click();
  await eventually(lastPrompt).toBe(
    'On the panel, in "Which store?", I am pointing at row 2 of the table under "Stores", which reads "Redis | fast". Explain this.',
  );
  await pointAt(document.getByText("Cache"));
  await page.getByLabel("Or write your own request").waitFor();
  await page.keyboard.type("Drop");
  // An input method's Esc ends its composition, and leaves the request open.
  const request = page.getByLabel("Or write your own request");
  await request.dispatchEvent("keydown", { key: "Escape", isComposing: true });
  await window.enter(" it");
  await eventually(lastPrompt).toMatch(
    /the node a of the diagram under "Stores", which reads "Cache". Drop it$/,
  );

  const halfColoured = `\`\`\`html
    <p style="color: #222">Dark</p><p style="color: #eee">Pale</p><p style="background: #fff">Card</p>
    <button id="buy" data-ember-send="take the Pro plan">Pro</button>\n\`\`\``;
  await replaceDocument(page, () => ember.text("panel", "draw", halfColoured, "--session", id));
  await document.getByText("Pro").click();
  await page.getByRole("region", { name: "Confirm" }).getByRole("button", { name: "Send" }).click();
  await eventually(lastPrompt).toBe("take the Pro plan");
  await pointAt(document.getByText("Pro"));
  await page.getByRole("button", { name: "Fix" }).click();
  await eventually(lastPrompt).toMatch(/a button \(button#buy\), which reads "Pro"\. This is wrong/);
  expect(agent.noted("prompt")).toHaveLength(5);

  async function worstContrast() {
    const ground = await page.evaluate(() => getComputedStyle(globalThis.document.body).backgroundColor);
    const inks = await document
      .locator("p")
      .evaluateAll((all) => all.map((one) => getComputedStyle(one).color));
    const hex = (rgb) =>
      `#${rgb
        .match(/\d+/g)
        .map((part) => Number(part).toString(16).padStart(2, "0"))
        .join("")}`;
    return Math.min(...inks.map((ink, index) => contrast(hex(ink), index === 2 ? "#ffffff" : hex(ground))));
  }
  await eventually(worstContrast).toBeGreaterThan(4.5);
  await page.getByRole("button", { name: "Switch to day" }).click();
  await document.locator('html[data-ember-mode="light"]').waitFor();
  await eventually(worstContrast).toBeGreaterThan(4.5);

  const site = await startListener();
  await ember.text("panel", "open", site.url, "--session", id);
  await page.frameLocator(".panel-site").getByText("Our own site").waitFor();
  await page.getByLabel("Address").fill(`${site.url}/cart`);
  await page.keyboard.press("Enter");
  await eventually(() => site.seen.paths).toContain("/cart");
});
