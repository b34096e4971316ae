import { chromium } from "playwright-core";
import { scratchEmber } from "../../test/support/scratchEmber.ts";
import { buildIfStale } from "../build/distribution.ts";
import { distribution } from "../build/paths.ts";
import { findTestBrowser, HOW_TO_GET_A_BROWSER } from "../test/browser.ts";
import { ROLES } from "./roles.ts";
import { stageDemo, waitForRoles } from "./stageDemo.ts";

/** Opens the demo in a headless browser, and returns once every card shows its role's state. */
export async function showDemo(cleanup: AsyncDisposableStack, viewport: { width: number; height: number }) {
  const executablePath = await findTestBrowser();
  if (!executablePath) {
    console.error(HOW_TO_GET_A_BROWSER);
    process.exit(1);
  }
  await buildIfStale(distribution);

  const ember = scratchEmber();
  cleanup.defer(ember.dispose);
  // Coloured fringes on text suit only the screen that they were made for, and compress badly.
  const browser = cleanup.use(await chromium.launch({ executablePath, args: ["--disable-lcd-text"] }));

  const demo = await stageDemo(ember);
  const page = await browser.newPage({ viewport });
  await page.goto(await ember.text("url"));
  await waitForRoles(ember, demo);
  for (const { name, state } of ROLES) {
    await page.locator(`[data-session="${demo.sessions[name]}"][data-state="${state}"]`).waitFor();
  }
  return { ember, browser, page, demo };
}
