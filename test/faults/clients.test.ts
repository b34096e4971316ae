import { once } from "node:events";
import { connect, type NetConnectOpts } from "node:net";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { hostAddress } from "../../src/client/hostSocket.ts";
import { routes } from "../../src/domain/host/routes.ts";
import { scratchEmber } from "../support/scratchEmber.ts";
import { expectClear, hostOf, isLinux, refusalOf, soon } from "./support/host.ts";
import { MEGABYTE, type Probe, startProbedHost } from "./support/probe.ts";
import { seeded } from "./support/seed.ts";
import { type WindowAccess, windowAccess } from "./support/window.ts";

const MALFORMED_DATA = 1003;
const NOISE = seeded(fc.uint8Array({ minLength: 1, maxLength: 2000, size: "max" }), 40);
const ODD_JSON = seeded(fc.jsonValue({ maxDepth: 3 }), 40);

const ember = scratchEmber();
const host = hostOf(ember);
let probe: Probe;
let access: WindowAccess;
let bystander: string;

beforeAll(async () => {
  probe = await startProbedHost(ember, host);
  access = await windowAccess(host);
  bystander = await host.shell();
});
afterEach(async () => {
  await host.expectEcho(bystander);
  expect(await host.pid()).toBe(probe.pid);
  expect(host.log()).toBe("");
});
afterAll(ember.dispose);

/** All that the test's own host answers before it hangs up. */
function answerTo(address: NetConnectOpts, ...pieces: Array<Uint8Array | string>): Promise<string> {
  const connection = connect(address);
  connection.setTimeout(60_000, () => connection.destroy(new Error(`No answer to ${pieces[0]}`)));
  // In one write, since a host that has hung up on the first piece would answer the next with a reset.
  connection.write(Buffer.concat(pieces.map((piece) => Buffer.from(piece))));
  return text(connection);
}

test.runIf(isLinux)(
  "a viewer that never acknowledges holds up nobody, and catches up when it does",
  async () => {
    const session = await host.shell();
    const stuck = await access.view(session, { acknowledges: false });
    const reading = await access.view(session);
    await soon(reading.text).toContain("$");

    async function flood(round: number) {
      reading.type(`yes "$(seq -s ' ' 30)" | head -c ${16 * MEGABYTE}; echo over-$((${round} * 7))\r`);
      await host.shows(session, `over-${round * 7}`);
      await soon(reading.text).toContain(`over-${round * 7}`);
      return (await probe.measure()).liveBytes;
    }
    const before = await flood(1);
    expect((await flood(2)) - before).toBeLessThan(4 * MEGABYTE);
    expect(stuck.text().length).toBeLessThan(MEGABYTE);

    stuck.startAcknowledging();
    await soon(stuck.text).toContain("over-14");
    stuck.socket.close();
    reading.socket.close();
    await host.call("close", { session });
  },
);

test("rubbish on the local socket is answered with what to do", async () => {
  const address = { path: hostAddress(host.paths) };
  const lines = [
    ...NOISE,
    ...ODD_JSON.map((value) => JSON.stringify(value)),
    '{"kind":"run"}',
    "[".repeat(1e5),
  ];
  for (const line of lines) {
    const { ok, message } = JSON.parse(await answerTo(address, line, "\n"));
    expect(ok).toBe(false);
    expectClear(message, /cannot read this request/, /ember host restart/);
  }

  for (const input of ODD_JSON) {
    expectClear(await refusalOf(host.call("rename", input)), /^Bad /, /ember rename --help/);
  }
  expectClear(await refusalOf(host.call("\x1b[2J\n")), /has no command/, /ember host restart/);

  const halfSaid = connect(address);
  halfSaid.write('{"kind":"run","comm');
  await host.expectEcho(bystander);
  halfSaid.destroy();
});

test("rubbish over HTTP is refused", async () => {
  const { port, host: name } = new URL((await host.call("url")).url);
  const address = { host: "127.0.0.1", port: Number(port) };
  for (const bytes of NOISE) {
    expect(await answerTo(address, bytes, "\r\n\r\n")).toMatch(/^HTTP\/1.1 400 /);
  }

  const upgrade = "Connection: Upgrade\r\nUpgrade: websocket";
  const requests = [
    ...["//", "/%", "/%00", "/%E0%A4%A", "*", "http://[", "/documents/%", "/guest/%ff"].map((path) => [
      `GET ${path}`,
    ]),
    ["DELETE /"],
    [`POST ${routes.redeem}`, "Authorization: Bearer"],
    [`GET ${routes.check}`, "Origin: \xff"],
    ["GET /", `Cookie: ${"a".repeat(20_000)}`],
    ["GET /", "Range: bytes=9-1,x"],
    [`GET ${routes.control}`, upgrade, "Sec-WebSocket-Protocol: ,,"],
    ["GET //", upgrade],
  ];
  for (const [start, ...headers] of requests) {
    const head = [`${start} HTTP/1.1`, `Host: ${name}`, "Connection: close", ...headers].join("\r\n");
    expect(await answerTo(address, `${head}\r\n\r\n`), head.slice(0, 80)).toMatch(/^HTTP\/1.1 [24]\d\d /);
  }
});

test("rubbish on the terminal socket closes that socket alone", async () => {
  const watching = await access.view(bystander);
  const kindOfNoFrame = Uint8Array.of(255);
  for (const message of [...NOISE.map((bytes) => Buffer.concat([kindOfNoFrame, bytes])), "", "words"]) {
    const socket = await access.dial(routes.terminal);
    socket.send(message);
    expect((await once(socket, "close"))[0]).toBe(MALFORMED_DATA);
  }

  // These are well-formed, and make no sense.
  const session = await host.shell();
  const odd = await access.view(session);
  for (const count of [-1, 0, 2 ** 31, 2 ** 53]) {
    const size = { columns: count, rows: count };
    odd.send({ kind: "fit", channel: 1, size });
    odd.send({ kind: "attach", channel: 2, pane: session, size });
    odd.send({ kind: "attach", channel: 3, pane: "__proto__", size });
    odd.send({ kind: "ack", channel: 1, count: Math.abs(count) });
    odd.send({ kind: "input", channel: 9, bytes: NOISE[0] });
    odd.send({ kind: "detach", channel: 8 });
  }
  odd.send({ kind: "fit", channel: 1, size: { columns: 80, rows: 24 } });
  odd.type("echo sane-$((6 * 7))\r");
  await soon(odd.text).toContain("sane-42");

  watching.type("echo seen-$((6 * 7))\r");
  await soon(watching.text).toContain("seen-42");
});

test("rubbish on the control socket leaves other windows their answers", async () => {
  const other = await access.control();
  const request = { _tag: "Request", id: "1", tag: "Run", payload: {}, headers: [] };
  const misshapen = ODD_JSON.flatMap((value) => [
    value,
    ...Object.keys(request).map((key) => ({ ...request, [key]: value })),
    { _tag: "Ack", requestId: value },
    { _tag: "Interrupt", requestId: value },
  ]);

  for (const message of [...NOISE, ...misshapen.map((value) => JSON.stringify(value))]) {
    const socket = await access.dial(routes.control);
    socket.send(message);
    socket.close();
    await once(socket, "close");
  }

  expectClear(await refusalOf(other.run("rename", { name: 7 })), /^Bad /, /--help/);
  expect(await other.run("list")).toContainEqual(expect.objectContaining({ id: bystander }));
});
