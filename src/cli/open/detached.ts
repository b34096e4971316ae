import { spawn } from "node:child_process";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import type { Environment } from "../../domain/host/localProtocol.ts";
import { reasonOf } from "../../domain/text/reasonOf.ts";

export interface Detached {
  /** `running`, `succeeded` after exit code 0, or `failed`. */
  outcome(): "running" | "succeeded" | "failed";
  /** How it failed, in a few words. */
  failure(): string;
  kill(): void;
}

const POLL_MS = 25;

/** Starts a program that outlives the CLI and its terminal. Its output replaces the file `log`. */
export function startDetached(
  program: string,
  words: ReadonlyArray<string>,
  environment: Environment,
  log: string,
): Detached {
  let outcome: ReturnType<Detached["outcome"]> = "running";
  let failure = "";
  const fail = (how: string) => {
    outcome = "failed";
    failure = how;
  };
  const state = { outcome: () => outcome, failure: () => failure };

  mkdirSync(dirname(log), { recursive: true, mode: 0o700 });
  const output = openSync(log, "w", 0o600);
  try {
    // From the user's home, so that the window holds no project's folder busy.
    const child = spawn(program, words, {
      cwd: homedir(),
      env: environment,
      detached: true,
      stdio: ["ignore", output, output],
    });
    child.unref();
    child.on("error", (error) => fail(error.message));
    child.on("exit", (code, signal) => {
      if (code === 0) {
        outcome = "succeeded";
      } else {
        fail(signal ? `signal ${signal}` : `exit code ${code}`);
      }
    });
    return { ...state, kill: () => child.kill("SIGKILL") };
  } catch (error) {
    // `spawn` throws for some causes, such as a file that is no program, and emits for others.
    fail(reasonOf(error));
    return { ...state, kill: () => {} };
  } finally {
    closeSync(output);
  }
}

/** Returns when the condition holds or the time is up, whichever is first. */
export async function pollUntil(condition: () => boolean, limitMs: number): Promise<void> {
  const deadline = performance.now() + limitMs;
  while (!condition() && performance.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
