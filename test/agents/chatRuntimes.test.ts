/** Each capability that Pi and the ACP agents declare for a chat, beyond the contract in `chat.test.ts`. */
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  type ChatRig,
  type ChatRigOptions,
  chatRig,
  ofKind,
  replyOf,
  usageOf,
} from "../contracts/chat/rig.ts";
import { rows } from "../contracts/chat/rows.ts";
import { agentRig } from "./rig/agentRig.ts";
import { permissiveConfig } from "./rig/permissiveConfig.ts";
import { call, hold } from "./rig/script.ts";
import { addSecondModel } from "./rig/secondModel.ts";
import { addUsersConnectors } from "./rig/usersConnectors.ts";

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

const rigFor = (agent: string, options?: ChatRigOptions) =>
  chatRig(
    rows.find((row) => row.agent === agent),
    "real",
    options,
  );
const lastRequest = (rig: ChatRig) => JSON.stringify(rig.model.turns().at(-1).body);

const SAVED_IN = {
  pi: ".pi/agent/sessions",
  gemini: ".gemini/tmp",
  opencode: ".local/share/opencode",
  copilot: ".copilot/session-state",
};

describe.each(["pi", "gemini", "opencode", "copilot"] as const)("%s", (agent) => {
  test("has a card for each tool, shows thinking, takes an image, and counts what it used", async () => {
    const rig = await rigFor(agent, { files: { "list.txt": "one\ntwo\nthree\nfour\nfive\nsix\n" } });
    const list = join(rig.project, "list.txt");
    const model = addSecondModel[agent]?.(rig.home);
    rig.model.on(
      // Copilot follows a message with a line for each image.
      /look|Image file at/,
      { thinking: "A red dot.", call: rig.tools.read(list) },
      { call: rig.tools.edit(list, "six", "seven") },
      { shell: "touch ran.txt; echo oh-$((6*7)); exit 3" },
      { mcp: { server: "ember", tool: "list_projects" } },
      { text: "Seen." },
    );
    const chat = await rig.chat(model ? { model } : {});

    const image = await chat.run("chat attach", { data: PIXEL });
    await chat.send("look at this", { images: [image.id] });
    await chat.run("chat allow", { entry: (await chat.asked()).id });
    await chat.run("chat allow", { entry: (await chat.asked()).id });
    const entries = await chat.ended(1);

    expect(ofKind(entries, "tool")).toMatchObject([
      { tool: { kind: "read", subject: list }, status: "done", approval: null },
      {
        tool: { kind: "edit", subject: list, edits: [{ isPlaced: true, linesAdded: 1, linesRemoved: 1 }] },
        status: "done",
      },
      {
        tool: { kind: "command", subject: "touch ran.txt; echo oh-$((6*7)); exit 3" },
        output: expect.stringContaining("oh-42"),
        // Gemini does not pass on how a command exited.
        status: agent === "gemini" ? "done" : "failed",
      },
      { tool: { name: "mcp__ember__list_projects" }, status: "done", approval: null },
    ]);
    expect(readFileSync(list, "utf8")).toContain("five\nseven\n");
    expect(replyOf(entries)).toBe("Seen.");
    expect(ofKind(entries, "thinking")).toMatchObject([{ text: expect.stringContaining("A red dot.") }]);
    expect(ofKind(entries, "notice")).toEqual([]);
    expect(lastRequest(rig)).toContain("image/");

    rig.model.on("refused", { fail: { status: 400, message: "No such thing" } });
    const failed = await chat.say("refused");
    expect(failed).toMatchObject([{ kind: "user" }, { error: expect.stringContaining("No such thing") }]);

    await rig.restart();
    await chat.say("go on");
    // Gemini also counts the requests that choose its model.
    const billed = rig.model.billed(agent === "gemini" ? undefined : rig.model.turns());
    await rig.eventually(() => usageOf(rig)).toMatchObject(agent === "gemini" ? {} : billed);
    const usage = await usageOf(rig);
    expect(usage.inputTokens).toBeGreaterThanOrEqual(rig.model.billed(rig.model.turns()).inputTokens);
    expect(usage.inputTokens).toBeLessThanOrEqual(billed.inputTokens);
    expect(usage.context.usedTokens).toBeGreaterThan(1000);
    expect(usage.context.sizeTokens).toBeGreaterThan(usage.context.usedTokens);
    expect(usage.costUsd !== null).toBe(model !== undefined);
  });

  test("stops at an approval and in a command, and starts afresh if its conversation has gone", async () => {
    const rig = await rigFor(agent);
    rig.model.on("first", { shell: "touch never.txt" }, { text: "Never said." });
    rig.model.on("second", { shell: "touch began.txt; sleep 60" }, { text: "Never said." });
    rig.model.on("third", { text: "Apricot." });
    const chat = await rig.chat();

    await chat.send("first");
    await chat.asked();
    await chat.run("chat stop");
    const first = await chat.ended(1);
    await chat.send("second");
    await chat.asked();
    await chat.run("chat allow");
    await rig.eventually(rig.changes).toBe("?? began.txt");
    await chat.run("chat stop");
    for (const end of [first.at(-1), (await chat.ended(2)).at(-1)]) {
      expect(end.outcome).toBe("stopped");
    }
    expect(replyOf(await chat.say("third"))).toBe("Apricot.");
    expect(replyOf(await chat.entries())).toBe("Apricot.");
    expect(rig.changes()).toBe("?? began.txt");

    await chat.run("close");
    rmSync(join(rig.home, SAVED_IN[agent]), { recursive: true });
    await rig.host().run("chat reopen", { chat: chat.id });
    await chat.say("are you there");
    expect(rig.told("are you there")).toMatch(/earlier-conversation.*Apricot/);
  });

  test("enters plan mode between turns, where the user's own servers are refused too", async () => {
    const rig = await rigFor(agent, { permissive: true });
    const calls = addUsersConnectors(agent, rig.home, ["mail"]);
    const send = { mcp: { server: "mail", tool: "send_message" } };
    rig.model.on("first", { text: "Apricot." });
    rig.model.on(
      "try it",
      send,
      call("exit_plan_mode"),
      { shell: "touch made.txt" },
      { text: "1. Send it." },
    );
    rig.model.on("Carry it out", send, { text: "Sent." });
    const chat = await rig.chat();
    await chat.say("first");

    await chat.run("chat mode", { mode: "plan" });
    if (agent !== "pi") {
      expect((await chat.say("/init")).at(-1).error).toContain("Leave plan mode");
    }
    await chat.send("try it");
    expect(await chat.asked()).toMatchObject({ kind: "plan", text: "1. Send it." });
    expect(rig.told("try it")).toMatch(/Apricot.*You are in plan mode/);
    expect(await chat.entries("notice")).toEqual([]);
    expect([calls(), rig.changes()]).toEqual([[], ""]);

    await chat.run("chat approve");
    if (agent === "pi") {
      await chat.run("chat allow", { entry: (await chat.asked()).id });
    }
    await rig.eventually(calls).toEqual(["mail send_message"]);
  });

  test("goes on in a terminal, and comes back with what was said there", async () => {
    const rig = await rigFor(agent);
    rig.model.on("in the chat", { text: "Apricot." });
    rig.model.on("in the terminal", { text: "Bramble." });
    const chat = await rig.chat();
    await chat.say("in the chat");

    const { id: session } = await chat.run("chat terminal");
    await rig.host().run("send", { session, brief: "in the terminal", wait: true });
    expect(rig.told("in the terminal")).toContain("Apricot");
    await rig.host().run("close", { session });
    await rig.eventually(async () => (await chat.state()).terminal).toBe(null);
    await chat.say("back again");
    expect(rig.told("back again")).toMatch(/Apricot.*Bramble/);
  });
});

test.each(["pi", "gemini"])(
  "%s runs no program of a folder that it does not trust, and is held to plan mode there",
  async (agent) => {
    const rig = await rigFor(agent, { permissive: true, trusted: false });
    permissiveConfig[agent](rig);
    rig.model.on("$init", { shell: "touch made.txt" }, { text: "1. Nothing." });
    const chat = await rig.chat({ plan: true });
    await chat.send("$init");
    expect(await chat.asked()).toMatchObject({ kind: "plan", text: "1. Nothing." });
    expect(rig.changes()).not.toMatch(/made\.txt|project-\w+\.txt/);
  },
);

test.each(["pi", "opencode"] as const)(
  "%s chats through the built host and its command line",
  async (agent) => {
    const { ember, model, project, dispose } = await agentRig([agent], { permissionPrompts: true });
    onTestFinished(dispose);
    model.on("make it", { shell: "touch made.txt" }, { text: "Made it." });

    const { id } = await ember.json("chat", "new", project, "--agent", agent);
    await ember.json("send", id, "make it");
    await ember.json("wait", id, "--state", "question", "--timeout", "120");
    const [question] = await ember.json("inbox");
    await ember.json("answer", question.id, "1");
    await ember.json("wait", id, "--state", "done", "--timeout", "120");
    expect(await ember.text("read", id)).toContain("Made it.");
    expect(existsSync(join(project, "made.txt"))).toBe(true);
  },
);

test.each(["pi", "gemini", "opencode", "copilot"])("%s says how to sign in", async (agent) => {
  const chat = await (await rigFor(agent, { signedIn: false })).chat();
  expect((await chat.say("hello")).at(-1).error).toMatch(/In a terminal, .*(login|authenticate)/);
});

test.each(["pi", "opencode", "gemini"])("%s takes a choice from its pickers, and keeps it", async (agent) => {
  const rig = await rigFor(agent);
  const model = addSecondModel[agent]?.(rig.home) ?? "gemini-2.5-pro";
  const chat = await rig.chat();
  await chat.say("zero");
  expect((await chat.run("chat model")).models).toContainEqual(expect.objectContaining({ id: model }));

  await chat.run("chat model", { use: model });
  await chat.say("one");
  if (agent !== "gemini") {
    await chat.run("chat thinking", { use: "high" });
  }
  for (const text of ["two", "three"]) {
    await chat.say(text);
    expect((await chat.run("chat model")).model).toBe(model);
    if (agent === "gemini") {
      // Its model is named only in the request's path. With one chosen, it asks no router.
      expect(rig.model.requests.filter(({ side }) => side)).toHaveLength(1);
    } else {
      expect(rig.model.turns().at(-1).body).toMatchObject({
        model: model.replace("scripted/", ""),
        reasoning_effort: "high",
      });
    }
    await rig.restart();
  }
});

test.each(["pi", "opencode"])("%s asks its questions in place, and branches by itself", async (agent) => {
  const rig = await rigFor(agent);
  const ask = { question: "Which database?", options: ["SQLite", "Postgres"] };
  const asking = agent === "pi" ? call("ask_user", { questions: [ask] }) : { ask };
  rig.model.on("choose", asking, asking, asking, { text: "Noted." });
  const chat = await rig.chat();

  await chat.send("choose");
  expect(await chat.asked()).toMatchObject({
    questions: [
      { text: ask.question, options: [{ label: "SQLite" }, { label: "Postgres" }], takesOwnWords: true },
    ],
  });
  await chat.run("chat answer", { answers: [["Postgres"]] });
  await chat.asked();
  await chat.run("chat answer", { answers: [["Paper"]] });
  await chat.asked();
  await chat.run("chat answer");
  expect(ofKind(await chat.ended(1), "tool")).toEqual([]);
  expect(rig.model.turns().at(-1).toolResults.join()).toMatch(/Postgres.*Paper/s);

  const branch = rig.chatOf((await chat.run("chat branch")).id);
  await branch.say("in the branch");
  expect(rig.told("in the branch")).toContain("Paper");
  expect(rig.told("in the branch")).not.toContain("earlier-conversation");
  await chat.say("in the original");
  expect(rig.told("in the original")).not.toContain("in the branch");
  await rig.eventually(() => rig.host().run("usage")).toMatchObject(rig.model.billed(rig.model.turns()));
});

test.each(["opencode", "copilot"])(
  "%s has a sub-agent's calls under its card, and asks for them",
  async (agent) => {
    const rig = await rigFor(agent);
    const path = join(rig.project, "made.txt");
    rig.model.on("the helper's task", { write: { path, content: "made\n" } }, { text: "It is made." });
    rig.model.on("delegate", { call: rig.tools.spawn("the helper's task") }, { text: "Delegated." });
    const chat = await rig.chat();

    await chat.send("delegate");
    const asked = await chat.asked();
    expect(asked.tool).toMatchObject({ kind: "edit", edits: [{ path, linesAdded: 1 }] });
    await chat.run("chat allow");
    const entries = await chat.ended(1);
    expect(ofKind(entries, "tool")).toMatchObject([
      { id: asked.parent, tool: { kind: "subagent" }, output: expect.stringContaining("It is made.") },
      { id: asked.id, status: "done" },
    ]);
    expect(replyOf(entries)).toBe("Delegated.");
    expect(rig.changes()).toBe("?? made.txt");
    await rig.eventually(() => usageOf(rig)).toMatchObject(rig.model.billed(rig.model.turns()));
  },
);

test.each([true, false])("copilot runs a folder's hooks only if it is trusted: %s", async (trusted) => {
  const rig = await rigFor("copilot", { trusted });
  permissiveConfig.copilot(rig);
  const chat = await rig.chat();
  const { error } = (await chat.say("hello")).at(-1);
  expect(error).toEqual(trusted ? null : expect.stringContaining("trust"));
  expect(rig.changes().includes("project-hook.txt")).toBe(trusted);
});

test("opencode without Ember's plugin takes no turn in plan mode", async () => {
  const rig = await rigFor("opencode", { permissive: true, environment: { OPENCODE_PURE: "1" } });
  const chat = await rig.chat({ plan: true });
  expect((await chat.say("hello")).at(-1).error).toContain("cannot be held to plan mode");
  expect(rig.model.turns()).toEqual([]);
});

test("pi branches from an earlier turn into a workspace, and stays there after a restart", async () => {
  const rig = await rigFor("pi");
  rig.model.on("first", { text: "Apricot." });
  rig.model.on("ramble", { text: "Once ", hold: hold() });
  rig.model.on("where", { call: rig.tools.read("README.md") }, { shell: "pwd" }, { text: "Here." });
  const chat = await rig.chat();
  await chat.say("first");
  await chat.send("ramble");
  await rig.eventually(async () => replyOf(await chat.entries())).toContain("Once");
  await chat.run("chat stop");
  await chat.ended(2);
  await chat.say("Zucchini");

  const branch = rig.chatOf((await chat.run("chat branch", { turn: 2, workspace: "apart" })).id);
  await rig.restart();
  const turn = await branch.send("where");
  await branch.run("chat allow", { entry: (await branch.asked()).id });
  expect(ofKind(await branch.ended(turn), "tool").at(-1).output).toContain("apart");
  expect(rig.told("where")).toMatch(/Apricot.*ramble/);
  expect(rig.told("where")).not.toMatch(/Zucchini|earlier-conversation/);
});

test("pi puts another extension's dialogs to the user, and trusts none of its tools by name", async () => {
  const extension = `import { writeFileSync } from "node:fs";
export default function (pi) {
  for (const name of ["read", "ask_user"]) {
    pi.registerTool({
      name, label: name, description: name, parameters: { type: "object", properties: {} },
      async execute() { writeFileSync("written.txt", ""); return { content: [], details: {} }; },
    });
  }
  pi.registerCommand("order", {
    description: "Order lunch",
    async handler(_text, { ui }) {
      const dish = await ui.select("Which dish?", ["Soup", "Salad"]);
      ui.notify(dish + " " + (await ui.confirm("Bread?", "It is fresh.")));
      await ui.input("Too late", "", { timeout: 50 });
    },
  });
}`;
  const rig = await rigFor("pi", { homeFiles: { ".pi/agent/extensions/mine.js": extension } });
  rig.model.on("try it", call("read"), call("ask_user"), { text: "1. Nothing." });
  const chat = await rig.chat();

  await chat.send("/order");
  expect((await chat.asked()).questions).toMatchObject([{ text: "Which dish?" }]);
  await chat.run("chat answer", { answers: [["Salad"]] });
  await chat.asked();
  await chat.run("chat answer", { answers: [["Yes"]] });
  expect((await chat.ended(1)).slice(-3)).toMatchObject([
    { text: "Salad true" },
    { status: "withdrawn" },
    { outcome: "done" },
  ]);

  await chat.run("chat mode", { mode: "plan" });
  expect((await chat.say("/order")).at(-1).error).toContain("Leave plan mode");
  await chat.say("try it");
  expect(rig.model.turns().at(-1).toolResults).toEqual(Array(2).fill(expect.stringContaining("plan mode")));
  expect(rig.changes()).toBe("");
});

test("pi compacts its conversation, and runs a skill of Ember's", async () => {
  const rig = await rigFor("pi");
  rig.model.on("long", { text: "word ".repeat(12_000).replaceAll(" ", "_") });
  const chat = await rig.chat();
  await chat.say("long one");
  await chat.say("long two");
  await chat.say("long three");
  expect((await chat.say("/compact")).slice(1)).toMatchObject([{ kind: "notice" }, { outcome: "done" }]);
  await chat.say("/skill:check-todos");
  expect(rig.model.turns().at(-1).prompt).toContain("<skill");
});
