import { setTimeout as sleep } from "node:timers/promises";
import type { Browser } from "playwright-core";
import type { Viewer } from "./contender.ts";
import { framesDuring } from "./frames.ts";

/** How many frames a page draws while nothing happens. It fails if the trace would not show one anyway. */
export async function framesAtRest(browser: Browser, viewer: Viewer, milliseconds: number): Promise<number> {
  const frames = await framesDuring(browser, viewer, () => sleep(milliseconds));

  const typing = () => viewer.timeEcho().then(() => sleep(500));
  if ((await framesDuring(browser, viewer, typing)).length === 0) {
    throw new Error("The trace shows no frame even for a keystroke, so its count means nothing.");
  }
  return frames.length;
}
