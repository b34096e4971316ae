import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { accessibilityFaults, emberForTest, eventually, openWindow } from "../support/browser.ts";
import { writeFiles } from "../support/folderWith.ts";

async function windowWithNotes(files: Record<string, string>, viewport = { width: 1100, height: 700 }) {
  const ember = emberForTest();
  const folder = join(ember.userHome, "Documents", "Ember Notes");
  writeFiles(folder, files);
  const window = await openWindow(ember, { viewport });
  const { page } = window;
  const path = (file: string) => join(folder, file);

  return {
    ...window,
    ember,
    path,
    names: () => readdirSync(folder).sort(),
    onDisk(file: string) {
      return readdirSync(folder).includes(file) ? readFileSync(path(file), "utf8") : undefined;
    },
    shown: async () => (await page.locator(".cm-line").allTextContents()).join("\n"),
    untilEditing: (text: string) => page.locator(".cm-content:focus", { hasText: text }).waitFor(),
    async commandLine(line: string) {
      await page.keyboard.press("Control+Shift+K");
      await page.getByRole("combobox", { name: "Command" }).fill(line);
      await page.keyboard.press("Enter");
      await page.getByRole("combobox", { name: "Command" }).waitFor({ state: "detached" });
    },
  };
}

test("a note covers its shell, and an append from a shell while someone types keeps both", async () => {
  const window = await windowWithNotes({ "groceries.md": "Food\nrice\n" });
  const { page, ember, onDisk } = window;
  await window.enter("notes | cat; echo listed-$?");
  await window.waitForText(/Food {2}\(groceries\.md\)\nlisted-0/);

  // The first keys reach the terminal while the command starts, and the next a cover that has no editor yet.
  const editorMayLoad = Promise.withResolvers();
  await page.route(/\/Editor-.*\.js$/, (route) => editorMayLoad.promise.then(() => route.continue()));
  await window.enter("note; echo went-on-$?");
  await page.keyboard.type("Sta");
  await page.locator(".note-pane .early-field:focus").waitFor({ state: "attached" });
  await page.keyboard.type("ndup\n");
  editorMayLoad.resolve();
  await window.untilEditing("Standup");
  await page.keyboard.type("/todo\nask about CI\n\n");
  await eventually(window.cardNames).toEqual(["Standup"]);
  await page.getByRole("checkbox").click();
  await eventually(() => onDisk("Standup.md")).toMatch(/^Standup\n- \[x\] ask about CI\n+$/);
  const start = onDisk("Standup.md");

  // The keys keep coming until every append is done, so each lands among unsaved words.
  let isAppending = true;
  let typed = "";
  const appending = (async () => {
    await page.locator(".cm-line", { hasText: "w0" }).waitFor();
    for (const number of [1, 2, 3]) {
      await ember.text("notes", "append", "standup", `from the shell ${number}`);
    }
    await page.locator(".cm-line", { hasText: "shell 3" }).waitFor();
  })().finally(() => {
    isAppending = false;
  });
  for (let number = 0; isAppending; number++) {
    typed += `w${number} `;
    await page.keyboard.type(`w${number} `, { delay: 15 });
  }
  await appending;
  await page.keyboard.type("end");
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.press("Escape");

  const lines = [`${typed}end`, "from the shell 1", "from the shell 2", "from the shell 3"];
  await eventually(() => onDisk("Standup.md").slice(start.length).trim().split("\n").sort()).toEqual(
    lines.sort(),
  );
  await window.waitForText("went-on-0");
  // In the background it leaves the terminal alone, or it would be stopped.
  await window.enter("notes & wait $!; echo ended-$?");
  await page.getByRole("button", { name: /Food/ }).waitFor();
  expect(await window.cardNames()).toEqual(["Notes"]);

  await window.commandLine("open foo");
  await window.untilEditing("rice");
  await window.commandLine("del");
  await eventually(window.names).toEqual(["Standup.md"]);
  await page.getByRole("button", { name: "Undo" }).click();
  await eventually(() => onDisk("groceries.md")).toBe("Food\nrice\n");
  await window.untilEditing("rice");
  await window.commandLine("back");
  await page.locator(".cm-content").waitFor({ state: "detached" });
  await window.commandLine("new Don't forget");
  await window.untilEditing("Don't forget");
  await window.commandLine("back");
  await page.locator(".xterm-helper-textarea:focus").waitFor({ state: "attached" });
  await window.waitForText("ended-0");
});

test("the page searches, and loses nothing to outside changes, a failed save or a closing tab", async () => {
  const files = { "a.md": "Deploy\r\nship on Monday\r\nthen rest\r\n", "b.md": "Recipes\nsoup\n" };
  const window = await windowWithNotes(files, { width: 1440, height: 900 });
  const { page, ember, onDisk, path } = window;
  await page.keyboard.press("Control+Shift+I");
  await page.getByRole("searchbox").fill("MONDAY");
  await page.keyboard.press("Enter");
  await window.untilEditing("ship on Monday");
  expect(await page.locator(".note-row mark").allTextContents()).toEqual(["Monday"]);
  expect(await accessibilityFaults(page)).toEqual([]);

  writeFileSync(path("a.md"), "Deploy\r\nship on Tuesday\r\nthen rest\r\n");
  await eventually(window.shown).toContain("Tuesday");
  renameSync(path("a.md"), path("moved.md"));
  await page.locator(".note-file", { hasText: "moved.md" }).waitFor();
  await page.keyboard.type("one");
  await eventually(() => onDisk("moved.md")).toBe("Deploy\r\nship on Tuesday\r\nthen rest\r\none");

  rmSync(path("moved.md"));
  await page.getByText("This note's file is gone.").waitFor();
  mkdirSync(path("moved.md"));
  await page.keyboard.type(" two");
  await page.getByRole("alert").getByText("is not a file").waitFor();

  // The words outlive the page, and are saved once they can be.
  await page.reload();
  await page.getByText("“Deploy” is not saved yet").waitFor();
  rmSync(path("moved.md"), { recursive: true });
  await eventually(() => onDisk("moved.md")).toBe("Deploy\nship on Tuesday\nthen rest\none two");

  await ember.text("notes", "open", "recipes");
  await window.untilEditing("soup");
  await page.keyboard.type("last words");
  await page.close({ runBeforeUnload: true });
  await eventually(() => onDisk("b.md")).toBe("Recipes\nsoup\nlast words");
  await eventually(window.names).toEqual(["b.md", "moved.md"]);
});
