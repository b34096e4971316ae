/** `ember ask`, `ember agents` and `ember doctor`, through the built CLI and a real host. */
import { spawn } from "node:child_process";
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { distribution } from "../../scripts/build/paths.ts";
import { writeFiles } from "../support/folderWith.ts";
import { scratchEmber } from "../support/scratchEmber.ts";
import { claudeLines, standInAgent } from "../support/standInAgent.ts";

const ember = scratchEmber();
afterAll(ember.dispose);
afterEach(() => {
  rmSync(ember.bin, { recursive: true });
  writeFiles(ember.bin, { ".keep": "" });
  writeFiles(ember.emberHome, { "config.json": "{}" });
});

function install(programs: Record<string, string>, folder = ember.bin) {
  const scripts = Object.entries(programs).map(([name, body]) => [name, `#!/bin/sh\n${body}\n`]);
  writeFiles(folder, Object.fromEntries(scripts));
}

async function byId(command: string, env = {}) {
  const { stdout } = await ember.run([command, "--json"], { env });
  return Object.fromEntries(JSON.parse(stdout).map((entry) => [entry.id, entry]));
}

describe("ember ask", () => {
  test("runs the default agent read-only, in the caller's folder and environment", async () => {
    const { starts } = standInAgent(ember.bin, "claude", [
      { print: [claudeLines.result("A\x1b]0;x\x07\nB")] },
    ]);

    const asked = await ember.run(["ask", "what", "is this?"], { cwd: ember.root, env: { MINE: "kept" } });

    expect(asked).toEqual({ code: 0, stdout: "A]0;x\nB\n", stderr: "" });
    expect(starts()).toMatchObject([
      { prompt: "what is this?", cwd: ember.root, environment: { MINE: "kept" } },
    ]);
    expect(starts()[0].args).toContain("--tools=Read,Glob,Grep");
    expect(await ember.json("ask", "--agent", "Claude", "x")).toEqual({
      reply: "A\x1b]0;x\x07\nB",
      agent: "claude",
    });
  });

  test("gives the run an agent's token, never its caller's", async () => {
    const code = `const call = (...words) => childProcess.spawnSync("ember", words, { encoding: "utf8" });
      say(JSON.stringify([call("url"), call("ask", "again"), call("agents")].map(({ status, stderr }) => ({ status, stderr }))))`;
    const { starts } = standInAgent(ember.bin, "claude", [{ code }, {}]);
    const session = await ember.shell();

    await ember.text(
      "type",
      session,
      "ember ask hello > reply.json; echo $EMBER_BRIDGE_TOKEN > token; echo over$?",
      "--enter",
    );
    await ember.text("wait", session, "--text", "over0", "--timeout", "60");

    const saved = (name: string) => readFileSync(join(ember.userHome, name), "utf8").trim();
    const refused = { status: 1, stderr: expect.stringContaining("for people") };
    expect(JSON.parse(saved("reply.json"))).toEqual([refused, refused, { status: 0, stderr: "" }]);
    const { environment } = starts()[0];
    expect(JSON.stringify(environment)).not.toContain(saved("token"));
    expect(environment.EMBER_SESSION).toBeUndefined();
  });

  test("Ctrl+C ends the run's tree", async () => {
    const { living } = standInAgent(ember.bin, "claude", [{ hang: true, leaveJob: true }]);
    const cli = spawn(process.execPath, [join(distribution, "cli.js"), "ask", "hello"], {
      env: ember.environment,
    });
    await expect.poll(living, { timeout: 30_000 }).toHaveLength(1);

    cli.kill("SIGINT");
    await expect.poll(living, { timeout: 30_000 }).toEqual([]);
  });

  test.for([
    [["--agent", "claude", "--timeout", "0.2", "hello"], 124, "had not finished after 0.2 s"],
    [["--agent", "codex", "hello"], 1, "npm install -g @openai/codex"],
    [["--agent", "cursor", "hello"], 1, "refused for a read-only run"],
    [["--agent", "hal", "hello"], 2, "Use one of: claude, codex"],
    [["--timeout", "0", "hello"], 2, "timeout"],
    [[" "], 2, "Say what to ask"],
  ])("%j exits %i with one line", async ([words, code, message]) => {
    standInAgent(ember.bin, "claude", [{ hang: true }]);
    const asked = await ember.run(["ask", ...words]);
    expect(asked).toEqual({ code, stdout: "", stderr: expect.stringContaining(message) });
    expect(asked.stderr.trimEnd()).not.toContain("\n");
  });

  test("says so when no agent is installed", async () => {
    expect((await ember.run(["ask", "hello"])).stderr).toContain("No agent CLI is installed");
  });
});

describe("ember agents", () => {
  test("finds a CLI as soon as it is installed, and follows the setting", async () => {
    expect((await byId("agents")).codex).toMatchObject({
      installed: false,
      version: null,
      install: "npm install -g @openai/codex",
      capabilities: { readOnly: { has: true }, cost: { has: false } },
    });

    install({ codex: "echo codex-cli 0.200.1", pi: "echo broken; exit 1" });
    expect(await byId("agents")).toMatchObject({
      codex: { installed: true, version: "0.200.1", default: true },
      pi: { installed: true, version: null, default: false },
      cursor: { verified: false },
    });

    await ember.text("set", "agent.default", "pi");
    expect(await byId("agents")).toMatchObject({ codex: { default: false }, pi: { default: true } });
    expect(await ember.text("agents")).toContain("Cursor Agent (unverified)");
  });

  test("takes no shim, link to a shim, namesake or project's file for a CLI", async () => {
    const shims = join(ember.emberHome, "shims");
    const later = join(ember.root, "later");
    install({ claude: "echo 1.1.1", codex: "echo 1.1.1" }, shims);
    symlinkSync(join(shims, "codex"), join(ember.bin, "codex"));
    install({ codex: "echo 2.2.2", agent: "echo 3.3.3" }, later);
    install({ gemini: "echo 4.4.4" }, join(ember.userHome, "tools"));

    const PATH = ["tools", shims, ember.environment.PATH, later].join(delimiter);
    const installed = Object.values(await byId("agents", { PATH })).filter((agent) => agent.installed);
    expect(installed).toMatchObject([{ id: "codex", version: "2.2.2", path: join(later, "codex") }]);
  });
});

describe("ember doctor", () => {
  test("finds nothing wrong with a machine that has no agent", async () => {
    expect(await byId("doctor")).toMatchObject({
      shell: { status: "ok" },
      pty: { status: "ok" },
      settings: { status: "ok" },
      claude: { status: "skipped", fix: expect.stringContaining("npm install") },
    });
    expect(await ember.text("doctor")).toContain("Nothing failed.");
  });

  test("says how to fix each failure", async () => {
    install({
      claude: `[ "$1" = --version ] && echo 2.0.9 || { echo '{"loggedIn": false}'; exit 1; }`,
      codex: "echo 99.0.0",
      pi: "exit 1",
      quitter: "exit 0",
    });
    writeFiles(ember.emberHome, { "config.json": '{\n  "font": oops\n}' });

    const checks = await byId("doctor", { SHELL: join(ember.bin, "quitter") });

    const found = (status: string, fix: string) => ({ status, fix: expect.stringContaining(fix) });
    expect(checks).toMatchObject({
      shell: found("failed", "start-up files"),
      settings: found("failed", "line 2"),
      "claude.version": found("warning", "Update it"),
      "claude.signIn": found("failed", "claude auth login"),
      "codex.version": { status: "ok" },
      "codex.signIn": { status: "ok" },
      "pi.version": found("failed", "Install it again"),
      "pi.signIn": found("skipped", "ember ask --agent pi"),
    });
  });

  test("notices a SHELL and a default agent that are not there", async () => {
    await ember.text("set", "agent.default", "gemini");
    expect(await byId("doctor", { SHELL: "/no/such/fish" })).toMatchObject({
      shell: { status: "warning", detail: expect.stringContaining("/no/such/fish") },
      defaultAgent: { status: "failed", detail: expect.stringContaining("not installed") },
    });
  });
});
