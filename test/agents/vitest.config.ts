import { defineConfig } from "vitest/config";

const MINUTE = 60_000;

export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ["**/*.test.ts"],
    testTimeout: 4 * MINUTE,
    hookTimeout: 2 * MINUTE,
    // A real CLI takes a core and up to 800 MB, so they run one at a time.
    fileParallelism: false,
  },
});
