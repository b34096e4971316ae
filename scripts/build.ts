import { parseArgs } from "node:util";
import { buildDistribution, buildIfStale } from "./build/distribution.ts";
import { distribution } from "./build/paths.ts";

const { values } = parseArgs({
  options: { "if-stale": { type: "boolean" }, "no-page": { type: "boolean" } },
});

if (values["if-stale"]) {
  await buildIfStale(distribution);
} else {
  await buildDistribution(distribution, { withPage: !values["no-page"] });
}
