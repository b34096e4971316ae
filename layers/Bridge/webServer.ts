import { existsSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import sirv from "sirv";
import { type WebSocket, WebSocketServer } from "ws";
import { CannotListen, type ServedDocument } from "../../services/Bridge.ts";
import { Home } from "../../services/Home.ts";
import { Store } from "../../services/Store.ts";
import { routes, SOCKET_PROTOCOL } from "../../src/domain/host/routes.ts";
import { limits } from "../../src/domain/limits.ts";
import { guestRoute, sendDocument, shareWithGuests } from "./documents.ts";
import { bearerToken, foreignness, securityHeaders, socketToken } from "./guards.ts";
import { listen } from "./listen.ts";
import type { WindowTokens } from "./windowTokens.ts";

const PORT_KEY = "port";
const LOOPBACK = "127.0.0.1";

export type SocketRoute = typeof routes.control | typeof routes.terminal;

export interface WebServerOptions {
  readonly tokens: WindowTokens;
  document(path: string): Effect.Effect<ServedDocument | undefined>;
  /** The socket is paused, so that nothing is missed before its reader is attached. */
  accept(route: SocketRoute, socket: WebSocket): Effect.Effect<void>;
}

function reply(response: ServerResponse, status: number, text = ""): void {
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store" });
  response.end(text);
}

function refuseUpgrade(connection: Duplex, status: string): void {
  connection.end(`HTTP/1.1 ${status}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`);
}

function pathOf(request: IncomingMessage): string {
  return request.url?.split("?")[0] ?? "";
}

function servePage(folder: string): (request: IncomingMessage, response: ServerResponse) => void {
  if (!existsSync(folder)) {
    return (_request, response) => reply(response, 404, "This build has no page. Run `npm run build`.");
  }
  return sirv(folder, {
    etag: true,
    setHeaders: (response) => response.setHeader("Cache-Control", "no-cache"),
    onNoMatch: (_request, response) => reply(response, 404, "There is nothing at this address."),
  });
}

/** The page keeps its token in its origin's storage, so the port stays the same whenever it is free. */
const listenOnUsualPort = Effect.fnUntraced(function* (server: Server) {
  const store = yield* Store;
  const usual = Number((yield* store.recall(PORT_KEY)) ?? 0);
  yield* listen(server, { host: LOOPBACK, port: usual }).pipe(
    Effect.catch(() => listen(server, { host: LOOPBACK, port: 0 })),
    Effect.mapError(
      ({ message }) =>
        new CannotListen({ message: `Cannot listen on ${LOOPBACK}: ${message}. Is loopback up?` }),
    ),
  );

  const { port } = server.address() as AddressInfo;
  yield* store.remember(PORT_KEY, String(port));
  return port;
});

/** Serves the page and its two sockets on loopback, and gives the origin. */
export const startWebServer = Effect.fnUntraced(function* ({ tokens, document, accept }: WebServerOptions) {
  const page = servePage(join((yield* Home).distribution, "ui"));
  const server = createServer();
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: limits.requestBytes,
    handleProtocols: () => SOCKET_PROTOCOL,
  });
  yield* Effect.addFinalizer(() =>
    Effect.sync(() => {
      for (const socket of sockets.clients) {
        socket.terminate();
      }
      server.close().closeAllConnections();
    }),
  );

  const port = yield* listenOnUsualPort(server);
  const run = yield* FiberSet.makeRuntime();

  const answer = Effect.fnUntraced(function* (request: IncomingMessage, response: ServerResponse) {
    response.setHeaders(new Map(Object.entries(securityHeaders(port))));
    const forGuest = guestRoute(request);
    const refusal = foreignness(forGuest ? { host: request.headers.host } : request.headers, port);
    if (refusal !== undefined) {
      return reply(response, 403, refusal);
    }

    const route = `${request.method} ${pathOf(request)}`;
    if (route === `POST ${routes.redeem}`) {
      const token = yield* tokens.redeem(bearerToken(request.headers));
      if (token === undefined) {
        return reply(response, 401, "This link has been used or has expired. Run `ember url` for a new one.");
      }
      response.writeHead(200, { "Content-Type": "application/json", "Cache-Control": "no-store" });
      response.end(JSON.stringify({ token }));
    } else if (route === `GET ${routes.check}`) {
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
  });

  const upgrade = Effect.fnUntraced(function* (request: IncomingMessage, connection: Duplex, head: Buffer) {
    const route = pathOf(request);
    if (foreignness(request.headers, port) !== undefined) {
      return refuseUpgrade(connection, "403 Forbidden");
    }
    if (!(yield* tokens.isValid(socketToken(request.headers)))) {
      return refuseUpgrade(connection, "401 Unauthorized");
    }
    if (route !== routes.control && route !== routes.terminal) {
      return refuseUpgrade(connection, "404 Not Found");
    }

    sockets.handleUpgrade(request, connection, head, (socket) => {
      socket.on("error", () => socket.terminate());
      socket.pause();
      run(accept(route, socket));
    });
  });

  server.on("request", (request, response) => run(answer(request, response)));
  server.on("upgrade", (request, connection, head) => {
    connection.on("error", () => connection.destroy());
    run(upgrade(request, connection, head));
  });
  return `http://${LOOPBACK}:${port}`;
});
