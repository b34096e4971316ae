import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "playwright-core";
import { onTestFinished } from "vitest";

const SHOWN_FRAME = '.panel-frame[data-loading="false"]:not([inert])';

/** The document on show, inside its wrapper. */
export function shownDocument(page: Page) {
  return page.frameLocator(SHOWN_FRAME).frameLocator("iframe");
}

/**
 * Does what replaces the document on show, and waits until that one has given way. A search that
 * began in it would fail as its process ended.
 */
export async function replaceDocument<Result>(page: Page, replace: () => Promise<Result>): Promise<Result> {
  const earlier = await page.$(SHOWN_FRAME);
  const result = await replace();
  if (earlier) {
    const isGone = ([frame, shown]) => !(frame.isConnected && frame.matches(shown));
    await page.waitForFunction(isGone, [earlier, SHOWN_FRAME], { polling: 25 });
  }
  return result;
}

/** A website on loopback that notes every connection and request. */
export async function startListener() {
  const seen = { connections: 0, paths: [] as string[] };
  const server = createServer((request, response) => {
    seen.paths.push(request.url ?? "");
    response.writeHead(200, { "Content-Type": "text/html", "Access-Control-Allow-Origin": "*" });
    response.end("<h1>Our own site</h1>");
  });
  server.on("connection", () => seen.connections++);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return { seen, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}
