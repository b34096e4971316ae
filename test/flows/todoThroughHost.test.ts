import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { emberForTest } from "../support/emberForTest.ts";

const STEPS = [
  ["add", "Buy", "milk"],
  ["add", "- buy MILK", "--json"],
  ["add", " "],
  ["done", "milk"],
  ["done", "bread"],
  ["list", "--all", "--json"],
  ["reopen", "milk"],
  ["list"],
];

test("a todo verb answers the same whether a running host does it or the command's own process", async () => {
  const ember = emberForTest();
  const hostsFolder = join(ember.root, "the host's");
  const otherFolder = join(ember.root, "another");
  await ember.run(["host", "start"], { env: { EMBER_NOTES_DIR: hostsFolder } });

  async function play(folder: string) {
    const answers = [];
    for (const words of STEPS) {
      answers.push(await ember.run(["todo", ...words], { env: { EMBER_NOTES_DIR: folder } }));
    }
    return { answers, file: readFileSync(join(folder, "Todo.md"), "utf8") };
  }

  async function worksByItself(folder: string) {
    const env = { EMBER_NOTES_DIR: folder, NODE_DEBUG: "esm" };
    return (await ember.run(["todo", "list"], { env })).stderr.includes("cli-runNotes");
  }

  const [throughHost, byItself] = await Promise.all([play(hostsFolder), play(otherFolder)]);

  expect([await worksByItself(hostsFolder), await worksByItself(otherFolder)]).toEqual([false, true]);
  expect(throughHost).toEqual(byItself);
  expect(byItself.answers.map(({ code }) => code)).toEqual([0, 0, 2, 0, 1, 0, 0, 0]);
  expect(byItself.file).toContain("- [ ] Buy milk");
});
