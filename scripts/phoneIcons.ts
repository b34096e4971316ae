/** Draws the web app's icons from the app's own. Run it when that changes, and commit the pictures. */
import { join } from "node:path";
import { chromium } from "playwright-core";
import { projectRoot } from "./build/paths.ts";
import { iconSvg } from "./release/icon.ts";
import { findTestBrowser, HOW_TO_GET_A_BROWSER } from "./test/browser.ts";

/** Android and iOS cut their own shape out of a `square` one. */
const ICONS = [
  { name: "icon-192", size: 192, isSquare: false },
  { name: "icon-512", size: 512, isSquare: false },
  { name: "icon-180", size: 180, isSquare: true },
  { name: "icon-maskable", size: 512, isSquare: true },
];

const executablePath = await findTestBrowser();
if (!executablePath) {
  throw new Error(HOW_TO_GET_A_BROWSER);
}
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
for (const { name, size, isSquare } of ICONS) {
  const source = encodeURIComponent(isSquare ? iconSvg(-4, 0) : iconSvg(16));
  await page.setContent(`<img width="${size}" src="data:image/svg+xml,${source}">`);
  const path = join(projectRoot, "src", "ui", "phone", "public", `${name}.png`);
  await page.locator("img").screenshot({ path, omitBackground: true });
}
await browser.close();
