import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import { WebSocketServer } from "ws";
import { CannotListen } from "../../services/Bridge.ts";
import { Store } from "../../services/Store.ts";
import { SOCKET_PROTOCOL } from "../../src/domain/host/routes.ts";
import { limits } from "../../src/domain/limits.ts";
import { isOwnHost } from "./guards.ts";
import type { Door } from "./http.ts";
import { listen } from "./listen.ts";

const PORT_KEY = "port";
const LOOPBACK = "127.0.0.1";

export interface Doors {
  window(port: number): Door;
  phone(request: IncomingMessage): Effect.Effect<Door | undefined>;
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

/** Otherwise the client would wait for ever, and nothing would say why. */
function hangUpOnBug(connection: { destroy(): void }) {
  return (answer: Effect.Effect<void>) =>
    Effect.catchDefect(answer, (defect) => {
      connection.destroy();
      return Effect.logError("An HTTP request hit a bug", Cause.die(defect));
    });
}

/** Listens on loopback alone, hands each request to the door that its `Host` names, and gives the origin. */
export const startWebServer = Effect.fnUntraced(function* (doors: Doors) {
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
  const windowDoor = doors.window(port);

  const doorFor = Effect.fnUntraced(function* (request: IncomingMessage) {
    return isOwnHost(request.headers, port) ? windowDoor : ((yield* doors.phone(request)) ?? windowDoor);
  });

  const upgrade = Effect.fnUntraced(function* (request: IncomingMessage, connection: Duplex, head: Buffer) {
    const admission = yield* (yield* doorFor(request)).admit(request);
    if (typeof admission === "string") {
      connection.end(`HTTP/1.1 ${admission}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`);
      return;
    }

    sockets.handleUpgrade(request, connection, head, (socket) => {
      socket.on("error", () => socket.terminate());
      socket.pause();
      run(admission(socket));
    });
  });

  server.on("request", (request, response) =>
    run(
      Effect.flatMap(doorFor(request), (door) => door.answer(request, response)).pipe(hangUpOnBug(response)),
    ),
  );
  server.on("upgrade", (request, connection, head) => {
    connection.on("error", () => connection.destroy());
    run(upgrade(request, connection, head).pipe(hangUpOnBug(connection)));
  });
  return `http://${LOOPBACK}:${port}`;
});
