import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { docStage, NOT_RUN } from "../support/docStage.ts";
import { pages, shellExamples } from "../support/manual.ts";

/** A page's shell examples, in order, as one script. */
const scripts = pages
  .map((page) => {
    const lines = shellExamples(page).join("").replaceAll("\\\n", "").split("\n");
    const isRun = (line: string) => !NOT_RUN.keys().some((pattern) => pattern.test(line));
    return { path: page.path, script: lines.filter(isRun).join("\n") };
  })
  .filter(({ script }) => script.trim() !== "");

let stage: Awaited<ReturnType<typeof docStage>>;
beforeAll(async () => {
  stage = await docStage();
});
afterEach(() => stage.tidy());
afterAll(() => stage.dispose());

test.each(scripts)("the examples of $path run", async ({ path, script }) => {
  const { exitCode, report } = await stage.run(path, script);
  expect(exitCode, report).toBe(0);
});

test("an example that fails is noticed, wherever it stands", async () => {
  expect(scripts.length).toBeGreaterThan(25);
  const { exitCode } = await stage.run("docs/none.md", "ember read nobody | cat\nember list\n");
  expect(exitCode).toBe(1);
});
