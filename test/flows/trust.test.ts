import { statSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { WebSocket } from "ws";
import { callHost, hostAddress } from "../../src/client/hostSocket.ts";
import { routes, socketProtocols } from "../../src/domain/host/routes.ts";
import { limits } from "../../src/domain/limits.ts";
import { DAY_MILLISECONDS } from "../../src/domain/time/durations.ts";
import { type Harness, startHarness } from "../harness.ts";

function ask(harness: Harness, method: string, path: string, headers: Record<string, string> = {}) {
  return new Promise<{ status?: number; body: string; headers: Record<string, unknown> }>(
    (resolve, reject) => {
      const sent = request(`${harness.url}${path}`, { method, headers, agent: false }, async (response) => {
        const body = Buffer.concat(await response.toArray()).toString();
        resolve({ status: response.statusCode, body, headers: response.headers });
      });
      sent.on("error", reject).end();
    },
  );
}

/** 101 if the socket opens, else the status that it was refused with. */
function upgrade(harness: Harness, path: string, protocols: string[], headers: Record<string, string> = {}) {
  return new Promise<number | undefined>((resolve) => {
    const socket = new WebSocket(`${harness.url.replace("http", "ws")}${path}`, protocols, { headers });
    socket.on("error", () => undefined);
    socket.on("unexpected-response", (_request, response) => resolve(response.statusCode));
    socket.on("open", () => {
      socket.close();
      resolve(101);
    });
  });
}

const bearer = (secret: string) => ({ authorization: `Bearer ${secret}` });
const newCode = async (harness: Harness) => (await harness.run("url")).url.split("#link=")[1] as string;

async function signIn(harness: Harness): Promise<string> {
  return JSON.parse((await ask(harness, "POST", routes.redeem, bearer(await newCode(harness)))).body).token;
}

describe.each([routes.control, routes.terminal])("the socket %s", (path) => {
  it("opens only with a token, from Ember's own page", async () => {
    const harness = await startHarness();
    const protocols = socketProtocols(await signIn(harness));
    const { port } = new URL(harness.url);

    expect({
      own: await upgrade(harness, path, protocols, { origin: harness.url }),
      foreignOrigin: await upgrade(harness, path, protocols, { origin: "https://site.example" }),
      devServer: await upgrade(harness, path, protocols, { origin: "http://127.0.0.1:5173" }),
      sandboxedFrame: await upgrade(harness, path, protocols, { origin: "null" }),
      foreignHost: await upgrade(harness, path, protocols, { host: `site.example:${port}` }),
      noToken: await upgrade(harness, path, ["ember"], { origin: harness.url }),
      wrongToken: await upgrade(harness, path, socketProtocols("0".repeat(64))),
      linkAsToken: await upgrade(harness, path, socketProtocols(await newCode(harness))),
    }).toEqual({
      own: 101,
      foreignOrigin: 403,
      devServer: 403,
      sandboxedFrame: 403,
      foreignHost: 403,
      noToken: 401,
      wrongToken: 401,
      linkAsToken: 401,
    });
  });
});

describe("over HTTP", () => {
  it("a foreign Host or Origin is refused, even for the page, and does not use a link up", async () => {
    const harness = await startHarness();
    const link = bearer(await newCode(harness));
    const rebound = `site.example:${new URL(harness.url).port}`;

    expect((await ask(harness, "GET", "/", { host: rebound })).status).toBe(403);
    expect((await ask(harness, "POST", routes.redeem, { ...link, host: rebound })).status).toBe(403);
    expect(
      (await ask(harness, "POST", routes.redeem, { ...link, origin: "https://site.example" })).status,
    ).toBe(403);
    expect((await ask(harness, "POST", routes.redeem, link)).status).toBe(200);
  });

  it("a preflight from another origin is granted nothing", async () => {
    const harness = await startHarness();
    for (const origin of ["https://site.example", "http://127.0.0.1:5173", "null"]) {
      const asking = {
        "access-control-request-method": "POST",
        "access-control-request-headers": "authorization",
      };
      const { status, headers } = await ask(harness, "OPTIONS", routes.redeem, { origin, ...asking });
      expect([status, Object.keys(headers).filter((name) => name.startsWith("access-control"))]).toEqual([
        403,
        [],
      ]);
    }
  });

  it("a window's token lapses once it has gone unused for too long", async () => {
    const first = await startHarness();
    const token = bearer(await signIn(first));
    const after = async (earlier: Harness, days: number) =>
      earlier.restart({ startTime: (await earlier.now()) + days * DAY_MILLISECONDS });

    const second = await after(first, limits.windowTokenDays - 1);
    expect((await ask(second, "GET", routes.check, token)).status).toBe(204);
    const third = await after(second, limits.windowTokenDays + 1);
    expect((await ask(third, "GET", routes.check, token)).status).toBe(401);
  });

  it("a link works once, and for ten minutes", async () => {
    const harness = await startHarness();
    const [used, kept] = [bearer(await newCode(harness)), bearer(await newCode(harness))];
    const attempts = await Promise.all([1, 2, 3].map(() => ask(harness, "POST", routes.redeem, used)));
    expect(attempts.map(({ status }) => status).sort()).toEqual([200, 401, 401]);

    await harness.advance("11 minutes");
    expect((await ask(harness, "POST", routes.redeem, kept)).status).toBe(401);
  });

  it("a window's token outlasts a restart, and a missing one is refused", async () => {
    const first = await startHarness();
    const token = await signIn(first);
    const second = await first.restart();
    expect((await ask(second, "GET", routes.check, bearer(token))).status).toBe(204);
    expect((await ask(second, "GET", routes.check)).status).toBe(401);
  });

  it("nothing may frame the page, and it sets no cookie", async () => {
    const harness = await startHarness();
    const { headers } = await ask(harness, "POST", routes.redeem, bearer(await newCode(harness)));
    expect(headers["content-security-policy"]).toContain("frame-ancestors 'none'");
    expect(headers["set-cookie"]).toBeUndefined();
  });
});

describe("on the local socket", () => {
  it("a pane's token is the person's at a prompt, and the agent's while one runs there", async () => {
    const harness = await startHarness();
    const { id, program } = await harness.session();
    const token = program.launch.environment.EMBER_BRIDGE_TOKEN;
    const run = (command: string, input = {}) =>
      callHost(harness.home.paths, { kind: "run", command, input, cwd: "/", token });
    expect(await run("rename", { name: "mine" })).toMatchObject({ ok: true, value: { id } });

    program.inspection = { foreground: { pid: 2, argv: ["claude"] }, cwd: null };
    expect(await run("list")).toMatchObject({ ok: true });
    for (const [command, input] of Object.entries({
      url: {},
      type: { text: "y" },
      set: { path: "a", value: "b" },
    })) {
      expect(await run(command, input), command).toMatchObject({ ok: false, kind: "refused" });
    }
    expect(await callHost(harness.home.paths, { kind: "stop", token })).toMatchObject({ kind: "refused" });
    expect(await upgrade(harness, routes.control, socketProtocols(token ?? ""))).toBe(401);

    program.inspection = { foreground: null, cwd: null };
    expect(await run("url")).toMatchObject({ ok: true });

    await harness.run("close", { session: id });
    expect(await run("url")).toMatchObject({ ok: false, kind: "refused" });
  });

  it("nonsense and an oversized request get an answer, and the host goes on", async () => {
    const harness = await startHarness();
    const send = async (text: string) => {
      const socket = connect(hostAddress(harness.home.paths));
      socket.write(text);
      return JSON.parse(Buffer.concat(await socket.toArray()).toString());
    };

    expect(await send("not json\n")).toMatchObject({ ok: false, kind: "usage" });
    expect((await send("x".repeat(9 * 2 ** 20))).message).toContain("limit of 8 MB");
    expect(await send('{"kind":"run","command":"constructor","input":{}}\n')).toMatchObject({
      kind: "usage",
    });
    expect(await send('{"kind":"hello"}\n')).toMatchObject({ ok: true, value: { pid: process.pid } });
  });

  it.skipIf(process.platform === "win32")("only the owner can reach it, or the state", async () => {
    const { paths } = (await startHarness({ config: {} })).home;
    const modes = [paths.root, join(paths.root, "host.sock"), paths.database].map(
      (path) => statSync(path).mode & 0o777,
    );
    expect(modes).toEqual([0o700, 0o600, 0o600]);
  });
});
