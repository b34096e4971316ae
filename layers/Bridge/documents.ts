// What is served to frames with an opaque origin: documents, and the scripts that Ember runs in them.
import type { IncomingMessage, ServerResponse } from "node:http";
import type { ServedDocument } from "../../services/Bridge.ts";
import { GUEST_PREFIX } from "../../src/domain/host/routes.ts";

/** Such a frame asks for fonts as `Origin: null`. They are static and public, so that origin may have them. */
export function isGuestAsset({ method, url = "" }: IncomingMessage): boolean {
  return method === "GET" && url.startsWith(GUEST_PREFIX) && /^[\w.-]+$/.test(url.slice(GUEST_PREFIX.length));
}

export function shareWithGuests(response: ServerResponse): void {
  response.setHeader("Access-Control-Allow-Origin", "null");
  response.setHeader("Cross-Origin-Resource-Policy", "cross-origin");
}

/** A document brings its own policy in place of the page's, and is there to be framed. */
export function sendDocument(response: ServerResponse, { html, headers }: ServedDocument): void {
  for (const name of ["X-Frame-Options", "Cross-Origin-Opener-Policy", "Cross-Origin-Resource-Policy"]) {
    response.removeHeader(name);
  }
  response.writeHead(200, {
    "Content-Type": "text/html; charset=utf-8",
    "Cache-Control": "no-store",
    ...headers,
  });
  response.end(html);
}
