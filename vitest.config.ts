import { join } from "node:path";
import { defineConfig } from "vitest/config";

const SECOND = 1000;

/** These put a fake in place of Electron's module, which takes Vite's loader and a process for each file. */
const MOCKING_MODULES = "test/unit/desktop/**/*.test.ts";

/**
 * Loading the host takes longer than most files' tests do. So Node itself loads the code, once for each
 * worker, and the files that a worker runs share their modules.
 */
function project(name: string, testTimeout: number, setupFiles: string[] = []) {
  return {
    test: {
      name,
      include: [`test/${name}/**/*.test.ts`],
      exclude: [MOCKING_MODULES],
      testTimeout,
      hookTimeout: testTimeout,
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
    // Timeouts only end a test that hangs, so they are generous: CI machines are often slow.
    projects: [
      project("unit", 60 * SECOND),
      { test: { name: "desktop", include: [MOCKING_MODULES], testTimeout: 60 * SECOND } },
      project("contracts", 60 * SECOND),
      project("flows", 90 * SECOND),
      project("browser", 90 * SECOND, ["test/support/beforeBrowserFile.ts"]),
    ],
    // More than the smallest machine has cores, since tests of real shells and timers often wait.
    maxWorkers: 4,
    // A worker writes its compiled code as it ends.
    teardownTimeout: 60 * SECOND,
  },
});
