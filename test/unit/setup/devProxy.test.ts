import { once } from "node:events";
import { createServer as createHttpServer, request } from "node:http";
import { createServer } from "vite";
import { expect, it, onTestFinished } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { hostProxy } from "../../../scripts/dev/proxy.ts";
import { routes } from "../../../src/domain/host/routes.ts";
import { folderWith } from "../../support/folderWith.ts";

it("the dev proxy rewrites Host and Origin for its own page, and for no other", async () => {
  const reached = [];
  const note = ({ headers }) => reached.push(`${headers.host} ${headers.origin}`);
  const host = createHttpServer((incoming, response) => response.end(String(note(incoming))));
  new WebSocketServer({ server: host }).on("connection", (_socket, incoming) => note(incoming));
  await once(host.listen(0, "127.0.0.1"), "listening");
  const hostAddress = `127.0.0.1:${host.address().port}`;

  const vite = await createServer({
    root: folderWith(),
    configFile: false,
    logLevel: "silent",
    server: { host: "127.0.0.1", port: 0, watch: null, proxy: hostProxy(`http://${hostAddress}`) },
  });
  await vite.listen();
  onTestFinished(async () => {
    await vite.close();
    host.close();
  });
  const own = new URL(vite.resolvedUrls.local[0]).origin;

  async function status(headers) {
    const [response] = await once(request(own + routes.check, { headers, agent: false }).end(), "response");
    return response.resume().statusCode;
  }
  function connects(origin) {
    const socket = new WebSocket(own + routes.control, { origin });
    return new Promise((resolve) => {
      socket.on("open", () => resolve(true)).on("error", () => resolve(false));
    }).finally(() => socket.terminate());
  }

  expect(await status({ origin: "http://127.0.0.1:1" })).toBe(404);
  expect(await status({ host: "other.localhost" })).toBe(404);
  expect(await connects("https://example.com")).toBe(false);
  expect(reached).toEqual([]);

  expect(await status({ origin: own })).toBe(200);
  expect(await connects(own)).toBe(true);
  expect(reached).toEqual(Array(2).fill(`${hostAddress} http://${hostAddress}`));
});
