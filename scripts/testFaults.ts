/**
 * Builds if need be and runs the fault suite; see docs/faults.md. `--soak` adds the soak, and `--minutes N` sets
 * its length. Other words after `npm run test:faults --` go to vitest.
 */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { SEED, SEED_VARIABLE } from "../test/faults/support/seed.ts";
import { buildIfStale } from "./build/distribution.ts";
import { distribution, projectRoot } from "./build/paths.ts";
import { requireTestBrowser } from "./test/requireBrowser.ts";

const DEFAULT_SOAK_MINUTES = 20;

const options = { soak: { type: "boolean" }, minutes: { type: "string" } } as const;
const words = process.argv.slice(2);
const { values, tokens } = parseArgs({ args: words, options, strict: false, tokens: true });

const ownWords = tokens.flatMap((token) => {
  if (token.kind !== "option" || !(token.name in options)) {
    return [];
  }
  return token.inlineValue === false ? [token.index, token.index + 1] : [token.index];
});
const vitestWords = words.filter((_word, index) => !ownWords.includes(index));

const minutes = values.minutes === true ? Number.NaN : Number(values.minutes ?? DEFAULT_SOAK_MINUTES);
if (!(minutes >= 1) || (values.minutes !== undefined && !values.soak)) {
  console.error("--minutes is the length of the soak, 1 or more. For example: --soak --minutes 5");
  process.exit(2);
}

const browser = await requireTestBrowser();
await buildIfStale(distribution);

console.error(`The seed is ${SEED}. To make other choices, set ${SEED_VARIABLE}.`);

const vitest = join(projectRoot, "node_modules", "vitest", "vitest.mjs");
const config = join(projectRoot, "test", "faults", "vitest.config.ts");
const { status } = spawnSync(process.execPath, [vitest, "run", "--config", config, ...vitestWords], {
  cwd: projectRoot,
  env: { ...process.env, EMBER_TEST_BROWSER: browser, EMBER_SOAK_MINUTES: values.soak ? `${minutes}` : "" },
  stdio: "inherit",
});

if (status !== 0) {
  console.error(`The seed was ${SEED}. To make the same choices again, set ${SEED_VARIABLE}=${SEED}.`);
}
process.exitCode = status ?? 1;
