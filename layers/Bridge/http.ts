import { existsSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import type * as Effect from "effect/Effect";
import sirv from "sirv";
import type { WebSocket } from "ws";

/** One way in to the web server. A request's `Host` decides which it meets. */
export interface Door {
  answer(request: IncomingMessage, response: ServerResponse): Effect.Effect<void>;
  /**
   * The status that refuses an upgrade, or what serves its socket. The socket is paused, so that nothing
   * is missed before its reader is attached.
   */
  admit(request: IncomingMessage): Effect.Effect<string | ((socket: WebSocket) => Effect.Effect<void>)>;
}

export function reply(response: ServerResponse, status: number, text = ""): void {
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store" });
  response.end(text);
}

export function replyWithToken(response: ServerResponse, token: string): void {
  response.writeHead(200, { "Content-Type": "application/json", "Cache-Control": "no-store" });
  response.end(JSON.stringify({ token }));
}

export function pathOf(request: IncomingMessage): string {
  return request.url?.split("?")[0] ?? "";
}

/** A client that is far away gets files compressed, and keeps those whose names hold their hash. */
export function serveFiles(
  folder: string,
  { isFarAway = false } = {},
): (request: IncomingMessage, response: ServerResponse) => void {
  if (!existsSync(folder)) {
    return (_request, response) => reply(response, 404, "This build has no page. Run `npm run build`.");
  }
  const serve = sirv(folder, {
    etag: true,
    gzip: isFarAway,
    setHeaders(response, path) {
      const isKept = isFarAway && path.startsWith("/assets/");
      response.setHeader("Cache-Control", isKept ? "max-age=31536000, immutable" : "no-cache");
    },
    onNoMatch: (_request, response) => reply(response, 404, "There is nothing at this address."),
  });
  return (request, response) => {
    // The page needs no ranges, and sirv throws on one that ends before it begins.
    delete request.headers.range;
    serve(request, response);
  };
}
