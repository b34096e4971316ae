import { newPage, windowOn } from "../../support/browser.ts";
import type { Host } from "./host.ts";

/** A real window on a running host that has a terminal. */
export async function openPage(host: Host) {
  await host.call("welcome done");
  const page = await newPage();
  await page.goto((await host.call("url")).url);
  const window = windowOn(page);
  await window.waitForText(/\S/);
  return { ...window, banners: async () => (await page.locator(".banners").textContent()) ?? "" };
}
