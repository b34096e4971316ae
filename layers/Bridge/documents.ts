// What is served to frames with an opaque origin: documents, and the scripts that Ember runs in them.
import type { IncomingMessage, ServerResponse } from "node:http";
import type { ServedDocument } from "../../services/Bridge.ts";
import { DOCUMENT_PREFIX, GUEST_PREFIX } from "../../src/domain/host/routes.ts";

/** Such a frame's requests carry `Origin: null`, which is let in for these two kinds of path alone. */
export function guestRoute({ method, url = "", headers }: IncomingMessage): "document" | "asset" | undefined {
  if (method !== "GET" || (headers.origin ?? "null") !== "null") {
    return undefined;
  }
  if (url.startsWith(DOCUMENT_PREFIX)) {
    return "document";
  }
  return url.startsWith(GUEST_PREFIX) && /^[\w.-]+$/.test(url.slice(GUEST_PREFIX.length))
    ? "asset"
    : undefined;
}

/** Only the static assets are shared so. No script can read a document. */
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
