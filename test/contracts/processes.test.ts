import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { describe, expect, onTestFinished, test } from "vitest";
import which from "which";
import { Processes } from "../../services/Processes.ts";
import { writeFiles } from "../support/folderWith.ts";
import { eventually, liveProcesses, openTerminal } from "../support/liveProcesses.ts";
import { isInstalled } from "../support/systemPrograms.ts";

const isWindows = process.platform === "win32";
const isLinux = process.platform === "linux";

type Home = ReturnType<typeof liveProcesses>;

function use<Value>(
  home: Home,
  body: (processes: Processes["Service"]) => Generator<unknown, Value>,
): Promise<Value> {
  const effect = Processes.use((processes) => Effect.gen(() => body(processes) as never));
  return Effect.runPromise(effect.pipe(Effect.scoped, Effect.provide(home.layer)));
}

function launchOf({ userHome, environment }: Home, file: string, ...args: string[]) {
  return { file, args, cwd: userHome, environment };
}

function isRunning(pid: number): boolean {
  try {
    return !execFileSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).startsWith("Z");
  } catch {
    return false;
  }
}

test.skipIf(isWindows)(
  "a system program is asked in plain English, and a missing one says nothing",
  async () => {
    const answers = await use(liveProcesses({}, { LC_ALL: "el_GR.UTF-8" }), function* ({ askSystem }) {
      return [yield* askSystem("printenv", ["LC_ALL"]), yield* askSystem("no-such-program", [])];
    });
    expect(answers).toEqual(["C\n", ""]);
  },
);

describe.skipIf(isWindows)("a login shell's environment", () => {
  const SHELLS = [
    ["bash", ".bash_profile", 'echo Hello; export PATH="$HOME/tools:$PATH" MINE="a\nb"'],
    ["zsh", ".zshrc", 'echo Hello; export PATH="$HOME/tools:$PATH" MINE="a\nb"'],
    ["fish", ".config/fish/config.fish", "echo Hello; set -x PATH ~/tools $PATH; set -x MINE a\\nb"],
    [
      "pwsh",
      ".config/powershell/profile.ps1",
      '"Hello"; $env:PATH = "$HOME/tools:$env:PATH"; $env:MINE = "a`nb"',
    ],
  ];

  test.for(SHELLS)("is read from %s", async ([shell, file, text], { skip }) => {
    skip(!isInstalled(shell));
    const files = { [file]: text, ".local/share/fish/generated_completions/none": "" };
    const home = liveProcesses(files, { SHELL: which.sync(shell), POWERSHELL_TELEMETRY_OPTOUT: "1" });
    const environment = await use(home, function* (processes) {
      return yield* processes.environment();
    });

    expect(environment.PATH.split(":").slice(0, 2)).toEqual([home.paths.bin, join(home.userHome, "tools")]);
    expect(environment.MINE).toBe("a\nb");
    expect(Object.keys(environment).filter((name) => /^(EMBER_|SHLVL)/.test(name))).toEqual(["EMBER_HOME"]);
  });

  test("is read once for a burst, and again after a program was not found", async () => {
    const home = liveProcesses({ ".profile": "echo read >> ~/reads\n" });
    const reads = () => readFileSync(join(home.userHome, "reads"), "utf8").trim().split("\n").length;

    await use(home, function* (processes) {
      const all = [processes.environment(), processes.environment(), processes.environment()];
      const [environment] = yield* Effect.all(all, { concurrency: "unbounded" });
      expect(reads()).toBe(1);

      const request = { program: "fresh", args: [], cwd: home.userHome, environment };
      yield* Effect.flip(processes.prepare(request));
      writeFiles(home.userHome, { "new/fresh": "#!/bin/sh\n", ".profile": "PATH=$HOME/new:$PATH" });
      const found = yield* processes.prepare({ ...request, environment: yield* processes.environment() });
      expect(found.file).toBe(join(home.userHome, "new", "fresh"));
    });
  });

  test("falls back to the host's own when the shell fails, and does not remember the failure", async () => {
    const home = liveProcesses({ ".profile": "exit 1" }, { KEPT: "yes", NODE_ENV: "production" });
    await use(home, function* (processes) {
      const fallback = yield* processes.environment();
      expect([fallback.KEPT, fallback.NODE_ENV]).toEqual(["yes", undefined]);
      writeFiles(home.userHome, { ".profile": "export MENDED=yes" });
      expect((yield* processes.environment()).MENDED).toBe("yes");
    });
  });
});

describe("preparing a launch", () => {
  test.for([
    ["missing-program", ".", "ProgramNotFound", "missing-program was not found on PATH"],
    ["./plain.txt", ".", "ProgramNotFound", "cannot be run"],
    ["here", ".", "ProgramNotFound", "not found on PATH"],
    ["node", "missing", "FolderNotFound", "does not exist"],
    ["node", "plain.txt", "FolderNotFound", "is a file"],
  ])("refuses %s in %s", async ([program, folder, tag, words]) => {
    const home = liveProcesses({ "plain.txt": "", here: "#!/bin/sh\n", "here.cmd": "" });
    const error = await use(home, function* (processes) {
      const cwd = join(home.userHome, folder);
      return yield* Effect.flip(processes.prepare({ program, args: [], cwd, environment: home.environment }));
    });
    expect(error).toMatchObject({ _tag: tag, message: expect.stringContaining(words) });
  });

  test.skipIf(isWindows)("finds a working shell when SHELL names one that has been removed", async () => {
    const home = liveProcesses();
    const shell = await use(home, function* (processes) {
      return yield* processes.userShell({ ...home.environment, SHELL: "/removed/zsh" });
    });
    expect(
      execFileSync(shell.program, ["-c", "echo works"], { encoding: "utf8", env: home.environment }),
    ).toBe("works\n");
  });
});

describe("a child on pipes", () => {
  const node = (home: Home, script: string) => launchOf(home, process.execPath, "-e", script);

  test("gets its input, and its output waits whole for a late reader", async () => {
    const home = liveProcesses();
    await use(home, function* (processes) {
      const echo = 'process.stdin.pipe(process.stdout); console.error("note"); process.exitCode = 4';
      const child = yield* processes.spawn(node(home, echo), "世界");
      expect(yield* child.exit).toEqual({ code: 4, signal: null });
      expect(yield* Stream.mkString(child.stdout)).toBe("世界");
      expect(yield* Stream.mkString(child.stderr)).toBe("note\n");

      const long = yield* processes.spawn(node(home, echo), "世".repeat(500_000));
      expect((yield* Stream.mkString(long.stdout)) === "世".repeat(500_000)).toBe(true);
    });
  });

  test("that is run to its end keeps a megabyte of each output", async () => {
    const home = liveProcesses();
    const finished = await use(home, function* (processes) {
      return yield* processes.run(node(home, 'process.stdout.write("x".repeat(3e6))'), 30_000);
    });
    expect([finished.exit.code, finished.stdout.length]).toEqual([0, 2 ** 20]);
  });

  test("fails with the reason if it cannot start or does not finish", async () => {
    const home = liveProcesses();
    await use(home, function* (processes) {
      const missing = yield* Effect.flip(processes.run(launchOf(home, join(home.userHome, "gone")), 30_000));
      expect(missing.message).toContain("ENOENT");
      const badArgument = yield* Effect.flip(processes.run(node(home, "a\0b"), 30_000));
      expect(badArgument._tag).toBe("SpawnFailed");
      const slow = yield* Effect.flip(processes.run(node(home, "setInterval(() => {}, 1000)"), 100));
      expect(slow.message).toContain("did not finish within 0.1 s");
    });
  });

  test.skipIf(isWindows)(
    "is not waited for past its exit by what it left behind, which is ended",
    async () => {
      const home = liveProcesses();
      const { stdout } = await use(home, function* (processes) {
        return yield* processes.run(launchOf(home, "/bin/sh", "-c", "sleep 600 & echo $!"), 30_000);
      });
      expect(Number(stdout)).toBeGreaterThan(0);
      expect(isRunning(Number(stdout))).toBe(false);
    },
  );

  test.runIf(isLinux)("does not inherit any terminal", async () => {
    const home = liveProcesses();
    await openTerminal(home.layer, launchOf(home, "/bin/sh"));
    const { stdout } = await use(home, function* (processes) {
      return yield* processes.run(launchOf(home, "/bin/sh", "-c", "ls -l /proc/$$/fd"), 30_000);
    });
    expect(stdout).toContain("/dev/null");
    expect(stdout).not.toContain("ptmx");
  });
});

describe.skipIf(isWindows || !isInstalled("bash"))("a terminal's processes", () => {
  async function bash(files = {}) {
    const home = liveProcesses(files);
    const terminal = await openTerminal(home.layer, launchOf(home, which.sync("bash"), "--norc"));
    let count = 0;

    /** Runs a command line in which `PID` stands for a shell command that prints its own pid and sleeps. */
    async function start(line: string, before = "") {
      const name = `job${count++}`;
      terminal.pty.write(
        `${line.replace("PID", () => `sh -c '${before}echo ${name}=$$=; exec sleep 600'`)}\r`,
      );
      return Number((await terminal.shows(new RegExp(`${name}=(\\d+)=`)))[1]);
    }
    return { ...terminal, home, start };
  }

  test("show the foreground job and the shell's folder", async () => {
    const { pty, start, home } = await bash({ "inner/file": "" });
    const pid = await start("cd inner; true | PID");
    await eventually(async () =>
      expect(await Effect.runPromise(pty.inspect)).toEqual({
        foreground: { pid, argv: ["sleep", "600"] },
        cwd: join(home.userHome, "inner"),
      }),
    );
    pty.write("\x03");
    await eventually(async () => expect((await Effect.runPromise(pty.inspect))?.foreground).toBeNull());
  });

  test("a folder that has been removed keeps its name", async () => {
    const { pty, start, home } = await bash({ "inner/file": "" });
    await start("cd inner; rm -r ../inner; PID &");
    expect((await Effect.runPromise(pty.inspect))?.cwd).toBe(join(home.userHome, "inner"));
  });

  test("all end with it, however they were started, and another terminal's do not", async () => {
    const [closed, other] = [await bash(), await bash()];
    const bystander = await other.start("PID &");
    const pids = [
      await closed.start("PID &"),
      await closed.start("(env -u EMBER_TREE PID &)"),
      await closed.start("PID &", 'trap "" HUP TERM; '),
      ...(isLinux ? [await closed.start("(setsid PID &)")] : []),
      await closed.start("PID"),
    ];
    await closed.close();
    expect([closed.pty.pid, ...pids].filter(isRunning)).toEqual([]);
    expect(isRunning(bystander)).toBe(true);
  });

  test("are hung up on before they are killed, and end even after the shell has exited", async () => {
    const careful = "#!/bin/sh\ntrap 'echo saved > ~/state; exit' HUP\necho careful=$$=\nsleep 600 & wait";
    const { pty, shows, exits, close, home } = await bash({ careful });
    pty.write("(./careful &)\r");
    const pid = Number((await shows(/careful=(\d+)=/))[1]);
    pty.write("exit\r");
    await eventually(() => expect(exits).toHaveLength(1));
    await close();
    expect(isRunning(pid)).toBe(false);
    expect(readFileSync(join(home.userHome, "state"), "utf8")).toBe("saved\n");
  });

  test.skipIf(!isInstalled("tmux"))("leave a tmux server, and what runs in it, alive", async () => {
    const { pty, shows, close, home } = await bash();
    const tmux = [which.sync("tmux"), "-S", join(home.userHome, "tmux"), "-f", "/dev/null"];
    pty.write(`${tmux.join(" ")} new -d -P -F 'pids=#{pid}=#{pane_pid}=' 'sleep 600'\r`);
    const [server, pane] = (await shows(/pids=(\d+)=(\d+)=/)).slice(1).map(Number);
    onTestFinished(() => void process.kill(server));
    await close();
    expect([pty.pid, server, pane].map(isRunning)).toEqual([false, true, true]);
  });
});
