import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { emberForTest } from "../support/emberForTest.ts";
import { isRunning } from "../support/isRunning.ts";
import { scratchEmber } from "../support/scratchEmber.ts";

describe.skipIf(process.platform === "win32")("with a real shell", () => {
  const ember = scratchEmber();
  afterAll(ember.dispose);

  it("starts in the caller's folder with the caller's environment, and reads what was typed", async () => {
    const folder = join(ember.userHome, "my shop");
    mkdirSync(folder);
    const id = (
      await ember.run(["new", "--name", "shop"], { cwd: folder, env: { FLAVOUR: "smoky" } })
    ).stdout.trim();
    await ember.text("type", "shop", 'echo "$FLAVOUR in $EMBER_SESSION"', "--enter");
    await ember.text("wait", id, "--text", `smoky in ${id}`, "--timeout", "30");

    expect(await ember.json("wait", id)).toMatchObject({ state: "idle" });
    expect(await ember.json("list")).toContainEqual(
      expect.objectContaining({ id, name: "shop", cwd: folder, agent: null, state: "idle" }),
    );
  });

  it("waits for a command that was typed a moment ago, and Ctrl+C ends one", async () => {
    const id = await ember.shell();
    await ember.text("type", id, "sleep 600", "--enter");
    expect(await ember.run(["wait", id, "--timeout", "0.5"])).toMatchObject({ code: 124, stdout: "" });

    await ember.text("key", id, "ctrl+c");
    expect(await ember.text("wait", id, "--state", "idle,exited", "--timeout", "30")).toBe("idle");
  });

  it("has `ember` inside, where the session is the default and no words list the commands", async () => {
    const id = await ember.shell();
    await ember.text("type", id, "ember rename inside && ember | head -1", "--enter");
    await ember.text("wait", id, "--text", "Usage: ember", "--timeout", "30");
    expect(await ember.text("read", "inside", "--lines", "3")).toContain("Usage: ember");
  });

  it("gives a command its words as they are, and tells how it exited", async () => {
    const script = 'printf "%s|" "$@"; exit 3';
    const { id } = await ember.json("new", "--", "sh", "-c", script, "sh", "$(x)", "a b", "--json");
    expect(await ember.json("wait", id, "--state", "exited")).toEqual({
      state: "exited",
      reason: "Exited with code 3",
    });
    expect(await ember.text("read", id)).toBe("$(x)|a b|--json|");
    expect((await ember.run(["type", id, "x"])).stderr).toContain("has exited");
    expect(await ember.run(["wait", id, "--state", "done"])).toMatchObject({ code: 1 });
  });

  it("runs a profile from the config", async () => {
    const profile = {
      command: "sh",
      args: ["-c", "echo $GREETING from $PWD"],
      cwd: "~",
      env: { GREETING: "hello" },
    };
    await ember.text("set", "profiles.greeter", JSON.stringify(profile));
    const { id } = await ember.json("new", "--profile", "Greeter");
    await ember.text("wait", id, "--state", "exited");
    expect(await ember.text("read", id)).toBe(`hello from ${ember.userHome}`);
  });

  it("ends a closed session's whole tree, and the waits on it", async () => {
    const id = await ember.shell();
    const line =
      "nohup sleep 600 >/dev/null 2>&1 & echo $! > pids; (trap '' HUP TERM; sleep 600 & echo $! >> pids); echo up$?";
    await ember.text("type", id, line, "--enter");
    await ember.text("wait", id, "--text", "up0", "--timeout", "30");
    const pids = readFileSync(join(ember.userHome, "pids"), "utf8").trim().split("\n").map(Number);
    expect(pids.map(isRunning)).toEqual([true, true]);

    const waiting = ember.run(["wait", id, "--text", "never"]);
    await ember.text("close", id);
    await expect.poll(() => pids.map(isRunning), { timeout: 10_000 }).toEqual([false, false]);
    expect((await waiting).code).toBe(1);
  });

  it.each([
    [["new", "nowhere"], 1, /nowhere does not exist/],
    [["new", "--", "no-such-program"], 1, /no-such-program/],
    [["new", "--agent", "codex"], 1, /codex/i],
    [["new", "--agent", "hal"], 2, /Use one of: claude/],
    [["new", "--profile", "none"], 1, /no profile "none"/],
    [["read", "nobody"], 1, /no session "nobody".*ember list/],
    [["read"], 1, /Name a session/],
    [["read", "1", "--lines", "many"], 2, /--lines takes a number/],
    [["read", "1", "--lines", "0"], 2, /Bad --lines/],
    [["list", "--all"], 2, /no flag --all/],
    [["type", "1", "two", "words"], 2, /Put quotes/],
    [["key", "1", "hyper+x"], 2, /no key "hyper\+x"/],
    [["wait", "1", "--state", "asleep"], 2, /one of idle, working/],
    [["new", "--name"], 2, /--name needs a value/],
    [["host", "dance"], 2, /takes one of start, stop/],
    [["frobnicate"], 2, /no command "frobnicate"/],
  ])("answers %j with one clear line", async (words, code, message) => {
    const result = await ember.run(words);
    expect(result).toMatchObject({ code, stdout: "", stderr: expect.stringMatching(message) });
    expect(result.stderr.trimEnd()).not.toContain("\n");
  });
});

describe("the host", () => {
  it("is started once by clients that race, and `status` and `stop` start none", async () => {
    const ember = emberForTest();
    const stopped = { running: false, pid: null, url: null };
    expect([await ember.json("host", "status"), await ember.json("host", "stop")]).toEqual([
      stopped,
      stopped,
    ]);

    const starts = await Promise.all([1, 2, 3, 4].map(() => ember.json("host", "start")));
    expect(new Set(starts.map(({ pid }) => pid)).size).toBe(1);
    expect(existsSync(join(ember.emberHome, "config.json"))).toBe(true);

    expect(await ember.json("host", "stop")).toEqual(stopped);
    expect(isRunning(starts[0].pid)).toBe(false);
    expect(existsSync(join(ember.emberHome, "state.db-wal"))).toBe(false);
  });

  it.skipIf(process.platform === "win32")("comes back with its cards after being killed", async () => {
    const ember = emberForTest();
    const id = await ember.shell("--name", "api");
    const { pid } = await ember.json("host", "status");
    process.kill(pid, "SIGKILL");
    await expect.poll(() => isRunning(pid)).toBe(false);
    expect(await ember.json("list")).toMatchObject([{ id, name: "api" }]);
  });

  it.skipIf(process.platform === "win32")(
    "can be restarted from inside one of its own sessions",
    async () => {
      const ember = emberForTest();
      const id = await ember.shell();
      const before = await ember.json("host", "status");
      await ember.text("type", id, "ember host restart", "--enter");

      await expect.poll(() => isRunning(before.pid), { timeout: 30_000 }).toBe(false);
      await expect
        .poll(() => ember.json("host", "status"), { timeout: 30_000 })
        .toMatchObject({ running: true, url: before.url });
    },
  );

  it("works in a home whose path is too long for a socket", async () => {
    const ember = emberForTest();
    const env = { EMBER_HOME: join(ember.root, "long".repeat(30)) };
    onTestFinished(async () => void (await ember.run(["host", "stop"], { env })));
    expect(await ember.run(["list", "--json"], { env })).toMatchObject({ code: 0, stdout: "[]\n" });
  });

  it("says why it cannot start, and overwrites nothing", async () => {
    const ember = emberForTest();
    const database = join(ember.emberHome, "state.db");
    mkdirSync(ember.emberHome);
    writeFileSync(join(mkdirSync(database, { recursive: true }), "mine.txt"), "This is not a database.");

    expect(await ember.run(["list"])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/state\.db.*move it aside/),
    });
    expect(readFileSync(join(database, "mine.txt"), "utf8")).toContain("This is not a database");
  });
});
