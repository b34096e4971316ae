import type { Browser } from "playwright-core";
import type { Viewer } from "./contender.ts";

interface Trace {
  readonly traceEvents: ReadonlyArray<{ readonly name: string; readonly ts: number }>;
}

/**
 * When each frame was drawn, in milliseconds, by the trace of Chromium's compositor. So CSS
 * animations count as much as scripts do. The trace covers every open page: keep to one viewer.
 */
export async function framesDuring(
  browser: Browser,
  viewer: Viewer,
  during: () => Promise<unknown>,
): Promise<number[]> {
  await browser.startTracing(viewer.page, { categories: ["disabled-by-default-devtools.timeline.frame"] });
  await during();
  const trace = JSON.parse(String(await browser.stopTracing())) as Trace;
  const frames = trace.traceEvents.filter((event) => event.name === "DrawFrame");
  return frames.map((frame) => frame.ts / 1000).sort((left, right) => left - right);
}
