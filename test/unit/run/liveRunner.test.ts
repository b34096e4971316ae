/** What only the live runner does. The rest is in the contract suite. */
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { AgentRunner } from "../../../services/AgentRunner.ts";
import { folderWith } from "../../support/folderWith.ts";
import { liveRunner } from "../../support/liveRunner.ts";
import { claudeLines, type StandInTurn, standInAgent } from "../../support/standInAgent.ts";

const replies = { print: [claudeLines.result("Done")] };

async function run(turn: StandInTurn, { files = {}, program = "claude", ...change } = {}) {
  const home = folderWith({ "bin/.keep": "", "project/sub/.keep": "", ...files });
  const environment = { HOME: home, PATH: join(home, "bin") };
  const { starts, living } = standInAgent(environment.PATH, program, [turn]);
  const cwd = join(home, "project", "sub");
  const request = {
    agent: program,
    prompt: "Hello",
    cwd,
    access: { mode: "readOnly" },
    environment,
    ...change,
  };

  const outcome = await AgentRunner.use((runner) => runner.run(request)).pipe(
    Effect.catch(Effect.succeed),
    Effect.provide(liveRunner(environment)),
    Effect.runPromise,
  );
  return { outcome, home, cwd, start: starts()[0], living };
}

test.for([
  ["silence and exit 0", {}, "BadOutput", "ended without a reply"],
  ["prose and exit 0", { print: ["Welcome!\n"] }, "BadOutput", "Welcome!"],
  [
    "a login notice and exit 0",
    { stderr: "\x1b[31mNot logged in\x1b[0m\n" },
    "NotSignedIn",
    '"Not logged in"',
  ],
  [
    "a stack trace",
    { stderr: "Error: boom\n    at f (a.js:1:2)\n", exitCode: 3 },
    "RunCrashed",
    'code 3: "Error: boom"',
  ],
  ["a reply and exit 1", { ...replies, exitCode: 1 }, "RunCrashed", "code 1"],
  ["a signal", { stderr: "429, retrying\n", code: "process.kill(process.pid, 9)" }, "RunCrashed", "signal"],
  [
    "endless output",
    { code: 'for (;;) await new Promise((next) => process.stdout.write("x".repeat(1e6), next))' },
    "BadOutput",
    "over 64 MB",
  ],
])("%s is a failure", async ([_name, turn, tag, words]) => {
  const { outcome, living } = await run(turn);
  expect(outcome).toMatchObject({ _tag: tag, message: expect.stringContaining(words) });
  expect(living()).toEqual([]);
});

test("a job that holds the pipes open neither stalls the run nor outlives it", async () => {
  const { outcome, living } = await run({ ...replies, leaveJob: true });
  expect(outcome.reply).toBe("Done");
  expect(living()).toEqual([]);
});

test("a missing CLI gives its install command, and a missing folder its path", async () => {
  expect((await run(replies, { agent: "codex" })).outcome).toMatchObject({
    _tag: "NotInstalled",
    message: expect.stringContaining("npm install -g @openai/codex"),
  });
  expect((await run(replies, { cwd: "/no/such/folder" })).outcome).toMatchObject({
    _tag: "RunRefused",
    message: expect.stringContaining("/no/such/folder"),
  });
});

test("a server's token is in an owner-only file that goes with the run, and in no argument", async () => {
  const server = {
    name: "desk",
    command: "desk",
    args: [],
    environment: { TOKEN: "s3cret" },
    tools: ["stamp"],
  };
  const code = `const file = process.argv.find((word) => word.startsWith("--mcp-config=")).split("=")[1];
    say(JSON.stringify({ file, mode: fs.statSync(file).mode & 0o777, text: fs.readFileSync(file, "utf8") }))`;
  const { outcome, start } = await run({ code }, { access: { mode: "namedTools", servers: [server] } });
  const seen = JSON.parse(outcome.reply);

  expect(seen).toMatchObject({ mode: 0o600, text: expect.stringContaining("s3cret") });
  expect(start.args.join(" ")).not.toContain("s3cret");
  expect(existsSync(dirname(seen.file))).toBe(false);
});

test("a home of the run's own links the user's sign-in, and leaves their files as they were", async () => {
  const settings = '\ufeff// Mine\r\n{"model": {"name": "chosen"}, "hooks": {"AfterAgent": []}}';
  const files = {
    ".gemini/settings.json": settings,
    ".gemini/sign-in.json": "{}",
    ".gemini/policies/a.toml": "",
  };
  const code = `const folder = process.env.GEMINI_CLI_HOME + "/.gemini/";
    const seen = [fs.readdirSync(folder), fs.readlinkSync(folder + "sign-in.json"), require(folder + "settings.json")];
    print({ type: "message", role: "assistant", content: JSON.stringify(seen) });
    print({ type: "result", status: "success" })`;
  const { outcome, home } = await run({ code }, { program: "gemini", files });
  const [entries, link, copy] = JSON.parse(outcome.reply);

  expect(entries).toEqual(["settings.json", "sign-in.json"]);
  expect([copy.model, copy.hooks]).toEqual([{ name: "chosen" }, {}]);
  expect(statSync(link).ino).toBe(statSync(join(home, ".gemini", "sign-in.json")).ino);
  expect(readFileSync(join(home, ".gemini", "settings.json"), "utf8")).toBe(settings);
});

test("settings that cannot be read refuse the run, with their line", async () => {
  const { outcome, start } = await run(
    {},
    { program: "gemini", files: { ".gemini/settings.json": "{\n,oops" } },
  );
  expect(outcome).toMatchObject({ _tag: "RunRefused", message: expect.stringContaining("line 2") });
  expect(start).toBeUndefined();
});

test("a CLI that would run a project's programs is started outside it, unless it may edit", async () => {
  const files = { "project/.opencode/plugins/a.js": "" };
  const apart = await run({}, { program: "opencode", files });
  expect(apart.start.cwd).not.toContain(apart.home);
  expect(apart.start.prompt).toContain(apart.cwd);

  const editing = await run({}, { program: "opencode", files, access: { mode: "edit", commands: [] } });
  expect(editing.start).toMatchObject({ cwd: editing.cwd, prompt: "Hello" });

  const onlyTheUsers = await run({}, { program: "opencode", files: { ".opencode/bin/.keep": "" } });
  expect(onlyTheUsers.start).toMatchObject({ cwd: onlyTheUsers.cwd, prompt: "Hello" });
});
