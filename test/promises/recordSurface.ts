/** Adds what is new to the snapshot. It records a break only with `--anew`, while there is one version. */
import { writeFileSync } from "node:fs";
import { keptReleases } from "./keptHome.ts";
import { breaks, presentSurface, recordedSurface, SURFACE_FILE } from "./surface.ts";

const present = await presentSurface();
const broken = breaks(recordedSurface(), present);
const mayBreak = process.argv.includes("--anew") && keptReleases().length <= 1;
if (broken.length > 0 && !mayBreak) {
  console.error([...broken, "Nothing was recorded. Undo these, since programs rely on them."].join("\n"));
  process.exit(1);
}
writeFileSync(SURFACE_FILE, `${present.join("\n")}\n`);
console.log([...broken, `Recorded ${present.length} facts in ${SURFACE_FILE}.`].join("\n"));
