/**
 * `releaseFiles <folder> <homepage>` adds SHA256SUMS.txt and the Homebrew cask to a folder that holds
 * every system's installers. It needs Node 24 and no package.
 */
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import packageJson from "../package.json" with { type: "json" };
import { checksums, homebrewCask } from "./release/listings.ts";

const [folder, homepage] = process.argv.slice(2);
if (folder === undefined || homepage === undefined || !/^https:\/\/[\w./-]+$/.test(homepage)) {
  console.error("Usage: node scripts/releaseFiles.ts <folder of installers> <https://repository>");
  process.exit(2);
}

const names = readdirSync(folder).filter((name) => name.startsWith("Ember-"));
const installers = names.sort().map((name) => {
  const bytes = readFileSync(join(folder, name));
  return { name, sha256: createHash("sha256").update(bytes).digest("hex") };
});

writeFileSync(join(folder, "ember-terminal.rb"), homebrewCask(packageJson.version, homepage, installers));
writeFileSync(join(folder, "SHA256SUMS.txt"), checksums(installers));
