/** Makes this system's installers in release/installers. Arguments go to electron-builder. */
import { reasonOf } from "../src/domain/text/reasonOf.ts";
import { pack } from "./release/pack.ts";

const words = process.argv.slice(2);

if (process.platform === "linux" && !process.env.EMBER_HOMEPAGE && !words.includes("--dir")) {
  console.error("A deb must name its project's page. Set EMBER_HOMEPAGE to the repository's address.");
  process.exit(2);
}

try {
  await pack(words);
} catch (error) {
  console.error(reasonOf(error));
  process.exitCode = 1;
}
