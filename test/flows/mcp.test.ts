import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { distribution } from "../../scripts/build/paths.ts";
import { callHost } from "../../src/client/hostSocket.ts";
import { homePaths } from "../../src/domain/host/homePaths.ts";
import { limits } from "../../src/domain/limits.ts";
import { SERVER_VARIABLES } from "../../src/domain/mcp/tool.ts";
import { emberForTest } from "../support/emberForTest.ts";

const SERVER = [join(distribution, "cli.js"), "mcp"];

function scratch() {
  const ember = emberForTest();
  return ember;
}

async function connect(command: string, args: string[], env: Record<string, string>) {
  const client = new Client({ name: "test", version: "1.0.0" });
  await client.connect(new StdioClientTransport({ command, args, env }));
  onTestFinished(() => client.close());

  async function call(name: string, input = {}) {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    return { text: content[0].text, isError };
  }
  return { client, call };
}

function failure(text: string) {
  return { isError: true, text: expect.stringContaining(text) };
}

describe.skipIf(process.platform === "win32")("ember mcp", () => {
  test("in a session: draws there as an agent, explains bad calls, and starts no host", async () => {
    const ember = scratch();
    const paths = homePaths(ember.emberHome, ember.userHome);
    const host = async (command: string, input: object, extra = {}) =>
      callHost(paths, { kind: "run", command, input, cwd: ember.userHome, ...extra });
    const panel = async (session: string) => (await host("panel list", { session })).value;

    const saved = join(ember.userHome, "variables");
    const script = `printenv ${SERVER_VARIABLES.join(" ")} > part && mv part variables && read line`;
    const other = (await ember.json("new")).id;
    const own = (await ember.json("new", "--", "sh", "-c", script)).id;
    await expect.poll(() => existsSync(saved), { timeout: 30_000 }).toBe(true);
    const [, url, token] = readFileSync(saved, "utf8").split("\n");

    // As an attached agent starts it, from a shell whose user has set variables of their own.
    const { client, call } = await connect(join(ember.emberHome, "attach", "mcp"), [], {
      ...ember.environment,
      EMBER_BRIDGE_URL: url,
      EMBER_BRIDGE_TOKEN: token,
      EMBER_HOME: join(ember.root, "elsewhere"),
      NODE_OPTIONS: "--require=./missing.js",
    });
    expect(client.getInstructions()).toContain("Numbers want a chart");
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["show_panel", "ask_panel", "open_url", "clear_panel"]),
    );

    expect(await call("show_panel", { content: "# One", title: "Plan", language: null })).toEqual({
      isError: false,
      text: expect.stringContaining('Put "Plan" on the panel'),
    });
    const sloppy = { content: "# Two", title: "Plan", format: "Markdown", replace: "true", session: other };
    expect((await call("show_panel", sloppy)).text).toContain('Updated "Plan"');
    expect(await panel(own)).toMatchObject([{ title: "Plan", author: "agent" }]);
    expect(await panel(other)).toEqual([]);

    const broken = await call("show_panel", { content: "flowchart LR\n  a --> [", format: "mermaid" });
    expect(broken.text).toMatch(/error at line 2[\s\S]*send it again/i);

    // No agent runs in the pane, so the same token is a person's from the command line.
    expect(await host("panel list", { session: other }, { token })).toMatchObject({ ok: true });
    expect(await host("panel list", { session: other }, { token, via: "mcp" })).toMatchObject({
      kind: "refused",
    });
    expect((await call("open_url", { url: "https://example.invalid" })).text).toContain(
      "once the user agrees",
    );

    await call("ask_panel", { question: "Which?", options: '["This", "That"]' });
    expect((await host("inbox", {})).value).toMatchObject([{ session: own, options: ["This", "That"] }]);

    expect(await call("show_panel", { markdown: "x" })).toEqual(
      failure("show_panel takes content (required), format"),
    );
    expect(await call("open_url", { url: "file:///notes.txt" })).toEqual(failure("not an http or https"));
    expect(await call("show_panel", { content: "x".repeat(limits.requestBytes) })).toEqual(failure("8 MB"));
    await expect(call("draw")).rejects.toThrow(/It has .*show_panel/);
    expect((await call("clear_panel")).isError).toBe(false);
    expect(await panel(own)).toEqual([]);

    await host("close", { session: own });
    await expect.poll(() => call("clear_panel"), { timeout: 30_000 }).toEqual(failure("has ended"));
    await ember.text("host", "stop");
    expect(await call("clear_panel")).toEqual(failure("host is not running"));
    expect(await callHost(paths, { kind: "hello" })).toBe("absent");
  });

  test("outside Ember: outlives a strange start, says why it cannot draw, and ends with its input", async () => {
    const ember = scratch();
    const server = spawn(process.execPath, SERVER, { env: ember.environment });
    const clientInfo = { name: "test", version: "1.0.0" };
    const requests = [
      { method: "server/discover", params: {} },
      { method: "initialize", params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo } },
      { method: "tools/call", params: { name: "show_panel", arguments: { content: "# Hello" } } },
    ];
    const lines = requests.map((request, id) => JSON.stringify({ jsonrpc: "2.0", id, ...request }));
    server.stdin.end(`${lines.toSpliced(1, 0, "not JSON", "").join("\r\n")}\r\n`);

    const [output, [code]] = await Promise.all([readAll(server.stdout), once(server, "exit")]);
    const answers = output
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(answers.toSorted((first, second) => first.id - second.id)).toMatchObject([
      { error: { code: -32601 } },
      { result: { instructions: expect.stringContaining("not started in an Ember session") } },
      {
        result: {
          isError: true,
          content: [{ text: expect.stringContaining("not running in an Ember session") }],
        },
      },
    ]);
    expect(code).toBe(0);
    expect(existsSync(ember.emberHome)).toBe(false);
  });
});
