/** Takes the pictures of the README and the site from the demo, or puts them in the folder that is named. */
import { copyFileSync, mkdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { projectRoot } from "./build/paths.ts";
import { showDemo } from "./demo/showDemo.ts";
import { takeMapPictures } from "./mapPictures.ts";

const VIEWPORT = { width: 1440, height: 900 };
const MODES = ["night", "day"];
const ON_THE_SITE = ["day.png", "overview.png", "map-harbour-night.png"];

/** For a change of theme to reach the page, and for what moves to come to rest. */
const SETTLE_MS = 1500;

const folder = resolve(process.argv[2] ?? join(projectRoot, "docs", "images"));
mkdirSync(folder, { recursive: true });

await using cleanup = new AsyncDisposableStack();
const { ember, browser, page } = await showDemo(cleanup, VIEWPORT);

async function take(name: string): Promise<void> {
  await page.waitForTimeout(SETTLE_MS);
  const path = join(folder, `${name}.png`);
  await page.screenshot({ path });
  console.log(`${path} (${Math.round(statSync(path).size / 1000)} kB)`);
}

for (const mode of MODES) {
  await ember.text("mode", mode);
  await take(mode);
}

await ember.text("mode", "night");
await ember.text("overview");
await page.locator(".answer:enabled").first().waitFor();
await take("overview");

await page.close();
console.log((await takeMapPictures(browser, folder)).join("\n"));

if (process.argv[2] === undefined) {
  for (const name of ON_THE_SITE) {
    copyFileSync(join(folder, name), join(projectRoot, "site", "images", name));
  }
}
