import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import type { WebSocket } from "ws";
import {
  Bridge,
  type BridgeTarget,
  type CannotListen,
  type LinkSocket,
  type TokenHolder,
} from "../../services/Bridge.ts";
import type { Devices } from "../../services/Devices.ts";
import { Home } from "../../services/Home.ts";
import { Store, type StoreFailed } from "../../services/Store.ts";
import { bridgeUrl } from "../../src/domain/host/homePaths.ts";
import type { LocalResponse } from "../../src/domain/host/localProtocol.ts";
import { LINK_PARAMETER, routes } from "../../src/domain/host/routes.ts";
import { answerLocalRequest } from "./localRequests.ts";
import { startLocalSocket } from "./localSocket.ts";
import { makePhoneDoor } from "./phoneDoor.ts";
import { hashOf, newSecret } from "./secrets.ts";
import { startWebServer } from "./webServer.ts";
import { makeWindowDoor } from "./windowDoor.ts";
import { serveControl, serveTerminals } from "./windowSockets.ts";
import { makeWindowTokens } from "./windowTokens.ts";

const STOPPING: LocalResponse = {
  ok: false,
  kind: "failed",
  message: "The host is stopping. Try again in a moment.",
  stopping: true,
};

export const BridgeLive: Layer.Layer<Bridge, CannotListen | StoreFailed, Devices | Home | Store> =
  Layer.effect(
    Bridge,
    Effect.gen(function* () {
      const { build } = yield* Home;
      const tokens = yield* makeWindowTokens;
      const served = yield* Deferred.make<BridgeTarget>();
      const ended = yield* Deferred.make<void>();
      const holders = new Map<string, TokenHolder>();

      let clients = 0;
      let lastLeftAt = yield* Clock.currentTimeMillis;

      const arrive = Effect.sync(() => clients++);
      const leave = Effect.map(Clock.currentTimeMillis, (now) => {
        clients--;
        lastLeftAt = now;
      });

      function asClient<Value>(use: (target: BridgeTarget) => Effect.Effect<Value>): Effect.Effect<Value> {
        return Effect.acquireUseRelease(
          arrive,
          () => Effect.flatMap(Deferred.await(served), use),
          () => leave,
        );
      }

      function asSocketClient(socket: WebSocket, use: (target: BridgeTarget) => Effect.Effect<void>) {
        return asClient(use).pipe(
          Effect.raceFirst(Deferred.await(ended)),
          Effect.ensuring(Effect.sync(() => socket.terminate())),
        );
      }

      // A repair is news once. Any other trouble is told for as long as it lasts.
      let isRepairTold = false;
      const warning = Effect.map((yield* Store).trouble, (trouble) => {
        const isStale = trouble?.kind === "repaired" && isRepairTold;
        isRepairTold ||= trouble?.kind === "repaired";
        return isStale ? undefined : trouble?.message;
      });

      const answerLocally = (line: string, socket: LinkSocket): Effect.Effect<LocalResponse> =>
        asClient((target) => {
          if (Deferred.isDoneUnsafe(ended)) {
            return Effect.succeed(STOPPING);
          }
          const hello = { pid: process.pid, url, build };
          const link = Effect.raceFirst(target.serveLink(socket), Deferred.await(ended));
          return answerLocalRequest(line, {
            target,
            hello,
            link,
            warning,
            holderOf: (token) => holders.get(hashOf(token)),
          });
        });

      // The socket comes first: it is what tells a second host to leave.
      const address = yield* startLocalSocket(answerLocally);
      const url: string = yield* startWebServer({
        window: yield* makeWindowDoor({
          tokens,
          document: (path) => Effect.flatMap(Deferred.await(served), (target) => target.document(path)),
          accept: (route, socket) =>
            asSocketClient(socket, (target) =>
              (route === routes.control ? serveControl : serveTerminals)(socket, target),
            ),
        }),
        phone: yield* makePhoneDoor((device, socket) =>
          asSocketClient(socket, (target) => serveControl(socket, target.forDevice(device))),
        ),
      });

      return Bridge.of({
        url,
        newLink: Effect.map(tokens.newLinkCode, (code) => `${url}/#${LINK_PARAMETER}=${code}`),

        grant: Effect.fnUntraced(function* (holder) {
          const token = newSecret();
          yield* Effect.acquireRelease(
            Effect.sync(() => holders.set(hashOf(token), holder)),
            () => Effect.sync(() => holders.delete(hashOf(token))),
          );
          if (holder.session === null) {
            yield* Effect.acquireRelease(arrive, () => leave);
          }
          return {
            ...(holder.session === null ? {} : { EMBER_SESSION: holder.session }),
            EMBER_BRIDGE_URL: bridgeUrl(address),
            EMBER_BRIDGE_TOKEN: token,
          };
        }),

        serve: (target) =>
          Effect.acquireRelease(Deferred.succeed(served, target), () =>
            Deferred.succeed(ended, undefined),
          ).pipe(Effect.asVoid),

        lastUsed: Effect.map(Clock.currentTimeMillis, (now) => (clients > 0 ? now : lastLeftAt)),
      });
    }),
  );
