/**
 * What answers at the phone's address: the phone's own page, pairing, and a control socket for a device.
 * Nothing of the window's is here: not its page, its links, its tokens, its terminals or its documents.
 */
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import type { WebSocket } from "ws";
import { Devices } from "../../services/Devices.ts";
import { Home } from "../../services/Home.ts";
import { routes } from "../../src/domain/host/routes.ts";
import { bearerToken, phoneSecurityHeaders, socketToken } from "./guards.ts";
import { type Door, pathOf, reply, replyWithToken, serveFiles } from "./http.ts";

/** A phone that sleeps or loses its signal says no goodbye. It has this long to answer each ping. */
const PING_MILLISECONDS = 30_000;

function dropWhenSilent(socket: WebSocket): void {
  let hasAnswered = true;
  const timer = setInterval(() => {
    if (hasAnswered) {
      hasAnswered = false;
      socket.ping();
    } else {
      socket.terminate();
    }
  }, PING_MILLISECONDS).unref();
  socket.on("pong", () => {
    hasAnswered = true;
  });
  socket.once("close", () => clearInterval(timer));
}

function wantedName({ url = "" }: IncomingMessage): string {
  return new URLSearchParams(url.split("?")[1]).get("name") ?? "";
}

/** Gives the door for a request whose `Host` is the phone's address, while the phone is on. */
export const makePhoneDoor = Effect.fnUntraced(function* (
  accept: (device: string, socket: WebSocket) => Effect.Effect<void>,
) {
  const devices = yield* Devices;
  const page = serveFiles(join((yield* Home).distribution, "phone"), { isFarAway: true });

  const pair = (request: IncomingMessage, response: ServerResponse) =>
    Effect.match(devices.redeem(bearerToken(request.headers), wantedName(request)), {
      onFailure: () => reply(response, 500, "Ember could not save this device. Run `ember doctor`."),
      onSuccess: (token) =>
        token === undefined
          ? reply(response, 401, "This code has been used or has expired. Run `ember device pair`.")
          : replyWithToken(response, token),
    });

  const doorAt = (origin: string): Door => ({
    answer: Effect.fnUntraced(function* (request, response) {
      response.setHeaders(new Map(Object.entries(phoneSecurityHeaders(origin))));
      if ((request.headers.origin?.toLowerCase() ?? origin) !== origin) {
        return reply(response, 403, "Ember answers only its own page.");
      }

      const route = `${request.method} ${pathOf(request)}`;
      if (route === `POST ${routes.pair}`) {
        yield* pair(request, response);
      } else if (route === `GET ${routes.check}`) {
        reply(response, (yield* devices.identify(bearerToken(request.headers))) ? 204 : 401);
      } else if (request.method === "GET" || request.method === "HEAD") {
        page(request, response);
      } else {
        reply(response, 405, "There is nothing at this address to send to.");
      }
    }),

    admit: Effect.fnUntraced(function* (request) {
      if (request.headers.origin?.toLowerCase() !== origin) {
        return "403 Forbidden";
      }
      const device = yield* devices.identify(socketToken(request.headers));
      if (device === undefined) {
        return "401 Unauthorized";
      }
      if (pathOf(request) !== routes.control) {
        return "404 Not Found";
      }

      return (socket: WebSocket) => {
        dropWhenSilent(socket);
        const cut = Effect.sync(() => socket.terminate());
        return Effect.raceFirst(accept(device, socket), Effect.andThen(devices.attend(device, origin), cut));
      };
    }),
  });

  return (request: IncomingMessage): Effect.Effect<Door | undefined> =>
    Effect.map(devices.origin, (origin) => {
      const host = request.headers.host?.toLowerCase().replace(/:443$/, "");
      return origin === `https://${host}` ? doorAt(origin) : undefined;
    });
});
