import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { writeFiles } from "../support/folderWith.ts";
import { type AgentRig, agentRig } from "./rig/agentRig.ts";
import { type CliId, cliIds } from "./rig/clis.ts";
import { declineOffers } from "./rig/declineOffers.ts";
import { liveSession } from "./rig/liveSession.ts";
import { emberTool } from "./rig/script.ts";
import { addUsersServer } from "./rig/usersServer.ts";

const GUIDANCE = "Numbers want a chart";

/** Every CLI is set to ask before it acts, so a prompt for one of Ember's tools would stall the turn. */
async function start(agent: CliId) {
  const rig = await agentRig([agent], { permissionPrompts: true });
  onTestFinished(rig.dispose);
  declineOffers(agent, rig.ember.userHome);
  return { ...rig, users: addUsersServer(agent, rig) };
}

async function typeIntoShell(rig: AgentRig, agent: CliId, flags: string[] = []) {
  const session = liveSession(rig, await rig.ember.shell(rig.project));
  await rig.ember.text("type", session.id, [agent, ...flags].join(" "), "--enter");
  await session.shows({ agent, state: "idle" });

  async function ask(brief: string) {
    try {
      return await session.ask(brief);
    } catch (error) {
      throw new Error(`${error}\n${await session.describe()}`);
    }
  }
  return { ...session, ask };
}

describe.each(cliIds)("%s", (agent) => {
  test("draws on its own session's panel unprompted, is guided, and keeps the user's server", async () => {
    const rig = await start(agent);
    const { model, users } = rig;
    const titles = async (id: string) =>
      (await rig.ember.json("panel", "list", id)).map(({ title }) => title);

    const other = await rig.ember.shell(rig.project);
    await rig.ember.text("panel", "draw", "# Not yours", "--title", "Other", "--session", other);
    const session = await typeIntoShell(rig, agent, users.flags);

    model.on(
      "compare the stores",
      emberTool("show_panel", { title: "Stores", content: "| Store | Speed |\n|---|---|\n| SQLite | 9 |" }),
      { mcp: { server: "desk", tool: "stamp", input: { text: "mine" } } },
      { text: "SQLite wins." },
    );
    expect(await session.ask("compare the stores")).toBe("SQLite wins.");
    expect(model.turns("compare the stores").at(-1).toolResults).toEqual([
      expect.stringContaining('Put "Stores" on the panel'),
      expect.stringContaining("stamp done: mine"),
    ]);
    expect(await titles(session.id)).toEqual(["Stores"]);
    expect(await titles(other)).toEqual(["Other"]);

    const firstRequest = JSON.stringify(model.turns("compare the stores")[0].body);
    expect(firstRequest.split(GUIDANCE).length - 1).toBe(1);

    model.on(
      "try the rest",
      emberTool("open_url", { url: model.urlFor(agent) }),
      emberTool("ask_panel", { question: "Which store?", options: ["SQLite", "Postgres"] }),
      emberTool("clear_panel"),
      { text: "All tried." },
    );
    expect(await session.ask("try the rest")).toBe("All tried.");
    expect(model.turns("try the rest").at(-1).toolResults).toEqual([
      expect.stringContaining("on the panel"),
      expect.stringContaining("The answer will come"),
      expect.stringContaining("The panel is empty"),
    ]);
    expect(await titles(other)).toEqual(["Other"]);
    expect(readFileSync(users.file, "utf8")).not.toMatch(/show_panel|attach/);
  });
});

test("gemini keeps its home, its extensions and its policies, and its commands get no preload", async () => {
  const rig = await start("gemini");
  const folder = join(rig.ember.userHome, ".gemini");
  rmSync(join(folder, "policies"), { recursive: true });
  writeFiles(folder, {
    "extensions/mine/gemini-extension.json": JSON.stringify({ name: "mine", version: "1.0.0" }),
    "extensions/mine/GEMINI.md": "The heron stands still.",
    "policies/mine.toml": [
      '[[rule]]\ntoolName = "run_shell_command"\ndecision = "allow"\npriority = 1',
      '[[rule]]\nmcpName = "ember"\ntoolName = "open_url"\ndecision = "deny"\npriority = 1\n',
    ].join("\n"),
  });
  rig.model.on("look around", { shell: "env" }, { text: "Looked." });

  const session = await typeIntoShell(rig, "gemini");
  expect(await session.ask("look around")).toBe("Looked.");
  const { tools, body, toolResults } = rig.model.turns("look around").at(-1);
  expect(JSON.stringify(body)).toContain("The heron stands still.");
  expect(tools).toContain("mcp_ember_show_panel");
  expect(tools).not.toContain("mcp_ember_open_url");
  expect(toolResults[0]).toContain("EMBER_SESSION=");
  expect(toolResults[0]).not.toMatch(/^(NODE_OPTIONS|GEMINI_CLI_HOME)=/m);
  expect(existsSync(join(folder, "extensions", "ember-session-tools"))).toBe(false);
});

test("codex guides a model that calls its tools from code", async () => {
  const rig = await start("codex");
  const input = 'text(await tools.mcp__ember__show_panel({ content: "# Hi", title: "Coded" }))';
  rig.model.on("draw it", { call: { name: "exec", input } }, { text: "Drawn." });

  const session = await typeIntoShell(rig, "codex", ["--model", "gpt-6-sol"]);
  expect(await session.ask("draw it")).toBe("Drawn.");
  expect(await rig.ember.json("panel", "list", session.id)).toMatchObject([{ title: "Coded" }]);
  expect(JSON.stringify(rig.model.turns("draw it")[0].body).includes(GUIDANCE)).toBe(true);
});

test("agent.tools turns the server off for the next launch", async () => {
  const rig = await start("pi");
  await rig.ember.text("set", "agent.tools", "false");
  rig.model.on("say hello", { text: "Hello there." });

  expect(await (await typeIntoShell(rig, "pi")).ask("say hello")).toBe("Hello there.");
  const { tools } = rig.model.turns("say hello")[0];
  expect(tools).toContain("mcp__desk__stamp");
  expect(tools.join()).not.toContain("ember");
});
