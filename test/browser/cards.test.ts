import { describe, expect, test } from "vitest";
import { emberForTest, eventually, MOVING, openWindow } from "../support/browser.ts";

const NAMES = ["one", "two", "three"];

async function windowWithThree() {
  const ember = emberForTest();
  const ids: string[] = [];
  for (const name of NAMES) {
    ids.push((await ember.json("new", "--name", name)).id);
  }
  const window = await openWindow(ember, MOVING);
  await window.card(ids[0]).click();
  await window.waitForText("$");
  const listedNames = async () => (await ember.json("list")).map((session) => session.name);
  return { ember, window, page: window.page, ids, listedNames };
}

describe.skipIf(process.platform === "win32")("cards", () => {
  test("keys start, cycle, jump to and close sessions, and typing goes to the one that is shown", async () => {
    const { ember, window, page, ids, listedNames } = await windowWithThree();
    await page.keyboard.press("Control+Shift+Tab");
    await eventually(window.shownSession).toBe(ids[2]);
    await page.keyboard.press("Control+Tab");
    await eventually(window.shownSession).toBe(ids[0]);
    await page.keyboard.press("Control+Alt+2");
    await window.enter("echo in$((1 + 1))");
    await ember.text("wait", ids[1], "--text", "in2", "--timeout", "30");

    await page.keyboard.press("Control+Alt+n");
    await eventually(window.cardNames).toHaveLength(4);
    await eventually(window.shownSession).toBe((await ember.json("list"))[3].id);
    await page.keyboard.down("Control");
    await page.keyboard.down("Alt");
    await page.keyboard.down("w");
    await eventually(window.shownSession).toBe(ids[1]);
    // The key repeats while it is held.
    await page.keyboard.down("w");
    for (const key of ["w", "Alt", "Control"]) {
      await page.keyboard.up(key);
    }
    await window.enter("echo still$?");
    await window.waitForText(/in2.*still0/s);
    expect(await listedNames()).toEqual(NAMES);

    await page.keyboard.press(process.platform === "darwin" ? "Meta+L" : "Control+Shift+L");
    await page.keyboard.press("ArrowDown");
    await eventually(window.shownSession).toBe(ids[2]);
    await page.keyboard.press("Home");
    await eventually(window.shownSession).toBe(ids[0]);
    await window.waitForText("$");
    expect(await page.locator(".card-name:focus").count()).toBe(1);
    await page.keyboard.press("Escape");
    await window.enter("echo back$?");
    await window.waitForText("back0");
  });

  test("renames in place: Enter saves, Esc cancels, and a blank name follows the title", async () => {
    const { window, page, ids, listedNames } = await windowWithThree();
    await page.keyboard.press("F2");
    await window.enter("<b>api</b>");
    await eventually(window.cardNames).toEqual(["<b>api</b>", "two", "three"]);

    await window.card(ids[1]).dblclick();
    await page.keyboard.type("never");
    await page.keyboard.press("Escape");
    await window.enter(String.raw`printf '\e]2;from the shell\a'; echo set$?`);
    await window.waitForText("set0");
    expect(await listedNames()).toEqual(["<b>api</b>", "two", "three"]);

    await page.keyboard.press("F2");
    await page.keyboard.press("Backspace");
    await page.keyboard.press("Enter");
    await eventually(window.cardNames).toEqual(["<b>api</b>", "from the shell", "three"]);
  });

  test("Esc leaves each page, and the next key reaches the terminal", async () => {
    const { window, page } = await windowWithThree();
    for (const key of ["Shift+S", "Shift+D", "Shift+I", "Shift+G", "Shift+R", "Alt+B", "Alt+O", ","]) {
      await page.keyboard.press(`Control+${key}`);
      await page.locator(".app-page > *").first().waitFor();
      await page.keyboard.press("Escape");
      await page.keyboard.type("x");
      await page.locator(".app-page").waitFor({ state: "detached" });
    }
    await window.waitForText("$ xxxxxxxx");
  });

  test("the shown card stays in view when others grow, unless the list was scrolled away", async () => {
    const { window, page, ids } = await windowWithThree();
    const list = page.locator(".card-list");
    const growFirst = (pixels: number) =>
      window.card(ids[0]).evaluate(async (card, height) => {
        card.style.height = `${height}px`;
        await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
      }, pixels);
    const overhang = async () => {
      const [card, box] = [await window.card(ids[2]).boundingBox(), await list.boundingBox()];
      return card.y + card.height - box.y - box.height;
    };

    await window.card(ids[2]).click();
    await growFirst(2000);
    await eventually(overhang).toBeLessThanOrEqual(0);

    await list.evaluate(async (element) => {
      element.scrollTop = 0;
      await new Promise((scrolled) => element.addEventListener("scroll", scrolled));
    });
    await growFirst(3000);
    expect(await list.evaluate((element) => element.scrollTop)).toBe(0);
  });

  test("a click on the cross closes nothing, and a held press does", async () => {
    const { window, page, ids, listedNames } = await windowWithThree();
    await window.card(ids[1]).hover();
    await page.getByLabel("Hold to close two").click();
    await page.getByRole("tooltip").getByText("Hold to close").waitFor();

    // This takes a whole hold, so a hold that the click had left running would be over too.
    await page.getByLabel("Hold to close three").hover();
    await page.mouse.down();
    await window.card(ids[2]).waitFor({ state: "detached" });
    await page.mouse.up();
    expect(await listedNames()).toEqual(["one", "two"]);
    expect(await window.shownSession()).toBe(ids[0]);
  });

  test("cards are reordered by drag and by key, and Esc cancels a drag", async () => {
    const { window, page, ids, listedNames } = await windowWithThree();
    async function dragOver(from: string, to: string) {
      await page.waitForFunction(() => !document.querySelector('.card[style*="transform"]'));
      const [start, end] = [await window.card(from).boundingBox(), await window.card(to).boundingBox()];
      await page.mouse.move(start.x + 100, start.y + 30);
      await page.mouse.down();
      await page.mouse.move(end.x + 100, end.y + 30, { steps: 6 });
    }

    await dragOver(ids[0], ids[2]);
    await page.mouse.up();
    await eventually(listedNames).toEqual(["two", "three", "one"]);

    await dragOver(ids[2], ids[1]);
    await eventually(window.cardNames).toEqual(["three", "two", "one"]);
    await page.keyboard.press("Escape");
    await page.mouse.up();
    await eventually(window.cardNames).toEqual(["two", "three", "one"]);

    await page.keyboard.press("Control+Alt+PageUp");
    await eventually(listedNames).toEqual(["two", "one", "three"]);
  });

  test("a card in the background shows new output and a bell", async () => {
    const { ember, window, page, ids } = await windowWithThree();
    const card = window.card(ids[1]);
    await card.click();
    await window.waitForText("$");
    await window.card(ids[0]).click();

    await ember.text("type", ids[1], String.raw`echo while$?; printf '\a'`, "--enter");
    await card.getByLabel("New output").waitFor();
    await card.getByText("needs you").waitFor();
    await eventually(() => page.title()).toBe("(1) one · Ember");

    await card.click();
    await window.waitForText("while0");
    await eventually(async () => (await ember.json("list"))[1].unread).toBe(false);
  });

  test("a result stays on its card until a focused window has shown it", async () => {
    const { ember, window, page, ids } = await windowWithThree();
    const state = () => window.card(ids[0]).getAttribute("data-state");
    // Chromium under test always has the focus.
    const setFocused = (isFocused: boolean) =>
      page.evaluate((focused) => {
        document.hasFocus = () => focused;
        dispatchEvent(new Event(focused ? "focus" : "blur"));
      }, isFocused);

    await window.enter(
      String.raw`printf '\e]7501;state=working\a'; read; printf '\e]7501;state=done\a'; cat`,
    );
    await eventually(state).toBe("working");
    await setFocused(false);
    await ember.text("key", ids[0], "enter");
    await eventually(state).toBe("done");
    await page.getByText("1 needs you").waitFor();

    await setFocused(true);
    await eventually(state).toBe("idle");
  });

  test("a profile starts from the menu, a failure is a toast, and an ended program leaves its output", async () => {
    const ember = emberForTest();
    const profiles = {
      brief: { command: "sh", args: ["-c", "echo last words; exit 3"] },
      broken: { command: "no-such-program" },
    };
    await ember.text("set", "profiles", JSON.stringify(profiles));
    const window = await openWindow(ember);
    const { page } = window;

    await page.getByLabel("Choose a profile").click();
    await page.getByRole("menuitem", { name: "broken" }).click();
    await page.getByRole("alert").getByText("no-such-program").waitFor();

    await page.getByLabel("Choose a profile").click();
    await page.getByRole("menuitem", { name: "brief" }).click();
    await window.waitForText("last words");
    await page.getByLabel("Dismiss").click();
    await page.locator(".exited-bar").getByText("3").waitFor();
    await page.locator(".exited-bar").getByRole("button", { name: "Close" }).click();
    await eventually(window.cardNames).toHaveLength(1);

    await page.keyboard.press("Control+Alt+w");
    await page.getByText("No sessions").waitFor();
  });
});
