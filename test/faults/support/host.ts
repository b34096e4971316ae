/** The built host of a scratch Ember, reached over its local socket without the cost of starting the CLI. */
import { existsSync, readFileSync } from "node:fs";
import { expect, vi } from "vitest";
import { callHost } from "../../../src/client/hostSocket.ts";
import { isRunning } from "../../../src/client/isRunning.ts";
import { homePaths } from "../../../src/domain/host/homePaths.ts";
import { type ScratchEmber, scratchEmber } from "../../support/scratchEmber.ts";

export const isLinux = process.platform === "linux";

export function soon<Value>(read: () => Value | Promise<Value>) {
  return expect.poll(read, { timeout: 60_000, interval: 25 });
}

/** As `soon`, for tests that run beside each other, where `expect.poll` cannot tell whose it is. */
export function until(isSo: () => unknown) {
  return vi.waitUntil(isSo, { timeout: 60_000, interval: 25 });
}

export type Host = ReturnType<typeof hostOf>;

export function hostOf(ember: ScratchEmber) {
  const paths = homePaths(ember.emberHome, ember.userHome);
  let echoes = 0;

  /** Never starts a host. It throws the message of a command that fails. */
  async function call(command: string, input: object = {}, cwd = ember.userHome) {
    const { environment } = ember;
    const response = await callHost(paths, { kind: "run", command, input, cwd, environment });
    if (response === "absent") {
      throw new Error("No host is running.");
    }
    if (!response.ok) {
      throw new Error(response.message);
    }
    return response.value;
  }

  async function pid(): Promise<number> {
    const response = await callHost(paths, { kind: "hello" });
    expect(response).toMatchObject({ ok: true });
    return response.value.pid;
  }

  const shows = (session: string, text: string) => call("wait", { session, text, timeout: 60 });

  return {
    paths,
    call,
    pid,
    shows,
    log: () => (existsSync(paths.hostLog) ? readFileSync(paths.hostLog, "utf8") : ""),

    async start(env: Record<string, string> = {}): Promise<number> {
      expect(await ember.run(["host", "start"], { env })).toMatchObject({ code: 0, stderr: "" });
      return pid();
    },

    async kill(): Promise<void> {
      const killed = await pid();
      process.kill(killed, "SIGKILL");
      await until(() => !isRunning(killed));
    },

    async shell(input: object = {}): Promise<string> {
      const { id } = await call("new", input);
      await shows(id, "$");
      return id;
    },

    /** Passes only if the shell in this session still takes a line and answers it. */
    async expectEcho(session: string): Promise<void> {
      echoes += 1;
      await call("type", { session, text: `echo alive-$((${echoes} * 1000))`, enter: true });
      await shows(session, `alive-${echoes * 1000}`);
    },
  };
}

/** A running host in a scratch home, which is stopped when the test ends. */
export async function startedHost(onFinished: (cleanUp: () => Promise<void>) => void) {
  const ember = scratchEmber();
  onFinished(ember.dispose);
  const host = hostOf(ember);
  await host.start();
  return { ember, host };
}

/** The message of a call that must fail. */
export async function refusalOf(call: Promise<unknown>): Promise<string> {
  const [outcome] = await Promise.allSettled([call]);
  expect(outcome.status).toBe("rejected");
  return outcome.reason.message;
}

/** What Ember says of a fault: one line, with a sentence for the cause and another for the next step. */
export function expectClear(message: string, cause: RegExp, nextStep: RegExp): void {
  expect(message.trim()).not.toMatch(/\n|hit a bug/);
  expect(message).toMatch(cause);
  expect(message).toMatch(nextStep);
}
