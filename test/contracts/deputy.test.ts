import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Fiber from "effect/Fiber";
import * as Scope from "effect/Scope";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type RunErrand, runHere, runnerWithDeputy } from "../../layers/Processes/deputy.ts";
import { readStat } from "../../layers/Processes/procfs.ts";
import { folderWith } from "../support/folderWith.ts";

function errand(script: string, { timeoutMilliseconds = 60_000, options = {}, file = "/bin/sh" } = {}) {
  const launch = {
    file,
    args: ["-c", script],
    cwd: "/tmp",
    environment: { PATH: "/usr/bin:/bin", WORD: "ü" },
  };
  return { launch, timeoutMilliseconds, options, mark: crypto.randomUUID() };
}

describe.runIf(process.platform === "linux")("in a rush of commands, a deputy", () => {
  const scope = Scope.makeUnsafe();
  let run: RunErrand;
  const parentPid = async () => Number((await Effect.runPromise(run(errand("echo $PPID")))).stdout);

  async function startSleeper() {
    const file = join(folderWith(), "pid");
    const fiber = Effect.runFork(
      run(errand(`echo $$ > ${file}.new; mv ${file}.new ${file}; exec sleep 600`)),
    );
    await expect.poll(() => existsSync(file)).toBe(true);
    return { fiber, pid: Number(readFileSync(file, "utf8")) };
  }

  beforeAll(async () => {
    run = await Effect.runPromise(
      Scope.provide(runnerWithDeputy({ commands: 2, milliseconds: 60_000 }), scope),
    );
  });
  afterAll(() => Effect.runPromise(Scope.close(scope, Exit.void)));

  test("takes over", async () => {
    expect(await parentPid()).toBe(process.pid);
    await expect.poll(parentPid).not.toBe(process.pid);
  });

  const everyByte = String.fromCharCode(...Array.from({ length: 256 }, (_, byte) => byte)).repeat(1000);
  test.each([
    ["output and an exit code", errand('echo "$WORD $PWD"; echo oops >&2; exit 3')],
    ["every byte", errand("cat", { options: { stdin: everyByte, encoding: "latin1" } })],
    ["line breaks of all kinds", errand("cat", { options: { stdin: "a\r\nb\rc\u2028d\u2029e\u0085😀" } })],
    ["output that is cut off", errand("seq 1000", { options: { kept: 10 } })],
    ["a signal", errand("kill -TERM $$")],
    ["a time limit", errand("sleep 600", { timeoutMilliseconds: 50 })],
    ["a missing program", errand("", { file: "/no/such/program" })],
  ])("gives what the host itself would: %s", async (_name, given) => {
    const outcome = (runner: RunErrand) =>
      Effect.runPromise(Effect.catch(runner(given), ({ message }) => Effect.succeed(message)));
    expect(await outcome(run)).toEqual(await outcome(runHere));
  });

  test("has ended a command by the time that calling it off returns", async () => {
    const { fiber, pid } = await startSleeper();
    await Effect.runPromise(Fiber.interrupt(fiber));
    expect(readStat(pid)).toBeUndefined();
  });

  test("fails its commands if it is killed, and the host runs the next", async () => {
    const deputy = await parentPid();
    const { fiber, pid } = await startSleeper();
    expect(deputy).not.toBe(process.pid);
    process.kill(deputy, "SIGKILL");

    const failure = await Effect.runPromise(Effect.flip(Fiber.join(fiber)));
    expect(failure.message).toMatch(/has stopped\. Try again/);
    expect(readStat(pid)).toBeUndefined();
    expect(await parentPid()).toBe(process.pid);
  });
});
