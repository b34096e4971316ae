import { parseArgs } from "node:util";
import { buildDistribution, buildIfStale } from "./build/distribution.ts";
import { distribution } from "./build/paths.ts";

const { values } = parseArgs({
  options: { "if-stale": { type: "boolean" }, "no-page": { type: "boolean" } },
});

try {
  if (values["if-stale"]) {
    await buildIfStale(distribution);
  } else {
    await buildDistribution(distribution, { withPage: !values["no-page"] });
  }
} catch (error) {
  // A bundler's message names the line at fault, and its stack names only the bundler.
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
