/** What answers on loopback: the window's page, its links, its two sockets and the panel's documents. */
import { join } from "node:path";
import * as Effect from "effect/Effect";
import type { WebSocket } from "ws";
import type { ServedDocument } from "../../services/Bridge.ts";
import { Home } from "../../services/Home.ts";
import { routes } from "../../src/domain/host/routes.ts";
import { guestRoute, sendDocument, shareWithGuests } from "./documents.ts";
import { bearerToken, foreignness, securityHeaders, socketToken } from "./guards.ts";
import { type Door, pathOf, reply, replyWithToken, serveFiles } from "./http.ts";
import type { WindowTokens } from "./windowTokens.ts";

type SocketRoute = typeof routes.control | typeof routes.terminal;

export interface WindowDoorOptions {
  readonly tokens: WindowTokens;
  document(path: string): Effect.Effect<ServedDocument | undefined>;
  accept(route: SocketRoute, socket: WebSocket): Effect.Effect<void>;
}

/** Gives the door for a port. It also turns away whatever is for no door. */
export const makeWindowDoor = Effect.fnUntraced(function* ({ tokens, document, accept }: WindowDoorOptions) {
  const page = serveFiles(join((yield* Home).distribution, "ui"));

  return (port: number): Door => ({
    answer: Effect.fnUntraced(function* (request, response) {
      response.setHeaders(new Map(Object.entries(securityHeaders(port))));
      const forGuest = guestRoute(request);
      const refusal = foreignness(
        forGuest ? { ...request.headers, origin: undefined } : request.headers,
        port,
      );
      if (refusal !== undefined) {
        return reply(response, 403, refusal);
      }

      const route = `${request.method} ${pathOf(request)}`;
      if (route === `POST ${routes.redeem}`) {
        const token = yield* tokens.redeem(bearerToken(request.headers));
        return token === undefined
          ? reply(response, 401, "This link has been used or has expired. Run `ember url` for a new one.")
          : replyWithToken(response, token);
      }
      if (route === `GET ${routes.check}`) {
        reply(response, (yield* tokens.isValid(bearerToken(request.headers))) ? 204 : 401);
      } else if (forGuest === "document") {
        const found = yield* document(pathOf(request));
        return found
          ? sendDocument(response, found)
          : reply(response, 404, "There is nothing at this address.");
      } else if (forGuest === "asset") {
        shareWithGuests(response);
        page(request, response);
      } else if (request.method === "GET" || request.method === "HEAD") {
        page(request, response);
      } else {
        reply(response, 405, "There is nothing at this address to send to.");
      }
    }),

    admit: Effect.fnUntraced(function* (request) {
      const route = pathOf(request);
      if (foreignness(request.headers, port) !== undefined) {
        return "403 Forbidden";
      }
      if (!(yield* tokens.isValid(socketToken(request.headers)))) {
        return "401 Unauthorized";
      }
      if (route !== routes.control && route !== routes.terminal) {
        return "404 Not Found";
      }
      return (socket: WebSocket) => accept(route, socket);
    }),
  });
});
