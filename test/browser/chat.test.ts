import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { hold } from "../agents/rig/script.ts";
import { eventually, expectAccessible, newPage, openWindow } from "../support/browser.ts";
import { fillTimeline, standInChat } from "../support/standInChat.ts";

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

async function start(files = {}) {
  const rig = await standInChat(files);
  onTestFinished(rig.dispose);
  return rig;
}

async function pageOn(ember) {
  await ember.text("welcome", "done");
  const [page, link] = await Promise.all([newPage(), ember.text("url")]);
  await page.goto(link);
  return page;
}

function chatOn(page) {
  const view = page.locator('.session-view[data-shown="true"] .chat');
  const composer = view.getByRole("textbox", { name: "Message" });
  const timeline = view.getByRole("region", { name: "Timeline" });
  const press = async (...keys: string[]) => {
    for (const key of keys) {
      await page.keyboard.press(key);
    }
  };

  return {
    view,
    composer,
    timeline,
    press,
    ready: () => composer.and(page.locator(":focus")).waitFor(),
    shows: (text: string | RegExp) => eventually(() => timeline.textContent()).toMatch(text),
    async say(text: string) {
      await page.keyboard.insertText(text);
      await press("Enter");
    },
    /** Goes from the composer to the card that asks, once that can be answered. */
    async goToAsking(text: string) {
      const card = view.locator(".chat-asking", { hasText: text });
      await card.locator('[data-key="1"]:enabled, [data-key="1"] > :enabled').waitFor();
      await press("Enter");
      await view.locator("article:focus", { hasText: text }).waitFor();
      return card;
    },
  };
}

test("a turn's tools are approved from the keyboard, and it can be diffed, restored, branched and found", async () => {
  const { ember, model, project, tools } = await start({ "src/cart.ts": "const total = 1;\n" });
  const cart = join(project, "src", "cart.ts");
  const told = (prompt: string) => JSON.stringify(model.turns(prompt).at(-1)?.body);
  const shell = await ember.shell(project);
  const { page, card, shownSession } = await openWindow(ember);
  const { view, composer, timeline, press, ready, shows, say, goToAsking } = chatOn(page);

  await press("Control+Shift+P");
  await page.keyboard.insertText("new claude code chat");
  await page.getByRole("option", { name: /New Claude Code chat in plan mode/ }).waitFor();
  await press("Enter");
  await ready();
  const session = await shownSession();

  // The composer: a file, an image, a second line, and the caret after a dialog.
  await page.keyboard.type("Fix @cart");
  await press("Enter");
  await eventually(() => composer.inputValue()).toBe("Fix @src/cart.ts ");
  await composer.evaluate((field, data) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], "a.png"));
    clipboardData.items.add(new File(["words"], "notes.txt"));
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  }, PIXEL);
  await page.getByText("notes.txt is not a PNG").waitFor();
  await view.locator(".chat-image img").waitFor();
  await view.getByRole("button", { name: /^Model/ }).press("Enter");
  await page.getByRole("menuitemradio", { name: "Default" }).and(page.locator(":focus")).waitFor();
  await press("s", "Enter");
  await view.getByRole("button", { name: "Model Small" }).waitFor();
  await composer.focus();
  await press("Control+Shift+P");
  await page.getByRole("combobox").press("Escape");
  await ready();
  await press("Shift+Enter");

  model.on(
    "Fix @",
    { thinking: "Hmm. **Private** musing.", call: tools.edit(cart, "= 1", "= 2") },
    { shell: "echo tested-$((6*7))" },
    { shell: "touch pushed" },
    { text: "Now **two**. <img src=x>\n\n```ts\nconst total = 2;\n```" },
  );
  await say("now");

  const edit = await goToAsking("Edit src/cart.ts?");
  expect(await edit.locator('[data-kind="added"]').textContent()).toContain("const total = 2;");
  expect(await card(session).textContent()).toContain("Edit cart.ts?");
  await expectAccessible(page);
  await press("2");
  await goToAsking("echo tested");
  await press("1");
  await goToAsking("touch pushed");
  await press("3");
  await say("Not on Fridays");
  await shows(
    /Fix @src\/cart.ts \nnow.*allowed for this session.*tested-42.*refused.*Not on Fridays.*1 file\+1−1/s,
  );
  expect(existsSync(join(project, "pushed"))).toBe(false);
  expect(told("Fix @")).toContain("Not on Fridays");
  expect(told("Fix @")).toContain(PIXEL);
  expect(model.turns("Fix @").at(-1).body.model).toBe("small");
  expect(await timeline.locator("strong").allTextContents()).toEqual(["two"]);
  expect(await timeline.textContent()).toContain("<img src=x>");
  await timeline.locator('.code-block [data-ink="keyword"]').waitFor();
  expect(await view.locator(".chat-spent").textContent()).toMatch(/Context.*%.*\$/);

  // The timeline: to the message, on to the thinking, and that opens.
  await press("Control+ArrowUp");
  await view.locator("article:focus", { hasText: "Fix @" }).waitFor();
  await press("ArrowDown", "Enter");
  await timeline.locator("strong", { hasText: "Private" }).waitFor();
  await expectAccessible(page);

  // The checkpoint: its diff, its restore, and the undoing of that.
  await press("End", "Enter");
  await page.locator('.review-lines [data-kind="added"]', { hasText: "const total = 2;" }).waitFor();
  await press("Control+Shift+R");
  await timeline.getByRole("button", { name: "Restore" }).press("Enter");
  await page.getByRole("dialog").getByRole("button", { name: "Restore" }).press("Enter");
  await eventually(() => readFileSync(cart, "utf8")).toBe("const total = 1;\n");
  await page.getByRole("button", { name: "Undo" }).click();
  await eventually(() => readFileSync(cart, "utf8")).toBe("const total = 2;\n");
  await press("Escape");
  await ready();

  // Export, and a branch into a workspace.
  await view.getByRole("button", { name: "More" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "Export as Markdown" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("Fix-src-cart-ts-now.md");
  expect(readFileSync(await download.path(), "utf8")).toContain("Not on Fridays");

  model.on("Ramble", { text: "Once upon a time." });
  await say("Ramble");
  await shows("Turn 2 took");
  await press("Control+Shift+Home");
  await timeline.locator(".chat-end", { hasText: "Turn 1" }).getByRole("button", { name: "Branch" }).click();
  await page.getByRole("textbox", { name: "New workspace" }).fill("other way");
  await press("Enter");
  await eventually(shownSession).not.toBe(session);
  await ready();
  await shows("Turn 1 took");
  expect(await timeline.textContent()).not.toContain("Ramble");
  expect(await ember.json("workspace", "list")).toMatchObject([{ name: "other way" }]);

  // A search finds a closed chat, and goes to the entry.
  await ember.text("close", session);
  await card(shell).click();
  await press("Control+Shift+P");
  await page.keyboard.insertText("?upon time");
  await page.getByRole("option", { name: /Once upon.*closed/ }).click();
  await view.locator("article:focus", { hasText: "Once upon" }).waitFor();
});

test("messages queue, Esc stops, a failure is retried, and a plan is sent back, edited and approved", async () => {
  const { ember, model, project } = await start();
  // Its many turns need no checkpoints.
  rmSync(join(project, ".git"), { recursive: true });
  await ember.text("chat", "new", project);
  const page = await pageOn(ember);
  const { view, composer, timeline, press, ready, shows, say, goToAsking } = chatOn(page);
  await ready();

  // The queue, Esc, history, and a failure.
  model.on("Ramble", { text: "Once upon ", hold: hold() });
  model.on("Overload", { fail: { status: 529, message: "Overloaded", times: 1 }, text: "Back again." });
  await say("Ramble");
  await shows("Once upon");
  await say("Overlord");
  const queue = view.getByRole("region", { name: "Queue" });
  await queue.getByText("Overlord").waitFor();
  await press("ArrowUp");
  await eventually(() => composer.inputValue()).toBe("Overlord");
  await composer.fill("Overload");
  await press("Enter", "Escape");
  await shows("Turn 1 was stopped");
  await queue.getByRole("button", { name: "Go on" }).click();
  await timeline.getByRole("button", { name: "Retry" }).click();
  await shows(/Overloaded.*Back again.*Turn 3 took/s);
  await page.keyboard.type("/co");
  await press("Tab");
  await eventually(() => composer.inputValue()).toBe("/compact ");
  await press("Home", "ArrowUp");
  await eventually(() => composer.inputValue()).toBe("Overload");
  await press("ArrowDown");
  await eventually(() => composer.inputValue()).toBe("/compact ");

  // Sending an earlier message again does not cost the draft.
  await press("Home", "ArrowUp");
  await eventually(() => composer.inputValue()).toBe("Overload");
  await press("Enter");
  await shows("Turn 4 took");
  await eventually(() => composer.inputValue()).toBe("/compact ");
  await composer.clear();

  // Plan mode: a question, a plan that is sent back, and one that is edited and approved.
  const propose = (plan: string) => ({ call: { name: "ExitPlanMode", input: { plan } } });
  const ask = { question: "Which store?", options: ["SQLite", "Postgres"] };
  model.on("Plan coupons", { ask }, propose("1. Rewrite it all"), propose("1. Add a table"), {
    text: "Begun.",
  });
  await press("Control+Alt+m");
  await view.getByRole("button", { name: "Plan", pressed: true }).waitFor();
  await say("Plan coupons");
  await goToAsking("Which store?");
  await press("2");
  await goToAsking("Rewrite it all");
  await expectAccessible(page);
  await press("3");
  await say("Smaller, please");
  await goToAsking("Add a table");
  await press("2");
  await view.getByRole("textbox", { name: "in Markdown" }).fill("1. Add a column");
  await press("Escape");
  await view.locator("article:focus", { hasText: "as you edited it" }).waitFor();
  await page.reload();
  await ready();
  await goToAsking("as you edited it");
  await press("1");
  await shows(/Postgres.*sent back.*Smaller, please.*approved with your edits.*Add a column.*Turn \d took/s);
  expect(JSON.stringify(model.requests.at(-1).body)).toMatch(/Postgres.*Smaller, please.*Add a column/);
  await view.getByRole("button", { name: "Plan", exact: true, pressed: false }).waitFor();

  // A sub-agent's card leads to its session.
  await ember.text("set", "agents.permission", "trusted");
  const input = { chat: true, name: "helper" };
  model.on("Delegate", { mcp: { server: "ember", tool: "start_session", input } }, { text: "Started." });
  await say("Delegate");
  await timeline.getByRole("button", { name: "Go to helper" }).click();
  await view.getByText("Chat with Claude Code").waitFor();
});

test("a timeline of 5,000 entries holds the reader's place, and the draft outlasts a restart", async () => {
  const { ember, model, project } = await start();
  const { id } = await ember.json("chat", "new", project);
  await fillTimeline(ember, id, 5000);
  const page = await pageOn(ember);
  const { view, composer, timeline, press, ready, shows, say } = chatOn(page);

  const row = (entry: number) => timeline.locator(`[data-entry="${entry}"]`);
  const topOf = async (entry: number) => Math.round((await row(entry).boundingBox()).y);
  const distanceFromEnd = () =>
    timeline.evaluate(({ scrollHeight, scrollTop, clientHeight }) => scrollHeight - scrollTop - clientHeight);

  await shows("Turn 500 took");
  await eventually(distanceFromEnd).toBeLessThan(2);
  expect(await timeline.locator("article").count()).toBeLessThan(40);

  const pause = hold();
  const paragraphs = (word: string) => `${word}\n\n`.repeat(60);
  model.on("Go on", { text: `${paragraphs("First")}pause `, hold: pause, rest: paragraphs("Second") });
  await ready();
  await say("Go on");
  await shows("pause");
  await eventually(distanceFromEnd).toBeLessThan(2);

  // In the middle of a reply that goes on growing.
  await press("PageUp");
  await view.getByRole("button", { name: "Go to the latest" }).waitFor();
  const before = await topOf(5002);
  pause.release();
  await shows("Turn 501 took");
  expect(await topOf(5002)).toBe(before);

  // Among rows whose heights were only guessed, a scroll moves the text by just that much.
  await press("Control+Shift+F");
  await page.keyboard.insertText("request number 123.");
  await page.getByRole("option", { name: /Request number 123\./ }).click();
  await row(1221).and(page.locator(":focus")).waitFor();
  await eventually(() => topOf(1221)).toBe(Math.round((await timeline.boundingBox()).y) + 16);
  const found = await topOf(1221);
  await timeline.evaluate(async (element) => {
    for (let step = 0; step < 10; step++) {
      element.scrollTop -= 150;
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    }
  });
  expect(Math.abs((await topOf(1221)) - found - 1500)).toBeLessThan(3);

  await press("Home");
  await shows("Request number 1.");
  await page.keyboard.type("Half a thought");
  await press("Control+Shift+S");
  await page.locator('[data-page="overview"]').waitFor();
  await press("Control+Shift+S");
  await ready();
  expect(await timeline.evaluate(({ scrollTop }) => scrollTop)).toBe(0);

  await eventually(() => page.evaluate(() => Object.keys(localStorage).join())).not.toContain("chat-draft");
  await ember.text("host", "stop");
  await page.keyboard.type(", and more");
  await page.goto("about:blank");
  await page.goto(await ember.text("url"));
  await eventually(() => composer.inputValue()).toBe("Half a thought, and more");
  await shows("Turn 501 took");

  await eventually(() => page.evaluate(() => Object.keys(localStorage).join())).not.toContain("chat-draft");
  await page.reload();
  await eventually(() => composer.inputValue()).toBe("Half a thought, and more");
});
