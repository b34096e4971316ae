import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { limits } from "../../src/domain/limits.ts";
import { scratchEmber } from "../support/scratchEmber.ts";

const ember = scratchEmber();
afterAll(() => ember.dispose());

/** Passes for Pi by its reports. Each line of input names a state to report, or asks for a flood. */
const REPORTER = `
  const report = (state) => process.stdout.write("\\x1b]7501;app=pi:state=" + state + "\\x07");
  process.stdin.setRawMode(true);
  require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
    if (line === "flood") {
      process.stdout.write("filler ✳ line\\n".repeat(400_000) + "end of the flood\\n");
    } else {
      report(line.split(" ")[0] + ":msg=" + btoa("Said " + line.split(" ")[0]));
    }
  });
  report("idle");
  console.log("reporting");
`;

async function reporter() {
  const { id } = await ember.json("new", "--name", "api", "--", "node", "-e", REPORTER);
  await ember.text("wait", id, "--text", "reporting", "--timeout", "30");

  async function report(line: string, state: string) {
    await ember.text("type", id, line, "--enter");
    await ember.text("wait", id, "--state", state, "--timeout", "30");
  }
  return { id, report };
}

const replayedStates = async (file: string) => (await ember.json("replay", file)).map(({ state }) => state);

test("explain gives the state, the signal that decided it and the recent changes", async () => {
  const { id, report } = await reporter();
  await report("working", "working");
  await report("blocked", "question");

  const explanation = await ember.json("explain", id);
  expect(explanation).toMatchObject({
    agent: "pi",
    state: "question",
    reason: "Said blocked",
    source: "program",
    evidence: "OSC 7501 state=blocked msg=Said blocked",
    prompt: "dialog",
  });
  expect(explanation.changes.slice(-2).map(({ state }) => state)).toEqual(["working", "question"]);
  expect(await ember.text("explain", id)).toContain("the program's own report");
});

test("record saves what has already happened, without keys, and replay tells the same story", async () => {
  const { id, report } = await reporter();
  await report("working", "working");
  await report("blocked hunter2", "question");
  await report("done", "done");

  const { file } = await ember.json("record", id);
  expect(await replayedStates(file)).toEqual(["idle", "working", "question", "done"]);
  expect(readFileSync(file, "utf8")).toContain("card: question (program) Said blocked");
  expect(readFileSync(file, "utf8")).not.toContain("hunter2");
  if (process.platform !== "win32") {
    expect(statSync(file).mode & 0o777).toBe(0o600);
  }
});

test("after a flood only the latest output is kept, and it starts from the state of that moment", async () => {
  const { id, report } = await reporter();
  await report("error", "error");
  await report("working", "working");
  await ember.text("type", id, "flood", "--enter");
  await ember.text("wait", id, "--text", "end of the flood", "--timeout", "60");
  await report("done", "done");

  const { file, bytes } = await ember.json("record", id, "--file", "flood.cast");
  expect(bytes).toBeLessThan(2 * limits.keptOutputBytes);
  expect(readFileSync(file, "utf8")).not.toContain("\ufffd");
  expect(await replayedStates(file)).toEqual(["working", "done"]);
});

test("a shell is recorded from its present screen on, until it closes", async () => {
  const id = await ember.shell();
  const file = join(ember.userHome, "shell.cast");
  const recording = ember.json("record", id, "--file", file, "--seconds", "3600");
  await expect.poll(() => statSync(file, { throwIfNoEntry: false }), { timeout: 30_000 }).toBeDefined();

  await ember.text("type", id, "echo $((6 * 7))x", "--enter");
  await ember.text("wait", id, "--text", "42x", "--timeout", "30");
  await ember.text("close", id);
  await recording;
  expect(readFileSync(file, "utf8")).toContain("42x");
  expect(await replayedStates(file)).toContain("idle");
});

test("record overwrites nothing, and names a missing folder", async () => {
  const id = await ember.shell();
  const file = join(ember.userHome, "taken.cast");
  writeFileSync(file, "mine");

  const taken = await ember.run(["record", id, "--file", file]);
  expect(taken).toMatchObject({ code: 1, stderr: expect.stringContaining("already exists") });
  expect(readFileSync(file, "utf8")).toBe("mine");

  const missing = await ember.run(["record", id, "--file", "nowhere/a.cast"]);
  expect(missing).toMatchObject({ code: 1, stderr: expect.stringContaining("does not exist") });
});

test("replay says what is wrong with its file or its agent", async () => {
  writeFileSync(join(ember.userHome, "other.cast"), '{"version":2,"width":80,"height":24}\n');
  writeFileSync(join(ember.userHome, "bad.cast"), '{"version":2,"width":80,"height":24}\nnonsense\n');

  for (const [words, code, message] of [
    [["absent.cast", "--agent", "pi"], 1, "There is no file"],
    [["bad.cast", "--agent", "pi"], 1, "line 2"],
    [["other.cast"], 2, "Add --agent"],
    [["other.cast", "--agent", "clippy"], 2, 'no agent "clippy"'],
  ]) {
    expect(await ember.run(["replay", ...words])).toMatchObject({
      code,
      stderr: expect.stringContaining(message),
    });
  }
});
