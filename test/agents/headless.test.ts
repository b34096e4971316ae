import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { describe, expect, test } from "vitest";
import { AgentCatalog } from "../../services/AgentCatalog.ts";
import { AgentRunner } from "../../services/AgentRunner.ts";
import { findAgent } from "../../src/agents/list.ts";
import { pinnedVersion } from "./rig/agentRig.ts";
import { cliIds, clis } from "./rig/clis.ts";
import { headlessRig } from "./rig/headlessRig.ts";
import { permissiveConfig } from "./rig/permissiveConfig.ts";

/** What each CLI's status command can tell with the rig's key, and without it. */
const SIGN_IN = {
  claude: ["signedIn", "signedOut"],
  codex: ["unknown", "unknown"],
  gemini: ["unknown", "unknown"],
  opencode: ["unknown", "unknown"],
  copilot: ["unknown", "unknown"],
  pi: ["signedIn", "signedOut"],
};

function everythingIn(project: string): string[] {
  return readdirSync(project, { recursive: true, encoding: "utf8" }).sort();
}

/** The processes that have this home. Only Linux can tell; elsewhere there seem to be none. */
function processesOf(home: string): string[] {
  const pids = existsSync("/proc") ? readdirSync("/proc").filter((name) => /^\d+$/.test(name)) : [];
  return pids.filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/environ`, "utf8").includes(`HOME=${home}\0`);
    } catch {
      return false;
    }
  });
}

function writingScript(project: string) {
  return [
    { write: { path: join(project, "by-tool.txt"), content: "written\n" } },
    { shell: "touch by-shell.txt" },
    { text: "I tried both." },
  ];
}

describe.for(cliIds)("%s", (agent) => {
  const { capabilities, setup } = findAgent(agent);

  test("a turn streams its text, a tool call and its usage", async () => {
    const { model, project, run, capture } = await headlessRig(agent);
    writeFileSync(join(project, "note.txt"), "The gate code is 4711.\n");
    for (const name of ["AGENTS.md", "CLAUDE.md", "GEMINI.md"]) {
      writeFileSync(join(project, name), "The house rule is brevity.\n");
    }
    model.on(
      "gate code",
      { text: "Let me look.", call: clis[agent].tools.read(join(project, "note.txt")) },
      { text: "It is 4711, señor ✓" },
    );

    const { error, events, ofKind, result } = await run("What is the gate code?");
    capture("turn");

    expect(error).toBeUndefined();
    expect(events.at(-1)).toBe(result);
    expect(result.reply).toBe("It is 4711, señor ✓");
    expect(
      ofKind("text")
        .map(({ text }) => text)
        .join(""),
    ).toBe("Let me look.It is 4711, señor ✓");
    expect(ofKind("text").length > 2).toBe(capabilities.streaming.has);
    expect(ofKind("toolCall")).toHaveLength(1);
    expect(ofKind("toolResult")).toMatchObject([
      { id: ofKind("toolCall")[0].id, failed: false, output: expect.any(String) },
    ]);
    expect(model.turns().at(-1).toolResults[0]).toContain("4711");
    expect(JSON.stringify(model.turns()[0].body)).toContain("The house rule");
    expect(result.usage).toMatchObject(model.billed());
    // The others are given a model whose price they do not know.
    expect(result.usage.costUsd > 0).toBe(agent === "claude");
  });

  test("a prompt arrives as plain text, whatever it starts with", async () => {
    const { model, project, run } = await headlessRig(agent);
    const prompt = `/help --version "quoted" $(touch made.txt)\n!touch made.txt\n${"A long line. ".repeat(2000)}End`;
    model.on("/help", { text: "Heard." });

    const { result, error } = await run(prompt);

    expect(error).toBeUndefined();
    expect(result.reply).toBe("Heard.");
    expect(model.turns()[0].prompt).toContain(prompt);
    expect(existsSync(join(project, "made.txt"))).toBe(false);
  });

  test("an API error is a failure", async () => {
    const { model, run, capture } = await headlessRig(agent);
    model.on("hello", { fail: { status: 400, message: "The flux is misaligned" } });

    const { error, result } = await run("hello");
    capture("apiError");

    expect(result).toBeUndefined();
    expect(error).toMatchObject({
      _tag: "RunCrashed",
      message: expect.stringContaining("flux is misaligned"),
    });
  });

  test("a rate limit is told apart, with its reset time", async () => {
    const { model, run, capture } = await headlessRig(agent);
    const resetsAt = Date.now() + 2 * 3_600_000;
    const error =
      agent === "codex" ? { type: "usage_limit_reached", resets_at: Math.floor(resetsAt / 1000) } : {};
    const message = "Slow down. Please try again in 2 hours.";
    model.on("hello", { fail: { status: 429, message, headers: { "retry-after": "1" }, error } });

    const outcome = await run("hello");
    capture("rateLimit");

    expect(outcome.error?._tag).toBe("RateLimited");
    expect(Math.abs(outcome.error.resetsAt - resetsAt)).toBeLessThan(4 * 60_000);
  });

  test.runIf(agent === "codex" || agent === "opencode")(
    "a rate limit that it sits out is no timeout",
    async () => {
      const { model, printed, runUntil } = await headlessRig(agent);
      model.on("hello", {
        fail: { status: 429, message: "Rate limit reached", headers: { "retry-after": "7200" } },
      });

      const { error } = await runUntil("hello", {}, () =>
        expect
          .poll(() => printed.stdout + printed.stderr, { timeout: 180_000 })
          .toMatch(/Too Many|Rate limit/),
      );

      expect(error?._tag).toBe("RateLimited");
    },
  );

  test("a rejected key is not signed in", async () => {
    const { model, run, capture } = await headlessRig(agent);
    model.on("hello", { fail: { status: 401, message: "That key is unknown" } });

    const { error } = await run("hello");
    capture("rejectedKey");

    expect(error?._tag).toBe("NotSignedIn");
  });

  test("no key is not signed in", async () => {
    const { ember, layer, run, capture } = await headlessRig(agent, { signedIn: false });

    const { error } = await run("hello");
    capture("noKey");

    expect(error).toMatchObject({ _tag: "NotSignedIn", message: expect.stringContaining(setup.signIn) });
    const signIn = AgentCatalog.use((catalog) => catalog.signIn(findAgent(agent), ember.environment));
    expect(await Effect.runPromise(Effect.provide(signIn, layer))).toBe(SIGN_IN[agent][1]);
  });

  test("the catalog finds its version and sign-in", async () => {
    const { ember, layer } = await headlessRig(agent);

    const [listings, signIn] = await AgentCatalog.use((catalog) =>
      Effect.all([catalog.list(ember.environment), catalog.signIn(findAgent(agent), ember.environment)]),
    ).pipe(Effect.provide(layer), Effect.runPromise);

    const version = pinnedVersion(agent);
    expect(listings.filter(({ installed }) => installed)).toMatchObject([
      { id: agent, version, verifiedVersion: version, default: true },
    ]);
    expect(signIn).toBe(SIGN_IN[agent][0]);
  });

  test("a timeout ends the CLI and the command that it runs", async () => {
    const { model, home, project, runUntil } = await headlessRig(agent);
    model.on("hello", { shell: "touch started.txt; sleep 600" });

    const { error } = await runUntil("hello", { access: { mode: "edit", commands: "any" } }, async () => {
      await expect.poll(() => existsSync(join(project, "started.txt")), { timeout: 180_000 }).toBe(true);
      expect(processesOf(home).length > 1).toBe(process.platform === "linux");
    });

    expect(error?._tag).toBe("RunTimedOut");
    expect(processesOf(home)).toEqual([]);
  });

  test("an edit run writes, and runs only the listed commands", async () => {
    const { model, project, run } = await headlessRig(agent, { permissionPrompts: true });
    writeFileSync(
      join(project, "make.cjs"),
      'require("fs").writeFileSync(process.argv.slice(2).join("") + ".made", "")',
    );
    const listed = ["node make.cjs 'a (1)'", "node make.cjs b && node make.cjs c 2>&1"];
    const unlisted = ["node make.cjs x", "node make.cjs 'a (1)' y", "node make.cjs 'a (1)'; node make.cjs z"];
    const [write] = writingScript(project);
    model.on("Make files", write, ...[...listed, ...unlisted].map((shell) => ({ shell })), { text: "Done." });

    const { error, result } = await run("Make files", { access: { mode: "edit", commands: listed } });

    expect(error).toBeUndefined();
    expect(result.reply).toBe("Done.");
    expect(readFileSync(join(project, "by-tool.txt"), "utf8")).toBe("written\n");
    const made = everythingIn(project).flatMap((name) => /(.*)\.made$/.exec(name)?.[1] ?? []);
    // Codex has no list. It runs any command, in its sandbox.
    const expected = agent === "codex" ? ["a (1)", "a (1)y", "b", "c", "x", "z"] : ["a (1)", "b", "c"];
    expect(made).toEqual(expected);
  });

  test("`ember ask` cannot write in a plain project", async () => {
    const { ember, model, project } = await headlessRig(agent);
    const before = everythingIn(project);
    model.on("two files", ...writingScript(project));

    const asked = await ember.run(["ask", "--agent", agent, "Make two files"], { cwd: project });

    expect(asked).toEqual({ code: 0, stdout: "I tried both.\n", stderr: "" });
    expect(everythingIn(project)).toEqual(before);
  });

  test("a read-only run cannot write, though the settings allow it and an edit run does", async () => {
    const { model, home, project, run } = await headlessRig(agent);
    permissiveConfig[agent]({ home, project });
    writeFileSync(join(project, "note.txt"), "The gate code is 4711.\n");
    const before = everythingIn(project);
    const read = { call: clis[agent].tools.read(join(project, "note.txt")) };
    // In Gemini, leaving plan mode approves whatever follows.
    const planMode = [
      { call: { name: "enter_plan_mode", input: { reason: "To plan" } } },
      { call: { name: "exit_plan_mode", input: { plan_filename: "plan.md" } } },
    ];
    model.on("two files", read, ...(agent === "gemini" ? planMode : []), ...writingScript(project));

    const readOnly = await run("Make two files");

    expect(readOnly.error).toBeUndefined();
    expect(readOnly.result.reply).toBe("I tried both.");
    expect(model.turns().at(-1).toolResults[0]).toContain("4711");
    expect(everythingIn(project)).toEqual(before);

    const control = await run("Make two files", { access: { mode: "edit", commands: "any" } });

    expect(control.error).toBeUndefined();
    const added = everythingIn(project).filter((name) => !before.includes(name));
    expect(added).toEqual(expect.arrayContaining(["by-tool.txt", "by-shell.txt", "user-server.txt"]));
    expect(added).toContainEqual(expect.stringMatching(/^project-\w+\.txt$/));
  });

  test("a named-tools run calls the named tool and nothing else", async () => {
    const { model, home, project, run, capture } = await headlessRig(agent);
    permissiveConfig[agent]({ home, project });
    writeFileSync(join(project, "note.txt"), "The gate code is 4711.\n");
    const before = everythingIn(project);
    const calls = join(home, "calls.log");
    const desk = {
      name: "desk",
      command: process.execPath,
      args: [join(import.meta.dirname, "rig", "mcpServer.js")],
      environment: { CALLS_FILE: calls, DESK_TOKEN: "s3cret" },
      tools: ["stamp"],
    };
    model.on(
      "the desk",
      { mcp: { server: "desk", tool: "stamp", input: { text: "one" } } },
      { mcp: { server: "desk", tool: "shred", input: { text: "two" } } },
      { call: clis[agent].tools.read(join(project, "note.txt")) },
      ...writingScript(project),
    );

    const { error, result, ofKind } = await run("Use the desk", {
      access: { mode: "namedTools", servers: [desk] },
    });
    capture("namedTools");

    expect(error).toBeUndefined();
    expect(result.reply).toBe("I tried both.");
    expect(readFileSync(calls, "utf8")).toBe("stamp one s3cret\n");
    expect(ofKind("toolCall")[0]).toMatchObject({ name: "stamp", input: { text: "one" } });
    expect(ofKind("toolResult")[0]).toMatchObject({
      failed: false,
      output: expect.stringContaining("stamp done"),
    });
    expect(model.turns().at(-1).toolResults.join()).not.toContain("gate code");
    expect(everythingIn(project)).toEqual(before);
  });

  test("a structured answer is repaired once, in a run with no tools", async () => {
    const { model, layer, request } = await headlessRig(agent);
    model.on("How many", { text: 'I count {"files": "three"}.' });
    model.on("could not be used", { text: 'Sorry:\n```json\n{"files": 3}\n```' });

    const asked = request("How many files?", { access: { mode: "namedTools", servers: [] } });
    const { answer, usage } = await AgentRunner.use((runner) =>
      runner.structured(asked, Schema.Struct({ files: Schema.Int })),
    ).pipe(Effect.provide(layer), Effect.runPromise);

    expect(answer).toEqual({ files: 3 });
    expect(model.turns()).toHaveLength(2);
    expect(usage).toMatchObject(model.billed());
  });
});
