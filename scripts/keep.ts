/**
 * `npm run keep` records what later versions must keep: it adds to the snapshot of the public surface, and
 * keeps a home folder if this version has none. `--anew` rewrites both, before a release.
 * See docs/contributing.md.
 */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildIfStale } from "./build/distribution.ts";
import { distribution, projectRoot } from "./build/paths.ts";

const { values } = parseArgs({ options: { anew: { type: "boolean" } } });

await buildIfStale(distribution);
for (const recorder of ["recordSurface.ts", "writeHome.ts"]) {
  const words = [join(projectRoot, "test", "promises", recorder), ...(values.anew ? ["--anew"] : [])];
  if (spawnSync(process.execPath, words, { stdio: "inherit" }).status !== 0) {
    process.exit(1);
  }
}
