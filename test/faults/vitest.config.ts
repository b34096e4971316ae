import { defineConfig } from "vitest/config";

const MINUTE = 60_000;

const CAPPED = "limitsInProcess.test.ts";
const soak = process.env.EMBER_SOAK_MINUTES ? [] : ["soak.test.ts"];

export default defineConfig({
  test: {
    root: import.meta.dirname,
    // Timeouts only end a test that hangs.
    testTimeout: 4 * MINUTE,
    hookTimeout: 2 * MINUTE,
    maxWorkers: 3,
    // Node loads TypeScript itself, in a fraction of the time.
    experimental: { viteModuleRunner: false, nodeLoader: false },
    projects: [
      { extends: true, test: { name: "faults", include: ["*.test.ts"], exclude: [CAPPED, ...soak] } },
      { extends: true, test: { name: "capped", include: [CAPPED], execArgv: ["--max-old-space-size=384"] } },
    ],
  },
});
