import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { SlowFirst } from "./test/support/SlowFirst.ts";

const SECOND = 1000;

/** It only ends a test that hangs, so it is generous: CI machines are often slow. */
const TIMEOUT = 120 * SECOND;

/** These put a fake in place of Electron's module, which takes Vite's loader and a process for each file. */
const MOCKING_MODULES = "test/unit/desktop/**/*.test.ts";

/**
 * The groups run one after the other, and each has workers enough to keep two cores busy. Tests of real shells,
 * git and timers wait for over half of their time. Tests in a browser hardly wait at all.
 */
const WAITING = { sequence: { groupOrder: 1 }, maxWorkers: 5 };
const DRAWING = { sequence: { groupOrder: 2 }, maxWorkers: 3 };
type Group = typeof WAITING;

/**
 * Loading the host takes longer than most files' tests do. So Node itself loads the code, once for each
 * worker, and the files that a worker runs share their modules.
 */
function project(name: string, folders: string[], group: Group, setupFiles: string[] = []) {
  return {
    test: {
      name,
      ...group,
      include: folders.map((folder) => `test/${folder}/**/*.test.ts`),
      exclude: [MOCKING_MODULES],
      testTimeout: TIMEOUT,
      hookTimeout: TIMEOUT,
      // A worker does not live long enough to gain from V8's costliest compiler, and makes much garbage.
      execArgv: ["--no-turbofan", "--min-semi-space-size=16"],
      isolate: false,
      experimental: { viteModuleRunner: false, nodeLoader: false },
      env: { NODE_COMPILE_CACHE: join(import.meta.dirname, "node_modules", ".cache", "tests") },
      setupFiles: ["test/support/beforeFile.ts", ...setupFiles],
      expect: { poll: { timeout: 30 * SECOND, interval: 20 } },
    },
  };
}

export default defineConfig({
  test: {
    sequence: { sequencer: SlowFirst },
    projects: [
      project("host", ["unit", "contracts", "flows"], WAITING),
      { test: { name: "desktop", ...WAITING, include: [MOCKING_MODULES], testTimeout: TIMEOUT } },
      project("browser", ["browser"], DRAWING, ["test/support/beforeBrowserFile.ts"]),
    ],
    // A worker writes its compiled code as it ends.
    teardownTimeout: 60 * SECOND,
  },
});
