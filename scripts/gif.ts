/** Records a tour of the demo as the GIF of the README and the site, or into the file that is named. */
import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { projectRoot } from "./build/paths.ts";
import { showDemo } from "./demo/showDemo.ts";
import { image } from "./release/images.ts";
import { installTools } from "./release/tools.ts";

const VIEWPORT = { width: 1440, height: 900 };
const FRAME_MILLISECONDS = 100;

const file = resolve(process.argv[2] ?? join(projectRoot, "site", "images", "demo.gif"));
installTools();

await using cleanup = new AsyncDisposableStack();
const { ember, page, demo } = await showDemo(cleanup, VIEWPORT);
const frames: Array<{ picture: Buffer; milliseconds: number }> = [];

/** Each frame lasts as long as it did in life, so a slow machine gives fewer frames and not a faster film. */
async function film(seconds: number): Promise<void> {
  const end = performance.now() + seconds * 1000;
  while (performance.now() < end) {
    const began = performance.now();
    const [picture] = await Promise.all([page.screenshot(), page.waitForTimeout(FRAME_MILLISECONDS)]);
    const milliseconds = Math.round(performance.now() - began);
    const last = frames.at(-1);
    if (last?.picture.equals(picture)) {
      last.milliseconds += milliseconds;
    } else {
      frames.push({ picture, milliseconds });
    }
  }
}

async function visit(role: string): Promise<void> {
  await page.locator(`[data-session="${demo.sessions[role]}"]`).first().click();
}

await visit("cart");
await page.mouse.move(VIEWPORT.width / 2, VIEWPORT.height - 1);
await page.waitForTimeout(1500);
await film(3.5);

await ember.text("overview");
const answer = page.locator(".answer:enabled").first();
await answer.waitFor();
await film(3);
await answer.hover();
await film(0.6);
await answer.click();
await film(3.5);

await visit("cart");
await film(2);
await ember.text("map", "Harbour");
await film(4);

const pictures = frames.map(({ picture }) => picture);
const delay = frames.map(({ milliseconds }) => milliseconds);
await image(pictures, { join: { animated: true } })
  .gif({ delay, dither: 0, effort: 7, interFrameMaxError: 2 })
  .toFile(file);
console.log(`${file} (${frames.length} frames, ${Math.round(statSync(file).size / 1000)} kB)`);
