import { defineConfig } from "vitest/config";

const MINUTE = 60_000;

export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ["**/*.test.ts"],
    exclude: process.env.EMBER_SOAK_MINUTES ? [] : ["soak.test.ts"],
    // Timeouts only end a test that hangs.
    testTimeout: 4 * MINUTE,
    hookTimeout: 2 * MINUTE,
    maxWorkers: 3,
    // Node loads TypeScript itself, in a fraction of the time.
    experimental: { viteModuleRunner: false, nodeLoader: false },
  },
});
