/** What travels on a window's two sockets. Each effect here lasts as long as its socket. */
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as NetAddress from "effect/net/NetAddress";
import * as RpcSerialization from "effect/rpc/RpcSerialization";
import * as RpcServer from "effect/rpc/RpcServer";
import * as Socket from "effect/socket/Socket";
import { SocketServer } from "effect/socket/SocketServer";
import type { WebSocket } from "ws";
import type { BridgeTarget, ControlTarget } from "../../services/Bridge.ts";
import { ControlApi } from "../../src/domain/host/api.ts";
import { decodeViewerFrame, encodeFrame } from "../../src/domain/terminal/frames.ts";

const MALFORMED_DATA = 1003;

function untilClosed(socket: WebSocket): Effect.Effect<void> {
  return Effect.callback((resume) => {
    if (socket.readyState === socket.CLOSED) {
      resume(Effect.void);
    }
    socket.once("close", () => resume(Effect.void));
  });
}

/** Effect's RPC takes its connections from a server. This one has a single connection to give. */
function serverOf(socket: WebSocket): Layer.Layer<SocketServer> {
  const connection = Socket.fromWebSocket(Effect.succeed(socket as Socket.WebSocketLike), {
    disableReconnects: true,
  });
  return Layer.succeed(SocketServer, {
    address: NetAddress.unixPathAddress("window"),
    run: (handle) => Effect.flatMap(connection, handle).pipe(Effect.ignore, Effect.andThen(Effect.never)),
  });
}

export function serveControl(socket: WebSocket, target: ControlTarget): Effect.Effect<void> {
  const handlers = ControlApi.toLayer({
    Run: ({ command, input, session }) =>
      target.run(command, input, { rights: "person", via: "window", session, cwd: null }),
    Watch: ({ subject }) => target.watch(subject),
  });

  const server = RpcServer.layer(ControlApi, { disableTracing: true, disableFatalDefects: true }).pipe(
    Layer.provide([handlers, RpcServer.layerProtocolSocketServer]),
    Layer.provide([serverOf(socket), RpcSerialization.layerJson]),
  );
  // Without a fresh build, two windows would share one memoised protocol layer.
  return Effect.raceFirst(Layer.launch(Layer.fresh(server)), untilClosed(socket));
}

export function serveTerminals(socket: WebSocket, target: BridgeTarget): Effect.Effect<void> {
  const connect = () => {
    const viewer = target.connectViewer((frame) => socket.send(encodeFrame(frame)));
    socket.on("message", (data: Buffer) => {
      const frame = decodeViewerFrame(data);
      if (frame === undefined) {
        socket.close(MALFORMED_DATA);
      } else {
        viewer.receive(frame);
      }
    });
    socket.resume();
    return viewer;
  };

  return Effect.acquireUseRelease(
    Effect.sync(connect),
    () => untilClosed(socket),
    (viewer) => Effect.sync(() => viewer.close()),
  );
}
