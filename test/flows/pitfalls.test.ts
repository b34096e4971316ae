// The rows of `test/pitfalls.ts` that no feature's own tests cover.
import { existsSync, mkdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Result from "effect/Result";
import * as TestClock from "effect/testing/TestClock";
import { describe, expect, test } from "vitest";
import { Git } from "../../services/Git.ts";
import { Processes } from "../../services/Processes.ts";
import { decodeConfig } from "../../src/domain/loop/decode.ts";
import { startHarness } from "../harness.ts";
import { attachedHost, watchSession } from "../support/attachedHost.ts";
import { openFakeWindow } from "../support/fakeWindow.ts";
import { writeFiles } from "../support/folderWith.ts";
import { isRunning } from "../support/isRunning.ts";
import { liveProcesses } from "../support/liveProcesses.ts";
import { soon } from "../support/promptAgent.ts";
import { git, makeRepository } from "../support/repository.ts";
import { hostWithRepository } from "../support/workspaces.ts";

const CODEX_TRANSCRIPT = join(import.meta.dirname, "..", "fixtures", "transcripts", "codex.jsonl");

describe.skipIf(process.platform === "win32")("on real shells and git", () => {
  test("a login shell that never finishes holds up nothing, and is asked again", async () => {
    const home = liveProcesses({ ".profile": "touch ~/began; sleep 600" }, { KEPT: "yes" });
    const began = Effect.promise(() => soon(() => existsSync(join(home.userHome, "began"))).toBe(true));

    await Effect.gen(function* () {
      const processes = yield* Processes;
      const asked = yield* Effect.forkChild(processes.environment());
      yield* began;
      yield* TestClock.adjust("5 seconds");
      expect((yield* Fiber.join(asked)).KEPT).toBe("yes");

      writeFiles(home.userHome, { ".profile": "export MENDED=yes" });
      expect((yield* processes.environment()).MENDED).toBe("yes");
    }).pipe(Effect.provide([home.layer, TestClock.layer()]), Effect.runPromise);
  });

  test("an agent behind a function and a prompt hook like direnv's is followed and billed in its own config folder", async () => {
    const transcript = readFileSync(CODEX_TRANSCRIPT, "utf8");
    const thread = JSON.parse(transcript.split("\n", 1)[0]).payload.id;
    const codex = `#!/usr/bin/env node
      const { mkdirSync, readFileSync, writeFileSync } = require("node:fs");
      const folder = process.env.CODEX_HOME + "/sessions/2030/01/01";
      const now = '"timestamp":"' + new Date().toISOString() + '"';
      const records = readFileSync(${JSON.stringify(CODEX_TRANSCRIPT)}, "utf8").replace(/"timestamp":"[^"]+"/g, now);
      mkdirSync(folder, { recursive: true });
      writeFileSync(folder + "/rollout-x-${thread}.jsonl", records);
      const [program, ...words] = JSON.parse(process.argv.find((word) => word.startsWith("notify=")).slice(7));
      const notice = JSON.stringify({ type: "agent-turn-complete", "thread-id": "${thread}" });
      require("node:child_process").execFileSync(program, [...words, notice]);
      console.log("model " + process.argv.at(-1));
      process.stdin.resume();`;
    const rc = `PS1='$ '
      enter() { [ "$PWD" = ~/shop ] && export PATH=~/shop/tools:$PATH CODEX_HOME=~/shop/codex; }
      PROMPT_COMMAND=enter
      codex() { command codex --model mine "$@"; }`;
    const files = { "shop/tools/codex": codex, "bin/codex": "#!/bin/sh\nexit 1\n", ".bashrc": rc };
    const host = await attachedHost({ files });
    const session = await watchSession(host, (await host.run("new")).id);

    await session.shows("$");
    session.pane.type("cd shop\rcodex\r");
    await session.shows("model mine");
    await session.reports("turnFinished");
    await soon(async () => (await host.run("usage")).outputTokens).toBeGreaterThan(0);
  });

  test("after a restart, shells start one at a time and agents not at all", async () => {
    const first = await startHarness({ files: { "bin/claude": "#!/bin/sh\n" } });
    for (let count = 0; count < 4; count++) {
      await first.session();
      await first.session({ agent: "claude" });
    }

    const host = await first.restart();
    const sessions = (await host.cards()).map(({ id }) => id);
    const started = () =>
      host.programs.filter(({ launch }) => sessions.includes(launch.environment.EMBER_SESSION));
    for (let count = 1; count <= 4; count++) {
      await soon(() => started().length).toBeGreaterThanOrEqual(count);
      await host.run("list");
      expect(started()).toHaveLength(count);
      await soon(async () => started().length > count || count === 4 || host.advance("10 millis")).toBe(true);
    }
    await host.advance("1 minute");
    expect(started().map(({ launch }) => launch.file.endsWith("bash"))).toEqual([true, true, true, true]);
  });

  test("agents that briefs wake together start three at a time, and one that is opened goes ahead", async () => {
    const first = await startHarness({ files: { "bin/claude": "#!/bin/sh\n" } });
    const sessions = [];
    for (let count = 0; count < 8; count++) {
      sessions.push((await first.session({ agent: "claude" })).id);
    }

    const host = await first.restart();
    const started = () => host.programs.map(({ launch }) => launch.environment.EMBER_SESSION);
    for (const session of sessions) {
      await host.run("send", { session, brief: "Go on" });
    }
    await soon(() => started().length).toBeGreaterThanOrEqual(3);
    await (await openFakeWindow(host)).show(sessions[7]);
    await soon(started).toContain(sessions[7]);
    const startedAgents = () => started().filter((id) => sessions.includes(id));
    expect(startedAgents()).toHaveLength(4);

    await soon(() => host.advance("1 second").then(startedAgents)).toHaveLength(8);
  });

  test("closing a chat ends its CLI, and the servers that it started", async () => {
    const claude = `#!/bin/sh
      case "$*" in *stream-json*) sleep 600 & echo "$$ $!" > ~/starting; mv ~/starting ~/pids; wait;; esac`;
    const host = await startHarness({ realClock: true, files: { "bin/claude": claude } });
    const { id: session } = await host.run("chat new", { agent: "claude" });
    await host.run("chat send", { session, text: "Go" });
    const file = join(host.home.userHome, "pids");
    await soon(() => existsSync(file)).toBe(true);
    const pids = readFileSync(file, "utf8").split(" ").map(Number);
    expect(pids.map(isRunning)).toEqual([true, true]);

    await host.run("close", { session });
    await soon(() => pids.map(isRunning)).toEqual([false, false]);
  });

  test("a snapshot reads no file that the index shows to be unchanged", async () => {
    const host = await startHarness();
    const root = join(host.home.userHome, "shop");
    mkdirSync(root);
    makeRepository(root);
    git(root, "config", "core.trustctime", "false");
    const writeLongAgo = (text: string) => {
      writeFiles(root, { "README.md": text });
      utimesSync(join(root, "README.md"), 1000, 1000);
    };
    writeLongAgo("hello\n");
    git(root, "update-index", "--refresh");
    // Only a reader of the whole file could tell.
    writeLongAgo("jello\n");

    const { commit } = await host.use(
      Git.use(({ snapshot }) => snapshot({ root, main: root }, { message: "Test" })),
    );
    expect(git(root, "show", `${commit}:README.md`)).toBe("hello");
  });

  test("a new workspace says which files it was given", async () => {
    const { run, repository } = await hostWithRepository({ ".gitignore": ".env\n" });
    writeFiles(repository, { ".env": "A=1" });
    expect((await run("new", { name: "a" })).notices).toContain("Copied .env.");
  });
});

test.for(["maxAfkSlices", "maxHours", "maxSpendUsd"])("no setting takes the loop's cap on %s away", (cap) => {
  const usual = Result.getOrThrow(decodeConfig("{}")).config.loop[cap];
  expect(usual).toBeGreaterThan(0);
  for (const value of ["0", "-1", "null", "false", "1e999", '"off"']) {
    const decoded = decodeConfig(`{"loop": {"${cap}": ${value}}}`);
    expect(Result.isFailure(decoded) ? usual : decoded.success.config.loop[cap], value).toBe(usual);
  }
});
