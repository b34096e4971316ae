/** A window's two sockets to a built host, with no page behind them. */
import { once } from "node:events";
import { WebSocket } from "ws";
import { LINK_PARAMETER, routes, socketProtocols } from "../../../src/domain/host/routes.ts";
import { decodeHostFrame, encodeFrame, type ViewerFrame } from "../../../src/domain/terminal/frames.ts";
import type { Host } from "./host.ts";

export type WindowAccess = Awaited<ReturnType<typeof windowAccess>>;

/** Redeems a link, as a page does. */
export async function windowAccess(host: Host) {
  const link = new URL((await host.call("url")).url);
  const code = new URLSearchParams(link.hash.slice(1)).get(LINK_PARAMETER);
  const headers = { authorization: `Bearer ${code}`, origin: link.origin };
  const { token } = await (await fetch(link.origin + routes.redeem, { method: "POST", headers })).json();

  async function dial(route: string): Promise<WebSocket> {
    const socket = new WebSocket(`ws://${link.host}${route}`, socketProtocols(token), {
      origin: link.origin,
    });
    await once(socket, "open");
    return socket.on("error", () => socket.terminate());
  }

  return {
    dial,
    control: async () => controlOver(await dial(routes.control)),
    view: async (pane: string, { acknowledges = true } = {}) =>
      viewerOver(await dial(routes.terminal), pane, acknowledges),
  };
}

/** Effect's RPC, as it is on the wire. */
function controlOver(socket: WebSocket) {
  const waiting = new Map<string, PromiseWithResolvers<unknown>>();
  let requests = 0;
  const send = (message: object) => socket.send(JSON.stringify(message));

  socket.on("message", (data) => {
    const { _tag: kind, requestId, values, exit } = JSON.parse(String(data));
    const request = waiting.get(String(requestId));
    waiting.delete(String(requestId));
    if (kind === "Chunk") {
      send({ _tag: "Ack", requestId });
      request?.resolve(values[0]);
    } else if (exit?._tag === "Success") {
      request?.resolve(exit.value?.value);
    } else {
      request?.reject(new Error(exit.cause[0]?.error?.message ?? JSON.stringify(exit)));
    }
  });
  socket.on("close", () => {
    for (const request of waiting.values()) {
      request.reject(new Error("The host stopped before it answered."));
    }
  });

  function request(tag: string, payload: object) {
    if (socket.readyState !== socket.OPEN) {
      return Promise.reject(new Error("No host is running."));
    }
    requests += 1;
    const answer = Promise.withResolvers();
    waiting.set(String(requests), answer);
    send({ _tag: "Request", id: String(requests), tag, payload, headers: [] });
    return answer.promise;
  }

  return {
    socket,
    run: (command: string, input: object = {}) => request("Run", { command, input, session: null }),
    /** Gives the topic's first event, and goes on watching until the socket closes. */
    watch: (subject: object) => request("Watch", { subject }),
  };
}

function viewerOver(socket: WebSocket, pane: string, acknowledges: boolean) {
  const channel = 1;
  const received: Uint8Array[] = [];
  let unacknowledged = 0;
  let isAcknowledging = acknowledges;
  const send = (frame: ViewerFrame) => socket.send(encodeFrame(frame));

  function acknowledge() {
    if (isAcknowledging && unacknowledged > 0) {
      send({ kind: "ack", channel, count: unacknowledged });
      unacknowledged = 0;
    }
  }

  socket.on("message", (data: Buffer) => {
    const frame = decodeHostFrame(data);
    if ("bytes" in frame) {
      received.push(frame.bytes);
      unacknowledged += frame.bytes.length;
      acknowledge();
    }
  });
  send({ kind: "attach", channel, pane, size: { columns: 100, rows: 30 } });

  return {
    socket,
    send,
    text: () => Buffer.concat(received).toString(),
    type: (text: string) => send({ kind: "input", channel, bytes: Buffer.from(text) }),
    startAcknowledging() {
      isAcknowledging = true;
      acknowledge();
    },
  };
}
