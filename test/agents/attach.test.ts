import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { attachedHost, type WatchedSession, watchSession } from "../support/attachedHost.ts";
import { writeFiles } from "../support/folderWith.ts";
import { agentRig } from "./rig/agentRig.ts";
import { type CliId, cliIds } from "./rig/clis.ts";
import { declineOffers } from "./rig/declineOffers.ts";
import { hold } from "./rig/script.ts";

const PATIENCE = 90_000;
const QUIT = {
  claude: "/exit",
  codex: "/quit",
  gemini: "/quit",
  opencode: "/exit",
  copilot: "/exit",
  pi: "/quit",
};

async function start(agent: CliId, options = {}) {
  const rig = await agentRig([agent], options);
  onTestFinished(rig.dispose);
  declineOffers(agent, rig.ember.userHome);
  const host = await attachedHost({ environment: rig.ember.environment });

  async function open(input: object) {
    const { id } = await host.run("new", input, { cwd: rig.project });
    return watchSession(host, id, PATIENCE);
  }

  async function typeIntoShell(command: string) {
    const session = await open({});
    await session.shows("$");
    session.pane.type(`${command}\r`);
    return session;
  }
  return { ...rig, host, open, typeIntoShell };
}

/** Only once the prompt is up, which it never is behind a dialog. */
async function say(session: WatchedSession, text: string) {
  const prompt = () => session.pane.tracker().prompt;
  await session.until("the prompt", () => prompt() === "ready");
  session.events.length = 0;
  session.pane.type(`\x1b[200~${text}\x1b[201~`);
  await session.until("the draft", () => prompt() !== "ready");
  // Gemini takes an Enter that comes right after a paste for part of it.
  await new Promise((resolve) => setTimeout(resolve, 500));
  session.pane.type("\r");
}

async function expectReply(session: WatchedSession, reply: string) {
  await session.reports("turnFinished");
  await session.until("done", () => session.pane.tracker().status.state === "done");
  expect(session.events.filter((event) => event.type === "turnFinished")).toMatchObject([{ reply }]);
}

describe.each(cliIds)("%s", (agent) => {
  test("typed into a shell: reports its turns, and hands the card back", async () => {
    const { model, typeIntoShell } = await start(agent);
    model.on("make a file", { text: "On it.", shell: "touch made.txt" }, { text: "Made it.\n\nAll 'good'." });
    model.on("break down", { fail: { status: 400, message: "Scripted failure" } });
    const session = await typeIntoShell(agent);

    await say(session, "make a file");
    await expectReply(session, "Made it.\n\nAll 'good'.");
    expect(session.conversation()).toMatch(/^[\w-]{20,}$/);
    if (agent !== "codex") {
      expect(session.events).toContainEqual(expect.objectContaining({ type: "turnStarted" }));
      expect(session.events).toContainEqual(expect.objectContaining({ summary: "Running touch made.txt" }));
    }

    await say(session, "break down");
    await session.until("the error", () => session.pane.tracker().status.state === "error");
    if (agent !== "gemini") {
      await session.reports("failed");
      expect(session.events.at(-1).message).toContain("Scripted failure");
    }
    expect(session.types()).not.toContain("turnFinished");

    await say(session, QUIT[agent]);
    await session.until("a plain shell", () => session.agent() === null);
    expect(session.conversation()).toBeUndefined();
  });

  test("started by Ember: resumes its conversation after a restart", async () => {
    const { model, host, open } = await start(agent);
    model.on("remember the heron", { text: "Heron noted." });
    model.on("which bird", { text: "Still the same." });
    const before = await open({ agent });
    await say(before, "remember the heron");
    await expectReply(before, "Heron noted.");
    const conversation = before.conversation();

    const restarted = await host.restart();
    const after = await watchSession(restarted, before.id, PATIENCE);
    await restarted.run("wait", { session: before.id, state: ["idle"] });
    await after.until("the prompt", () => after.pane.tracker().prompt === "ready");
    if (agent === "gemini") {
      // Its input box is up before the conversation has been loaded.
      await after.reports("sessionStarted");
    }
    expect(after.types()).not.toContain("turnFinished");

    await say(after, "which bird");
    await expectReply(after, "Still the same.");
    expect(after.conversation()).toBe(conversation);
    const asked = model.requests
      .map((request) => JSON.stringify(request))
      .filter((text) => text.includes("which bird"));
    expect(asked.some((text) => text.includes("Heron noted."))).toBe(true);
  });
});

test.each([
  ["claude", "/clear"],
  ["gemini", "/clear"],
  ["codex", "/new"],
  ["pi", "/new"],
] as const)("%s is followed into the conversation that %s starts", async (agent, command) => {
  const { model, open } = await start(agent);
  model.on("first question", { text: "First answer." });
  model.on("second question", { text: "Second answer." });
  const session = await open({ agent });
  await say(session, "first question");
  await expectReply(session, "First answer.");
  const first = session.conversation();

  await say(session, command);
  if (agent === "codex") {
    await session.shows("Use current Git worktree");
    session.pane.type("\r");
  }
  await session.until("a clean screen", async () => !(await session.screen()).includes("First answer."));
  await say(session, "second question");
  await expectReply(session, "Second answer.");
  expect(session.conversation()).not.toBe(first);
});

test.each([
  ["claude", "\x1b"],
  ["opencode", "\x1b"],
  ["copilot", "\x1b"],
] as const)("%s reports a permission prompt, and its refusal", async (agent, refusal) => {
  const { model, open } = await start(agent, { permissionPrompts: true });
  model.on("make a file", { shell: "touch made.txt" }, { text: "Made it." });
  const session = await open({ agent });
  await say(session, "make a file");
  await session.reports("asked");
  await session.until("the dialog", () => session.pane.tracker().question?.options.length);
  session.pane.type(refusal);
  await session.reports("interrupted");
  expect(session.types()).not.toContain("turnFinished");
});

test("pi reports Esc", async () => {
  const { model, open } = await start("pi");
  const pause = hold();
  model.on("take your time", { text: "Thinking", hold: pause });
  const session = await open({ agent: "pi" });
  await say(session, "take your time");
  await pause.reached;
  session.pane.type("\x1b");
  await session.reports("interrupted");
});

describe("the user's own settings still apply", () => {
  async function expectBothToHear(session: WatchedSession, model, marker: string) {
    model.on("say hello", { text: "Hello there." });
    await say(session, "say hello");
    await expectReply(session, "Hello there.");
    await session.until("the user's hook", () => existsSync(marker));
  }

  test("claude's --settings", async () => {
    const { model, project, typeIntoShell } = await start("claude");
    const hooks = { Stop: [{ hooks: [{ type: "command", command: "touch heard" }] }] };
    writeFiles(project, { "mine.json": JSON.stringify({ hooks }) });
    await expectBothToHear(await typeIntoShell("claude --settings mine.json"), model, join(project, "heard"));
  });

  test("codex's notify", async () => {
    const { model, ember, project, typeIntoShell } = await start("codex");
    const config = join(ember.userHome, ".codex", "config.toml");
    const notify = ["sh", "-c", `printf %s "$0" > ${project}/part && mv ${project}/part ${project}/heard`];
    writeFileSync(config, `notify = ${JSON.stringify(notify)}\n${readFileSync(config, "utf8")}`);
    await expectBothToHear(await typeIntoShell("codex"), model, join(project, "heard"));
    expect(readFileSync(join(project, "heard"), "utf8")).toContain("agent-turn-complete");
  });

  test("opencode's plugins", async () => {
    const { model, project, typeIntoShell } = await start("opencode");
    writeFiles(project, {
      "opencode.json": JSON.stringify({ plugin: [`file://${project}/mine.js`] }),
      "mine.js": `export const Mine = async () => { await Bun.write("${project}/heard", ""); return {}; };`,
    });
    await expectBothToHear(await typeIntoShell("opencode"), model, join(project, "heard"));
  });
});

test("claude starts afresh after a restart if it never had a turn", async () => {
  const { host, open } = await start("claude");
  const before = await open({ agent: "claude" });
  await before.until("its id", () => before.conversation());

  const restarted = await host.restart();
  const after = await watchSession(restarted, before.id, PATIENCE);
  await restarted.run("wait", { session: before.id, state: ["idle"] });
  await after.reports("sessionStarted");
});

test("gemini survives the restart that follows trusting a folder", async () => {
  const { model, open } = await start("gemini", { trusted: false });
  model.on("say hello", { text: "Hello there." });
  const session = await open({ agent: "gemini" });
  await session.until("the dialog", () => session.pane.tracker().question?.kind === "trust");
  session.pane.type("\r");
  await say(session, "say hello");
  await expectReply(session, "Hello there.");
});
