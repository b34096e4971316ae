/** Builds if need be, finds a browser and runs the suite. Words after `npm test --` go to vitest. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { buildIfStale } from "./build/distribution.ts";
import { distribution, projectRoot } from "./build/paths.ts";
import { requireTestBrowser } from "./test/requireBrowser.ts";

const browser = await requireTestBrowser();
await buildIfStale(distribution);

const vitest = join(projectRoot, "node_modules", "vitest", "vitest.mjs");
const { status } = spawnSync(process.execPath, [vitest, "run", ...process.argv.slice(2)], {
  cwd: projectRoot,
  env: { ...process.env, EMBER_TEST_BROWSER: browser },
  stdio: "inherit",
});
process.exitCode = status ?? 1;
