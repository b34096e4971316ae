import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { addressFrom, LINEAR_ADDRESS } from "../../layers/Linear/address.ts";
import { distribution } from "../../scripts/build/paths.ts";
import { Activity } from "../../services/Activity.ts";
import { Keychain } from "../../services/Keychain.ts";
import { hostAddress } from "../../src/client/hostSocket.ts";
import { bridgeUrl, homePaths } from "../../src/domain/host/homePaths.ts";
import { LINEAR_KEY, replyWithError, startLinear } from "../fakes/linear.ts";
import { type HarnessOptions, startHarness } from "../harness.ts";
import { emberForTest } from "../support/emberForTest.ts";
import { hasSecretService, privateBus } from "../support/secretService.ts";
import { toolCaller } from "../support/toolCaller.ts";

async function loopback() {
  const linear = await startLinear();
  onTestFinished(linear.close);
  return linear;
}

async function connected(options: HarnessOptions = {}) {
  const linear = await loopback();
  linear.add({ title: "Fix the cart", description: "It \x1b[31mrounds badly.", comments: ["Me too"] });
  const host = await startHarness({
    ...options,
    environment: { ...linear.environment, ...options.environment },
  });
  const status = await host.run("linear key", { key: LINEAR_KEY });
  // Connecting fetches the Backlog, which must not take a fault that a test means for another request.
  await host.run("board refresh");
  return { linear, host, status };
}

function saying(words: string, kind = "failed") {
  return { kind, message: expect.stringContaining(words) };
}

function filesHolding(folder: string, text: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.includes("runtime"))
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => readFileSync(file).includes(text));
}

describe("Linear's key", () => {
  test("with no keychain is held in memory only, and Ember says so", async () => {
    const { host, status } = await connected();
    expect(status).toMatchObject({
      connected: true,
      kept: "memory",
      user: "Test User",
      organization: "Shop",
    });
    expect(status.notice).toContain("in memory only");
    expect(filesHolding(host.home.userHome, LINEAR_KEY)).toEqual([]);

    const restarted = await host.restart();
    expect(await restarted.run("linear status")).toMatchObject({
      connected: false,
      notice: expect.stringContaining("Connect again"),
    });
    await expect(restarted.run("linear view", { issue: "ENG-1" })).rejects.toMatchObject(
      saying("not connected"),
    );
  });

  test("that is wrong or misshapen is not kept, nor quoted, and the good one stays", async () => {
    const { host } = await connected();
    const wrong = {
      lin_api_mistyped: "does not accept",
      "lin_api_a\nb: cdef": "not a Linear key",
      "": "not a Linear key",
    };
    for (const [key, words] of Object.entries(wrong)) {
      const { message } = await host.run("linear key", { key }).catch((error) => error);
      expect(message).toContain(words);
      expect(message).not.toMatch(/mistyped|cdef/);
    }
    expect(await host.run("linear view", { issue: "eng-1" })).toMatchObject({ title: "Fix the cart" });
    expect(await host.run("linear key", { key: `\ufeff ${LINEAR_KEY}\r\n` })).toMatchObject({
      connected: true,
    });
  });

  test("goes to Linear or to 127.0.0.1, and follows no redirect", async () => {
    const given = (url: string) => addressFrom({ EMBER_LINEAR_URL: url });
    expect(addressFrom({})).toBe(LINEAR_ADDRESS);
    expect(given("http://127.0.0.1:9/graphql")).toBe("http://127.0.0.1:9/graphql");
    const others = [
      "off",
      "https://example.com",
      "http://127.0.0.1.example.com",
      "http://127.0.0.1@example.com",
    ];
    expect(others.filter(given)).toEqual([]);
    await expect((await startHarness()).run("linear key", { key: LINEAR_KEY })).rejects.toMatchObject(
      saying("turned off"),
    );

    const { host, linear } = await connected();
    const elsewhere = await loopback();
    linear.interfere = (response) =>
      response.writeHead(307, { location: elsewhere.environment.EMBER_LINEAR_URL }).end();
    await expect(host.run("linear view", { issue: "ENG-1" })).rejects.toMatchObject(saying("HTTP 307"));
    expect(elsewhere.requests).toEqual([]);
  });

  test.skipIf(!hasSecretService)("lasts in a real Secret Service, for its own address alone", async () => {
    const bus = await privateBus();
    const { host, linear, status } = await connected({ environment: bus.environment });
    expect(status).toMatchObject({
      kept: "memory",
      notice: expect.stringContaining("no keychain was found"),
    });

    await bus.startKeyring();
    expect(await host.run("linear key", { key: LINEAR_KEY })).toMatchObject({
      kept: "keychain",
      notice: null,
    });
    expect(filesHolding(host.home.userHome, LINEAR_KEY)).toEqual([]);

    const elsewhere = await loopback();
    Object.assign(host.home.environment, elsewhere.environment);
    const misled = await host.restart();
    await expect(misled.run("linear view", { issue: "ENG-1" })).rejects.toMatchObject(
      saying("not connected"),
    );
    expect(elsewhere.requests).toEqual([]);

    Object.assign(host.home.environment, linear.environment);
    const restarted = await misled.restart();
    expect(await restarted.run("linear view", { issue: "ENG-1" })).toMatchObject({ title: "Fix the cart" });

    const stored = () => restarted.use(Keychain.use(({ read }) => read(`Linear key for ${status.standIn}`)));
    expect(await stored()).toBe(LINEAR_KEY);
    expect(await restarted.run("linear disconnect")).toMatchObject({ connected: false, notice: null });
    expect(await stored()).toBeUndefined();
  });
});

describe("Linear", () => {
  test("issues are viewed, created and updated, and each slip names the choices", async () => {
    const { host } = await connected();
    const url = "https://linear.app/shop/issue/ENG-1/an-older-title";
    expect(await host.run("linear view", { issue: url })).toMatchObject({
      key: "ENG-1",
      branch: "eng-1-fix-the-cart",
      comments: [{ author: "Support", text: "Me too" }],
    });

    const title = 'Say "hi" } $id';
    const created = await host.run("linear create", {
      title,
      team: "website",
      priority: "high",
      state: "todo",
    });
    expect(created).toMatchObject({ key: "WEB-1", title, priority: "high", state: { name: "Todo" } });
    expect(await host.run("linear update", { issue: "WEB-1", state: "done", text: "Now" })).toMatchObject({
      title,
      text: "Now",
      state: { name: "Done" },
    });

    const slips = [
      ["linear create", { title: "A" }, saying("ENG (Engineering), WEB (Website)")],
      ["linear create", { title: " ", team: "ENG" }, saying("blank", "usage")],
      ["linear update", { issue: "ENG-1", state: "Soon" }, saying("Triage, Backlog, Todo, In Progress")],
      ["linear update", { issue: "ENG-1" }, saying("nothing to change", "usage")],
      ["linear view", { issue: "ENG-99" }, saying("no issue ENG-99")],
      ["linear view", { issue: "#12" }, saying("no Linear issue", "usage")],
    ] as const;
    for (const [command, input, error] of slips) {
      await expect(host.run(command, input)).rejects.toMatchObject(error);
    }
  });

  test("trouble says what to do: a read is tried twice, a write once, and a rate limit is waited out", async () => {
    const { host, linear } = await connected();
    const view = () => host.run("linear view", { issue: "ENG-1" });
    async function requestsOf(call: () => Promise<unknown>, words: string) {
      const before = linear.requests.length;
      await expect(call()).rejects.toMatchObject(saying(words));
      return linear.requests.length - before;
    }

    linear.interfere = (response) => response.writeHead(502).end("<html>");
    expect(await requestsOf(view, "HTTP 502")).toBe(2);
    linear.interfere = (response) => response.destroy();
    const update = () => host.run("linear update", { issue: "ENG-1", title: "New" });
    expect(await requestsOf(update, "may have been made")).toBe(1);
    linear.interfere = (response) => response.end("<html>Sign in to the Wi-Fi");
    await requestsOf(view, "cannot be read");
    linear.interfere = () => host.advance("30 seconds");
    await requestsOf(view, "did not answer in 30 s");

    const reset = (await host.now()) + 5 * 60_000;
    const headers = { "x-ratelimit-requests-remaining": "0", "x-ratelimit-requests-reset": String(reset) };
    linear.interfere = (response) => replyWithError(response, 400, "ratelimited", headers);
    expect(await requestsOf(view, "Try again in 5 min")).toBe(1);
    linear.interfere = undefined;
    await host.advance("4 minutes");
    expect(await requestsOf(view, "Try again in 1 min")).toBe(0);
    await host.advance("1 minute");
    await view();

    linear.key = "lin_api_another";
    await requestsOf(view, "ember linear connect");
  });
});

describe("an agent", () => {
  async function withAgent(permission = "trusted") {
    const { host, linear } = await connected({ config: { agents: { permission } } });
    const { id } = await host.session();
    const call = (command: string, input = {}, more = {}) =>
      host.run(command, input, { rights: "agent", session: id, ...more });
    return { host, linear, call };
  }

  test("finishes no issue, by any name, id, type or command", async () => {
    const { host, linear, call } = await withAgent();
    const names = [
      "Done",
      " DONE ",
      "ｄｏｎｅ",
      "shipped",
      "Won't fix",
      "Duplicate",
      "completed",
      "canceled",
      "state-ENG-6",
    ];
    for (const caller of [{}, { via: "mcp" }, { session: null, isOrchestrator: true }]) {
      for (const state of names) {
        const refusal = saying("Only a person", "refused");
        await expect(
          call("linear update", { issue: "ENG-1", title: "New", state }, caller),
        ).rejects.toMatchObject(refusal);
        await expect(
          call("linear create", { title: "New", team: "ENG", state }, caller),
        ).rejects.toMatchObject(refusal);
      }
    }
    await expect(call("linear update", { issue: "ENG-1", state: "state-WEB-6" })).rejects.toMatchObject(
      saying("no state"),
    );
    expect(linear.writes()).toEqual([]);

    await call("linear update", {
      issue: "ENG-1",
      state: "in-review",
      stateId: "state-ENG-6",
      trashed: true,
    });
    await call("linear create", { title: "Next", team: "ENG", issue: "WEB-1", completedAt: "2030-01-01" });
    expect(linear.writes().map(({ variables }) => variables.input)).toEqual([
      { stateId: "state-ENG-5" },
      { title: "Next", teamId: "team-ENG" },
    ]);
    const log = await host.use(Activity.use(({ query }) => query({ kinds: ["call"] })));
    expect(JSON.stringify(log)).toContain("Only a person can move an issue to Done");
  });

  test("is asked about each write in approval mode, until that is allowed for its session", async () => {
    const { host, linear, call } = await withAgent("approval");
    async function answered(option: string, command: string, input: object) {
      const outcome = call(command, input).catch((error) => error);
      await expect.poll(() => host.run("inbox")).toHaveLength(1);
      const [question] = await host.run("inbox");
      await host.run("answer", { question: question.id, option });
      return { question, outcome: await outcome };
    }

    expect(await answered("Deny", "linear update", { issue: "ENG-1", state: "in-review" })).toMatchObject({
      question: { text: "Change ENG-1 in Linear (state)?", detail: "issue: ENG-1\nstate: In Review" },
      outcome: { kind: "refused" },
    });
    await expect(call("linear update", { issue: "ENG-1", state: "Done" })).rejects.toMatchObject(
      saying("Only a person", "refused"),
    );
    expect(linear.writes()).toEqual([]);

    await answered("Allow for this session", "linear create", { title: "Next", team: "ENG" });
    await call("linear update", { issue: "ENG-1", title: "New" });
    expect(linear.writes()).toHaveLength(2);
    expect(await call("permissions")).toMatchObject({ grants: ["linear"] });
  });

  test("only reads as a sub-agent, as a headless run, or in read-only mode", async () => {
    const { host, linear, call } = await withAgent();
    const { id: subAgent } = await call("new");
    for (const session of [subAgent, null]) {
      expect(await call("linear view", { issue: "ENG-1" }, { session })).toMatchObject({ key: "ENG-1" });
      const refusal = saying("Linear is read-only", "refused");
      await expect(call("linear update", { issue: "ENG-1", title: "A" }, { session })).rejects.toMatchObject(
        refusal,
      );
      await expect(call("linear create", { title: "A", team: "ENG" }, { session })).rejects.toMatchObject(
        refusal,
      );
    }

    await host.run("set", { path: "agents.permission", value: "read-only" });
    await expect(call("linear update", { issue: "ENG-1", title: "A" })).rejects.toMatchObject({
      kind: "refused",
    });
    expect(linear.writes()).toEqual([]);
  });

  test("cannot touch the key, or arrange the Backlog", async () => {
    const { call } = await withAgent();
    const commands = [
      "linear key",
      "linear disconnect",
      "linear status",
      "board start",
      "board dismiss",
      "board link",
    ];
    for (const command of commands) {
      await expect(call(command, { key: LINEAR_KEY, issue: "ENG-1" })).rejects.toMatchObject({
        kind: "refused",
      });
    }
  });

  test.skipIf(process.platform === "win32")("is offered the tools once a key is piped in", async () => {
    const linear = await loopback();
    linear.add({ description: "It \x1b[31mrounds badly." });
    const ember = emberForTest(linear.environment);
    const { id } = await toolCaller(ember);
    const env = {
      ...ember.environment,
      EMBER_BRIDGE_URL: bridgeUrl(hostAddress(homePaths(ember.emberHome, ember.userHome))),
      EMBER_BRIDGE_TOKEN: readFileSync(join(ember.userHome, `${id}.token`), "utf8"),
    };

    async function startServer() {
      const client = new Client({ name: "test", version: "1.0.0" });
      const args = [join(distribution, "cli.js"), "mcp"];
      await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
      onTestFinished(() => client.close());
      const { tools } = await client.listTools();
      return { client, offered: tools.map(({ name }) => name).filter((name) => name.includes("linear")) };
    }

    expect((await startServer()).offered).toEqual([]);
    expect(await ember.run(["linear", "connect", LINEAR_KEY])).toMatchObject({ code: 2 });
    const { stdout } = await ember.run(["linear", "connect"], { input: `${LINEAR_KEY}\n` });
    expect(stdout).toContain("Connected to Shop as Test User.\nThe key is held in memory only");

    const { client, offered } = await startServer();
    expect(offered).toEqual(["view_linear_issue", "create_linear_issue", "update_linear_issue"]);
    const viewed = await client.callTool({ name: "view_linear_issue", arguments: { issue: "ENG-1" } });
    expect(viewed.content[0].text).toContain("It [31mrounds badly.");
    const finished = await client.callTool({
      name: "update_linear_issue",
      arguments: { issue: "ENG-1", state: "Done" },
    });
    expect(finished).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining("Only a person") }],
    });
    expect(filesHolding(ember.emberHome, LINEAR_KEY)).toEqual([]);
  });
});
