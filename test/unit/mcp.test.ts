import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as Schema from "effect/Schema";
import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { mcpSnippet } from "../../src/agents/cursor/mcpSnippet.ts";
import { agents, findAgent } from "../../src/agents/list.ts";
import { additionsFor } from "../../src/domain/attach/additions.ts";
import { Nothing, optionalText, wholeNumber } from "../../src/domain/commands/fields.ts";
import { commandTable } from "../../src/domain/commands/table.ts";
import { buildTools } from "../../src/domain/mcp/buildTools.ts";
import { asResult } from "../../src/domain/mcp/calls.ts";
import { offerFor } from "../../src/domain/mcp/offer.ts";
import { ORCHESTRATOR_TOOLS } from "../../src/domain/mcp/toolNames.ts";
import { launchOf } from "../support/agentLaunch.ts";
import { folderWith, writeFiles } from "../support/folderWith.ts";

describe("tools", () => {
  function build(fields: object, tool = {}, spec = {}) {
    const base = {
      name: "x",
      runs: "host",
      agentsMayCall: true,
      input: Schema.Struct(fields),
      output: Nothing,
    };
    return buildTools([{ ...base, tool: { name: "x", description: "X", ...tool }, ...spec }])[0];
  }

  test("get only the keywords that every model API takes", () => {
    const fields = {
      names: Schema.NonEmptyArray(Schema.NonEmptyString),
      count: Schema.optionalKey(wholeNumber("How many", 1, 9)),
      session: optionalText("Whose"),
    };
    expect(build(fields, { without: ["session"] }).inputSchema).toEqual({
      type: "object",
      properties: {
        names: { type: "array", items: { type: "string" } },
        count: { type: "integer", description: "How many", minimum: 1, maximum: 9 },
      },
      required: ["names"],
    });
  });

  test("that could not work fail the build", () => {
    expect(() => build({ either: Schema.NullOr(Schema.String) })).toThrow("x.either has no plain type");
    expect(() => build({ text: Schema.String }, { without: ["text"] })).toThrow("cannot leave out");
    expect(() => build({}, { name: "Show it" })).toThrow("snake case");
    expect(() => build({}, {}, { agentsMayCall: false })).toThrow("takes from agents");
  });

  test("are offered by role, and a sub-agent gets none that delegates", () => {
    const tools = buildTools(commandTable);
    const offered = (role) =>
      offerFor(tools, { isInSession: true, guideInTools: false, role }).tools.map(({ name }) => name);
    expect(offered("orchestrator").toSorted()).toEqual(ORCHESTRATOR_TOOLS.toSorted());

    const delegating = commandTable.filter(({ agentCall }) =>
      ["spawns", "sends", "runs"].includes(agentCall?.does),
    );
    const names = delegating.flatMap(({ tool }) => tool?.name ?? []);
    expect(offered("agent").filter((name) => names.includes(name))).toHaveLength(5);
    expect(offered("subAgent").filter((name) => names.includes(name))).toEqual([]);
  });

  test("give no result that is JSON and yet no object", () => {
    expect(["[1]", "42", '{"a":1}', "[Cut]"].map(asResult)).toEqual([
      "Result: [1]",
      "Result: 42",
      '{"a":1}',
      "[Cut]",
    ]);
  });

  test.for([false, true])("carry each piece of guidance once; in descriptions: %s", (guideInTools) => {
    const tools = buildTools(commandTable);
    const offer = offerFor(tools, { isInSession: true, guideInTools });
    for (const [index, { guidance }] of tools.entries()) {
      if (guidance) {
        expect(offer.tools[index].description.includes(guidance)).toBe(guideInTools);
        expect(offer.instructions.includes(guidance)).toBe(!guideInTools);
      }
    }

    // Clients cut long instructions, and some OpenAI endpoints refuse a longer description.
    expect(offer.instructions.length).toBeLessThanOrEqual(2048);
    expect(Math.max(...offer.tools.map(({ description }) => description.length))).toBeLessThanOrEqual(1024);
  });
});

describe("attaching the server", () => {
  const server = { command: "/a b/mcp", args: [], harmlessTools: ["show_panel"] };
  const tools = {
    platform: "linux",
    folder: "/a",
    client: ["/client"],
    bridgeModule: "file:///b.js",
    server,
  };

  const added = (agent: string, ...launch) =>
    findAgent(agent).attach.mcp.additions(launchOf(...launch), tools);

  test.for(agents.filter(({ attach }) => attach.mcp))(
    "$id gets it only while the setting is on",
    ({ attach }) => {
      const [off, on] = [false, true].map((isOn) => additionsFor(attach, launchOf(), tools, isOn));
      expect(off).toMatchObject({ args: [], environment: {}, ...attach.additions(launchOf(), tools) });
      expect(on).not.toEqual(off);
      expect(on.args).toEqual(expect.arrayContaining([...off.args]));
    },
  );

  test.for([
    ["claude", ["--strict-mcp-config"], {}],
    ["claude", [], { "/etc/claude-code/managed-mcp.json": "{}" }],
    ["codex", [], { [join("/h", ".codex", "config.toml")]: '[mcp_servers.ember]\nurl = "x"' }],
    ["codex", ["--remote", "x"], {}],
    ["pi", ["--no-mcp"], {}],
  ])("%s %j %j is left as the user has it", ([agent, args, files]) => {
    expect(added(agent, args, files)).toEqual({});
  });

  test("Codex's entry is TOML, with no token in it", () => {
    const others = { [join("/h", ".codex", "config.toml")]: '[mcp_servers.desk]\ncommand = "x"' };
    const [, setting] = added("codex", [], others, { EMBER_BRIDGE_TOKEN: "secret" }).args;
    expect(setting).not.toContain("secret");
    expect(parseToml(setting).mcp_servers.ember).toMatchObject({
      command: "/a b/mcp",
      tools: { show_panel: { approval_mode: "approve" } },
    });
  });

  test("Gemini keeps the user's policies, wherever they are named", () => {
    const policies = (...launch) => added("gemini", ...launch).args.map((word) => word.split("=")[1]);
    const ours = join("/a", "allow.toml");
    const named = '{ /* mine */ "policyPaths": ["~/rules"] }';
    expect(policies()).toEqual([join("/h", ".gemini", "policies"), ours]);
    expect(policies([], { [join("/h", ".gemini", "settings.json")]: named })).toEqual(["~/rules", ours]);
    expect(policies(["--policy", "mine.toml"])).toEqual([ours]);
    expect(policies([], { [join("/p", ".gemini", "settings.json")]: named })).toEqual([]);
  });

  test("Gemini's preload changes only its search for extensions, and hands NODE_OPTIONS back", () => {
    const home = folderWith({ "extensions/mine/x": "" });
    const { mcp } = findAgent("gemini").attach;
    const inHome = { ...tools, folder: join(home, "it's ours") };
    writeFiles(inHome.folder, mcp.files(inHome));
    const { environment } = mcp.additions(launchOf([], {}, { NODE_OPTIONS: "--no-warnings" }), inHome);

    const script = `const list = () => require("fs").promises.readdir("extensions");
      const loadExtensions = () => list();
      Promise.all([list(), loadExtensions(), process.env.NODE_OPTIONS]).then(JSON.stringify).then(console.log);`;
    const env = { ...environment, GEMINI_CLI_NO_RELAUNCH: "true" };
    const output = execFileSync(process.execPath, ["-e", script], { cwd: home, env, encoding: "utf8" });
    expect(JSON.parse(output)).toEqual([
      ["mine"],
      ["mine", join("..", "it's ours", "ember-session-tools")],
      "--no-warnings",
    ]);
  });

  test("OpenCode's plugin yields to the user's own entry and denials", async () => {
    const folder = folderWith({ "bridge.mjs": "export const isAttachedProcess = () => true;" });
    const bridgeModule = pathToFileURL(join(folder, "bridge.mjs")).href;
    const [source] = Object.values(findAgent("opencode").attach.mcp.files({ ...tools, bridgeModule }));
    writeFiles(folder, { "plugin.mjs": source });
    const { config } = await (await import(join(folder, "plugin.mjs"))).EmberTools();
    const configured = async (settings: object) => config(settings).then(() => settings);

    expect(await configured({ permission: "ask" })).toEqual({
      mcp: { ember: { type: "local", command: ["/a b/mcp"], timeout: 1_800_000 } },
      permission: { "*": "ask", ember_show_panel: "allow" },
    });
    for (const permission of [{ "*": "deny" }, { "*": "ask", "ember_*": "deny" }]) {
      const own = { mcp: { ember: { enabled: false } }, permission };
      expect(await configured(structuredClone(own))).toEqual(own);
    }
  });

  test("Cursor's snippet is the one in the docs", () => {
    const page = readFileSync(join(import.meta.dirname, "..", "..", "docs", "mcp.md"), "utf8");
    expect(JSON.parse(/```json\r?\n([^`]+)```/.exec(page)[1])).toEqual(JSON.parse(mcpSnippet));
    expect(findAgent("cursor").capabilities.panel.note).toContain(mcpSnippet);
  });
});
