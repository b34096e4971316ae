/** The pictures of two maps, each made by the scan alone: Ember's own repository, and the Compose fixture. */
import { cpSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { scratchEmber } from "../test/support/scratchEmber.ts";
import { projectRoot } from "./build/paths.ts";

/** For a change of theme to reach the page, and for what moves to come to rest. */
const SETTLE_MS = 1500;

/** Gives the files that it wrote. */
export async function takeMapPictures(browser: Browser, folder: string): Promise<string[]> {
  await using cleanup = new AsyncDisposableStack();
  const ember = scratchEmber();
  cleanup.defer(ember.dispose);
  const harbour = join(ember.userHome, "harbour");
  cpSync(join(projectRoot, "test", "fixtures", "maps", "harbour"), harbour, { recursive: true });
  await ember.text("welcome", "done");

  const page = await browser.newPage({ deviceScaleFactor: 1.5 });
  cleanup.defer(() => page.close());
  await page.goto(await ember.text("url"));
  await page.locator("[data-session]").waitFor();
  await ember.text("sidebar");

  const files: string[] = [];
  const maps = [
    { name: "Ember", path: projectRoot, viewport: { width: 1320, height: 860 } },
    { name: "Harbour", path: harbour, viewport: { width: 1600, height: 800 } },
  ];
  for (const { name, path, viewport } of maps) {
    await page.setViewportSize(viewport);
    await ember.text("map", "new", name, "--path", path, "--no-agent");
    await ember.text("map", name);
    await page.locator('.map-view[data-whole="true"]', { hasText: name }).waitFor();
    await page.locator(".map-canvas").blur();

    for (const mode of ["night", "day"]) {
      await ember.text("mode", mode);
      await page.waitForTimeout(SETTLE_MS);
      const file = join(folder, `map-${name.toLowerCase()}-${mode}.png`);
      await page.locator(".map-view").screenshot({ path: file });
      files.push(file);
    }
  }
  return files;
}
