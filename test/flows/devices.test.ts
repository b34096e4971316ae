import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import * as Stream from "effect/Stream";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { Store } from "../../services/Store.ts";
import { commandTable } from "../../src/domain/commands/table.ts";
import { pairingCodeIn } from "../../src/domain/device/address.ts";
import { objectionToCall } from "../../src/domain/device/rights.ts";
import { routes, socketProtocols } from "../../src/domain/host/routes.ts";
import { type Harness, startHarness } from "../harness.ts";

const PHONE = { host: "phone.test", origin: "https://phone.test" };
const config = {
  labs: { phone: true, phoneAddress: " HTTPS://Phone.test:443/ " },
  profiles: { work: { command: "sh", env: { KEY: "a secret" } } },
};

async function ask(host: Harness, route: string, bearer: string, headers: object = PHONE) {
  const method = route.startsWith(routes.check) ? "GET" : "POST";
  const options = { method, agent: false, headers: { ...headers, authorization: `Bearer ${bearer}` } };
  const [response] = await once(request(`${host.url}${route}`, options).end(), "response");
  const body = (await response.toArray()).join("");
  return { status: response.statusCode, token: response.statusCode === 200 ? JSON.parse(body).token : "" };
}

/** The open socket, or the status that refused it. */
function dial(host: Harness, token: string, headers: object = PHONE, route: string = routes.control) {
  const socket = new WebSocket(`${host.url}${route}`, socketProtocols(token), { headers });
  return new Promise((resolve) => {
    socket.on("open", () => resolve(socket));
    socket.on("error", ({ message }) => resolve(Number(/\d{3}/.exec(message))));
  });
}

const newCode = async (host: Harness) => pairingCodeIn((await host.run("device pair")).url);
const pair = async (host: Harness, name = "Pixel") =>
  (await ask(host, `${routes.pair}?name=${name}`, await newCode(host))).token;

test("the phone is off until it is turned on and has an HTTPS address", async () => {
  const host = await startHarness();
  await expect(host.run("device pair")).rejects.toThrow("The phone is off");
  await host.run("set", { path: "labs.phone", value: "true" });
  await expect(host.run("device pair")).rejects.toThrow("needs an HTTPS address");
  for (const value of ["http://phone.test", "phone.test", "https://phone.test/ember", "https://*.test"]) {
    await expect(host.run("set", { path: "labs.phoneAddress", value })).rejects.toThrow("an HTTPS address");
  }
  expect((await ask(host, routes.check, "x")).status).toBe(403);
});

test("a code works once, expires and can be taken back, and a window's secrets do not cross over", async () => {
  const host = await startHarness({ config });
  const redeem = async (code, headers?) => (await ask(host, routes.pair, code, headers)).status;

  const replaced = await newCode(host);
  const expired = await newCode(host);
  expect(await redeem(replaced)).toBe(401);
  await host.advance("301 seconds");
  expect(await redeem(expired)).toBe(401);
  const cancelled = await newCode(host);
  await host.run("device cancel");
  expect(await redeem(cancelled)).toBe(401);

  const code = await newCode(host);
  expect(await redeem(code, {})).toBe(405);
  expect(await redeem(code, { ...PHONE, origin: "https://other.test" })).toBe(403);
  expect((await ask(host, routes.redeem, code, {})).status).toBe(401);
  const both = await Promise.all([ask(host, routes.pair, code), ask(host, routes.pair, code)]);
  expect(both.map(({ status }) => status).sort()).toEqual([200, 401]);
  const token = both[0].token || both[1].token;

  const link = (await host.run("url")).url.split("=")[1];
  expect([await redeem(link), (await ask(host, routes.redeem, link)).status]).toEqual([401, 405]);
  const windowToken = (await ask(host, routes.redeem, link, {})).token;
  expect(await dial(host, windowToken)).toBe(401);
  expect(await dial(host, windowToken, { "x-forwarded-for": "127.0.0.1" })).toBe(403);
  expect(await dial(host, token, {})).toBe(401);
  expect(await dial(host, token, PHONE, routes.terminal)).toBe(404);
  expect(await dial(host, token, { host: PHONE.host })).toBe(403);
  expect(await dial(host, token, { ...PHONE, origin: "http://phone.test" })).toBe(403);
  expect(await dial(host, token, { ...PHONE, host: "phone.test:8443" })).toBe(403);

  const { root } = host.home.paths;
  const files = readdirSync(root).filter((name) => name.startsWith("state.db"));
  const stored = files.map((name) => readFileSync(join(root, name), "latin1")).join("");
  expect([stored.includes("Phone"), stored.includes(token)]).toEqual([true, false]);
  expect((await ask(await host.restart(), routes.check, token)).status).toBe(204);
});

test("revoking a device, or turning the phone off, cuts its connection", async () => {
  const host = await startHarness({ config });
  const tokens = [await pair(host), await pair(host, "pixel")];
  const [first, second] = await Promise.all(tokens.map((token) => dial(host, token)));
  await expect
    .poll(() => host.run("device list"))
    .toMatchObject(["Pixel", "pixel 2"].map((name) => ({ name, connected: true, mayType: false })));

  await expect(host.run("device revoke")).rejects.toThrow("Name one device");
  await Promise.all([once(first, "close"), host.run("device revoke", { device: "PIXEL" })]);
  expect(await dial(host, tokens[0])).toBe(401);
  expect(second.readyState).toBe(WebSocket.OPEN);

  const code = await newCode(host);
  await Promise.all([once(second, "close"), host.run("set", { path: "labs.phone", value: "false" })]);
  expect(await dial(host, tokens[1])).toBe(403);
  await host.run("set", { path: "labs.phone", value: "true" });
  expect((await ask(host, routes.check, tokens[1])).status).toBe(204);
  expect((await ask(host, routes.pair, code)).status).toBe(401);
});

test("a device has only what is on its list, and typing is granted apart", async () => {
  const allowed = (mayType) =>
    commandTable
      .flatMap(({ name }) => (objectionToCall({ id: "d", mayType }, name, {}) ? [] : [name]))
      .sort();
  const reading = "answer,brief cancel,brief resend,orchestrator stop,panel answer,panel dismiss";
  expect(allowed(false).join()).toBe(`${reading},question press,read,seen,send,todo edit,todo read`);
  expect(allowed(true).filter((name) => !allowed(false).includes(name))).toEqual([
    ...["key", "orch", "orchestrator continue", "orchestrator retry", "type"],
  ]);

  const host = await startHarness({ config });
  await pair(host);
  const [{ id }] = await host.run("device list");
  const { id: session } = await host.session();
  const target = host.target.forDevice(id);
  const caller = { rights: "person", via: "window", session: null, cwd: null };
  const run = (command, input = {}) => host.use(target.run(command, input, caller));
  const watch = (topic) => host.use(Stream.runHead(target.watch({ topic })));

  await expect(run("type", { session, text: "ls" })).rejects.toThrow("may not type");
  await expect(run("send", { session, brief: "ls" })).rejects.toThrow(/agent/);
  await expect(run("brief resend", { brief: "b1", to: session })).rejects.toThrow('may not give "to"');
  await expect(run("question press", { question: "q", key: "enter" })).rejects.toThrow("has been shown");
  await expect(run("device typing", { device: id, state: "on" })).rejects.toThrow("may not run");
  await expect(run("constructor")).rejects.toThrow("may not run");
  await expect(watch("config")).rejects.toThrow("may not watch");
  expect(JSON.stringify(await watch("device"))).toMatch(/^(?!.*a secret).*Pixel/);

  await host.run("panel draw", { session, content: "# A secret plan" });
  expect((await watch("panels")).value.panels).toMatchObject([{ documents: [{}], url: null }]);

  await expect(host.run("device pair", {}, { rights: "agent", session })).rejects.toThrow(/person|people/);
  await host.run("device typing", { device: id, state: "on" });
  expect((await run("type", { session, text: "ls" })).value).toEqual({ id: session });
  await host.run("device revoke", { all: true });
  await expect(run("read", { session })).rejects.toThrow("shut out");
});

test("a host stays for a paired device, and a device that stays away lapses", async () => {
  const host = await startHarness({ config });
  const token = await pair(host);
  let hasStopped = false;
  void host.untilStopped().then(() => {
    hasStopped = true;
  });
  await host.advance("15 minutes");
  expect(hasStopped).toBe(false);

  await host.use(Store.use(({ write }) => write(["UPDATE devices SET seen_at = 0"])));
  const later = await host.restart();
  expect((await ask(later, routes.check, token)).status).toBe(401);
  expect(await later.run("device list")).toEqual([]);
});
