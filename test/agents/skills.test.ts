import { existsSync, globSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { writeFiles } from "../support/folderWith.ts";
import { examplesIn, shippedSkills } from "../support/skillText.ts";
import { type AgentRig, agentRig } from "./rig/agentRig.ts";
import { type CliId, cliIds } from "./rig/clis.ts";
import { declineOffers } from "./rig/declineOffers.ts";
import { liveSession } from "./rig/liveSession.ts";
import type { Step } from "./rig/script.ts";

const NAMES = shippedSkills.map(({ name }) => name);
const IN_CHECK_TODOS = "Never send, reply, draft, react";
const IN_EMBER = "Never kill by name or pattern";

const OWN_FOLDERS: Record<CliId, string> = {
  claude: ".claude",
  codex: ".codex",
  gemini: ".gemini",
  opencode: ".config/opencode",
  copilot: ".copilot",
  pi: ".pi/agent",
};

/** Codex has one only for a skill that is installed. */
const SLASH_COMMANDS: Partial<Record<CliId, string>> = {
  claude: "/check-todos",
  gemini: "/check-todos",
  opencode: "/check-todos",
  copilot: "/check-todos",
  pi: "/skill:check-todos",
};

function ownSkill(name: string): string {
  return `---\nname: ${name}\ndescription: The user's own ${name}\n---\nStand still.\n`;
}

async function start(agent: CliId) {
  const rig = await agentRig([agent]);
  onTestFinished(rig.dispose);
  declineOffers(agent, rig.ember.userHome);
  // OpenCode's skill tool needs ripgrep, and would download it. Codex's package has one.
  const [ripgrep] = globSync(
    join(import.meta.dirname, "node_modules/@openai/codex-*/vendor/*/codex-path/rg"),
  );
  symlinkSync(ripgrep, join(rig.ember.bin, "rg"));
  rig.model.on("say hello", { text: "Hello there." });
  return rig;
}

/** Starts the agent, and gives the first request of a turn. */
async function greet(rig: AgentRig, agent: CliId) {
  const session = liveSession(rig, await rig.ember.shell(rig.project));
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") {
      console.error(await session.describe());
    }
  });
  await rig.ember.text("type", session.id, agent, "--enter");
  await session.shows({ agent, state: "idle" });
  expect(await session.ask("say hello")).toBe("Hello there.");
  return { session, request: JSON.stringify(rig.model.turns("say hello").at(-1).body) };
}

/** How often a request offers each shipped skill. Codex lists an installed one by its name alone. */
function offers(request: string): Record<string, number> {
  const count = (text: string) => request.split(text).length - 1;
  return Object.fromEntries(
    shippedSkills.map(({ name, description }) => [
      name,
      count(description.slice(-40)) + count(`- ${name}: (file`),
    ]),
  );
}

const eachOnce = Object.fromEntries(NAMES.map((name) => [name, 1]));

/** What a model does to load the `ember` skill, going by what the request told it. */
function loadStep(agent: CliId, request: string): Step {
  const file = /\/[^\s"<>]*\/skills\/ember\/SKILL\.md/.exec(request)?.[0];
  return {
    claude: { call: { name: "Skill", input: { skill: "ember-skills:ember" } } },
    codex: { shell: `cat ${file}` },
    gemini: { call: { name: "activate_skill", input: { name: "ember" } } },
    opencode: { call: { name: "skill", input: { name: "ember" } } },
    copilot: { call: { name: "skill", input: { skill: "ember" } } },
    pi: { call: { name: "read", input: { path: file } } },
  }[agent];
}

async function typeCommand(rig: AgentRig, session: ReturnType<typeof liveSession>, command: string) {
  const hasArrived = () =>
    rig.model.requests.some(({ body }) => JSON.stringify(body).includes(IN_CHECK_TODOS));
  expect(hasArrived()).toBe(false);

  await rig.ember.text("type", session.id, `${command} gmail`);
  await rig.ember.text("wait", session.id, "--text", `${command} gmail`, "--timeout", "30");

  // A CLI may take an Enter right behind a burst of keys for part of a paste. In an empty box it does nothing.
  async function submit() {
    await session.press("enter");
    return hasArrived();
  }
  await expect.poll(submit, { timeout: 30_000, interval: 1000 }).toBe(true);
}

describe.each(cliIds)("%s", (agent) => {
  test("is given the skills beside the user's own, and the model and the user can load one", async () => {
    const rig = await start(agent);
    const own = join(rig.ember.userHome, OWN_FOLDERS[agent], "skills");
    writeFiles(own, { "heron/SKILL.md": ownSkill("heron") });

    const { session, request } = await greet(rig, agent);
    expect(offers(request)).toEqual(eachOnce);
    expect(request).toContain("heron");
    expect(request).toContain("show_panel");
    expect(request).not.toContain(IN_EMBER);

    rig.model.on("load it", loadStep(agent, request), { text: "Loaded." });
    await session.ask("load it");
    expect(
      rig.model
        .turns()
        .at(-1)
        .entries.map(({ text }) => text)
        .join("\n"),
    ).toContain(IN_EMBER);

    if (SLASH_COMMANDS[agent]) {
      await typeCommand(rig, session, SLASH_COMMANDS[agent]);
    }
    expect(NAMES.filter((name) => existsSync(join(own, name)))).toEqual([]);
  });

  test("finds installed skills by itself, and gets none twice", async () => {
    const rig = await start(agent);
    const { ember, project } = rig;
    const [installed] = await ember.json("install-skill", "check-todos");
    expect(installed).toMatchObject({ agents: [agent], status: "installed" });
    expect(await ember.run(["install-skill", "ember", "--project"], { cwd: project })).toMatchObject({
      code: 0,
    });

    const { session, request } = await greet(rig, agent);
    expect(offers(request)).toEqual(eachOnce);
    const attached = (name: string) =>
      globSync(join(ember.emberHome, "attach/skills", agent, "*/skills", name));
    expect([attached("visualize").length, attached("check-todos").length]).toEqual([1, 0]);
    expect(await ember.text("read", session.id)).not.toMatch(/conflict|collision/i);
    await typeCommand(rig, session, SLASH_COMMANDS[agent] ?? "$check-todos");
  });
});

test("agent.skills turns them off for the next launch", async () => {
  const rig = await start("pi");
  await rig.ember.text("set", "agent.skills", "false");
  expect(Object.values(offers((await greet(rig, "pi")).request))).toEqual(NAMES.map(() => 0));
});

test("gemini gets them without Ember's tools too", async () => {
  const rig = await start("gemini");
  await rig.ember.text("set", "agent.tools", "false");
  expect(offers((await greet(rig, "gemini")).request)).toEqual(eachOnce);
});

test("opencode keeps the user's own list of skill folders", async () => {
  const rig = await start("opencode");
  const file = join(rig.ember.userHome, ".config", "opencode", "opencode.json");
  const config = { ...JSON.parse(readFileSync(file, "utf8")), skills: { paths: ["~/mine"] } };
  writeFiles(rig.ember.userHome, {
    ".config/opencode/opencode.json": JSON.stringify(config),
    "mine/heron/SKILL.md": ownSkill("heron"),
  });

  const { request } = await greet(rig, "opencode");
  expect(offers(request)).toEqual(eachOnce);
  expect(request).toContain("own heron");
});

test("copilot keeps the user's own list of skill folders", async () => {
  const rig = await start("copilot");
  writeFiles(rig.ember.userHome, { "mine/heron/SKILL.md": ownSkill("heron") });
  rig.ember.environment.COPILOT_SKILLS_DIRS = join(rig.ember.userHome, "mine");

  const { request } = await greet(rig, "copilot");
  expect(offers(request)).toEqual(eachOnce);
  expect(request).toContain("own heron");
});

test("every example in every skill works when an agent runs it", async () => {
  const rig = await start("pi");
  const { ember, model } = rig;
  await ember.text("set", "agents.permission", "trusted");
  await ember.text("set", "todo.gmail", "true");
  await ember.text("todo", "add", "Answer the invoice question");

  const examples = shippedSkills.flatMap(({ text }) => examplesIn(text));
  const steps = examples.map((example) => ({ shell: `${example}\necho "exit $?"` }));
  model.on("run the examples", ...steps, { text: "All run." });
  model.on("cart test is flaky", { text: "It shares a clock." });
  model.on("Which commit broke it", { text: "The last one." });

  const { session } = await greet(rig, "pi");
  await session.send("run the examples");
  await session
    .eventually(() => model.turns("run the examples").at(-1)?.toolResults.length)
    .toBe(examples.length);

  const { toolResults } = model.turns("run the examples").at(-1);
  expect(toolResults.filter((result) => !/exit 0\s*$/.test(result))).toEqual([]);
  expect(toolResults.join("\n")).toMatch(/Tax is the exception[\s\S]*It shares a clock[\s\S]*The last one/);
  expect(await ember.json("todo", "list", "--all")).toMatchObject([
    { text: "Answer the invoice question", done: true },
    { text: expect.stringContaining("Sign the lease for Ana"), done: false },
    { text: "Rotate the staging API key for shop", done: true },
  ]);
  const titles = (await ember.json("panel", "list", session.id)).map(({ title }) => title);
  expect(titles.slice(-2)).toEqual(["Checkout", "Build time"]);
});
