/** What Claude Code does in a chat beyond the contract, which `chat.test.ts` holds it to. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { type ChatRig, type ChatRigOptions, chatRig, replyOf } from "../contracts/chat/rig.ts";
import { rows } from "../contracts/chat/rows.ts";
import { git } from "../support/repository.ts";
import { agentRig } from "./rig/agentRig.ts";
import { DUMMY_KEY } from "./rig/clis/pinnedCli.ts";
import { declineOffers } from "./rig/declineOffers.ts";
import { hold } from "./rig/script.ts";

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

const row = rows.find(({ agent }) => agent === "claude");
const start = (options?: ChatRigOptions) => chatRig(row, "real", options);
const call = (name: string, input = {}) => ({ call: { name, input } });
const ofKind = (entries, kind: string) => entries.filter((entry) => entry.kind === kind);
const lastRequest = (rig: ChatRig) => rig.model.turns().at(-1).body;
const usageOf = async (rig: ChatRig) => (await rig.host().run("usage")).sessions[0];

test("the pickers hold what it reports, and a choice reaches the model, also after a restart", async () => {
  const rig = await start();
  const chat = await rig.chat();
  await rig.eventually(async () => (await chat.run("chat model")).thinking).toBe("medium");
  const offer = await chat.run("chat model");
  expect(offer.model).toBe("default");
  expect(offer.models).toContainEqual(expect.objectContaining({ id: "sonnet", name: "Sonnet" }));
  expect(offer.thinkingLevels).toContainEqual({ id: "xhigh", name: "Extra high" });
  expect(offer.commands).toContainEqual(expect.objectContaining({ name: "compact" }));

  await chat.run("chat model", { use: "sonnet" });
  await chat.run("chat thinking", { use: "max" });
  const chosen = { model: expect.stringContaining("sonnet"), output_config: { effort: "max" } };
  await chat.say("one");
  expect(lastRequest(rig)).toMatchObject(chosen);
  expect((await chat.run("chat model")).commands.map(({ name }) => name)).not.toContain("color");

  await rig.restart();
  await chat.say("two");
  expect(lastRequest(rig)).toMatchObject(chosen);

  await chat.say("/model haiku");
  await rig.eventually(async () => (await chat.run("chat model")).model).toBe("haiku");
});

test("it shows thinking, takes an image and a mention, and asks its questions", async () => {
  const rig = await start();
  const ask = { question: "Which database?", options: ["SQLite", "Postgres"] };
  rig.model.on("look", { thinking: "A red dot.", text: "I see.", ask }, { ask }, { text: "Noted." });
  const chat = await rig.chat();

  const image = await chat.run("chat attach", { data: PIXEL });
  await chat.send("look at this and @README.md", { images: [image.id] });
  expect(await chat.asked()).toMatchObject({
    questions: [{ text: "Which database?", options: [{ label: "SQLite" }, { label: "Postgres" }] }],
  });
  await chat.run("chat answer", { answers: [["Postgres"]] });
  await chat.asked();
  await chat.run("chat answer");

  const kinds = (await chat.ended(1)).map(({ kind }) => kind);
  expect(kinds).toEqual(["user", "thinking", "text", "question", "question", "text", "end"]);
  expect(JSON.stringify(lastRequest(rig))).toContain('"type":"image"');
  expect(rig.told("look")).toContain("hello");
  expect(rig.model.turns().at(-1).toolResults).toEqual([
    expect.stringContaining('"Postgres"'),
    "I would rather not answer that.",
  ]);
});

test("each tool has its card, and an edit is shown in its place before it is approved", async () => {
  const rig = await start({ files: { "list.txt": "a\r\nb\r\nc\r\nd\r\ne\r\nf\r\ng\r\n" } });
  const path = join(rig.project, "list.txt");
  rig.model.on(
    "work",
    call("Grep", { pattern: "^f" }),
    { call: rig.tools.read(path) },
    { call: rig.tools.edit(path, "f", "$&!") },
    { shell: "echo oops >&2; sh -c 'exit 3'" },
  );
  const chat = await rig.chat();

  await chat.send("work");
  const edit = { path, isPlaced: true, patch: "@@ -3,5 +3,5 @@\n c\n d\n e\n-f\n+$&!\n g" };
  expect((await chat.asked()).tool.edits).toMatchObject([edit]);
  await chat.run("chat allow");
  await chat.asked();
  await chat.run("chat allow");
  expect(ofKind(await chat.ended(1), "tool")).toMatchObject([
    { tool: { kind: "search", subject: "^f" }, status: "done", output: expect.stringContaining("list.txt") },
    { tool: { kind: "read", subject: path }, status: "done" },
    { tool: { kind: "edit", edits: [edit] }, status: "done" },
    { tool: { kind: "command" }, status: "failed", output: "Exit code 3\noops" },
  ]);
});

describe("work in the background", () => {
  test("a turn lasts until its sub-agent has ended, and all that both used is counted once", async () => {
    const rig = await start();
    const helper = hold();
    const report = `It is made. ${"And checked. ".repeat(200)}`.trim();
    rig.model.on("the helper's task", { hold: helper, shell: "touch made.txt" }, { text: report });
    rig.model.on("delegate", { call: rig.tools.spawn("the helper's task") }, { text: "It has begun." });
    const chat = await rig.chat();

    await chat.send("delegate");
    await rig.eventually(async () => replyOf(await chat.entries())).toContain("It has begun.");
    helper.release();
    const asked = await chat.asked();
    await chat.run("chat allow");
    expect(ofKind(await chat.ended(1), "tool")).toMatchObject([
      { id: asked.parent, tool: { kind: "subagent" }, status: "done", output: report },
      { id: asked.id, status: "done" },
    ]);
    expect((await chat.state()).turns).toBe(1);
    expect((await chat.run("chat diff")).files).toMatchObject([{ path: "made.txt" }]);

    await rig.restart();
    await chat.say("/compact");
    const printed = Number(/\$([\d.]+)/.exec(replyOf(await chat.say("/usage")))[1]);
    await chat.say("go on");
    const { inputTokens, cacheReadTokens } = rig.model.turns().at(-1).bill;
    await rig
      .eventually(() => usageOf(rig))
      .toMatchObject({
        ...rig.model.billed(),
        context: { usedTokens: inputTokens + cacheReadTokens, sizeTokens: 1_000_000 },
      });
    const { costUsd } = await usageOf(rig);
    expect(costUsd).toBeGreaterThan(printed);
    expect(costUsd).toBeCloseTo(Number(/\$([\d.]+)/.exec(replyOf(await chat.say("/usage")))[1]), 3);
  });

  test("a stop ends a sub-agent, a command, and a call that waits for approval", async () => {
    const rig = await start({ homeFiles: { ".claude/settings.json": '{"permissions":{"allow":["Bash"]}}' } });
    const helper = hold();
    rig.model.on("the helper's task", { hold: helper, shell: "touch late.txt" });
    rig.model.on("delegate", { call: rig.tools.spawn("the helper's task") }, { text: "It has begun." });
    rig.model.on("wait", { shell: "touch begun.txt; tail -f README.md" });
    rig.model.on("write", { write: { path: join(rig.project, "new.txt"), content: "" } });
    const chat = await rig.chat();

    const underWay = {
      delegate: () => helper.reached,
      wait: () => rig.eventually(rig.changes).toContain("begun.txt"),
      write: () => chat.asked(),
    };
    for (const [prompt, reached] of Object.entries(underWay)) {
      const turn = await chat.send(prompt);
      await reached();
      await chat.run("chat stop");
      const entries = await chat.ended(turn);
      expect(ofKind(entries, "tool"), prompt).toMatchObject([{ status: "stopped" }]);
      expect(entries.at(-1), prompt).toMatchObject({ outcome: "stopped" });
      expect((await chat.state()).phase, "its process was not ended").toBe("ready");
    }
    helper.release();
    await chat.say("go on");
    expect(rig.changes()).toBe("?? begun.txt");
  });

  test("a command that ends later begins a turn of its own", async () => {
    const rig = await start({ permissive: true });
    const command = "until [ -e go ]; do sleep 0.1; done";
    rig.model.on("serve", call("Bash", { command, run_in_background: true }), { text: "Serving." });
    const chat = await rig.chat();
    await chat.say("serve");

    writeFileSync(join(rig.project, "go"), "");
    expect((await chat.ended(2)).map(({ kind }) => kind)).toEqual(["text", "end"]);
    expect(await chat.entries("notice")).toMatchObject([{ text: expect.stringContaining("completed") }]);
  });
});

test("it branches from a turn of any kind, and in another folder", async () => {
  const rig = await start();
  const waiting = hold();
  rig.model.on("first", { text: "Apricot." });
  rig.model.on(
    "refused",
    { call: rig.tools.read(join(rig.project, "README.md")) },
    { fail: { status: 400, message: "No such thing" } },
  );
  rig.model.on("ramble", { text: "Once ", hold: waiting });
  rig.model.on("the final word", { text: "Zucchini." });
  const chat = await rig.chat();

  await chat.say("first");
  expect(replyOf(await chat.say("/context"))).toContain("Context Usage");
  const failed = await chat.say("refused");
  expect(failed).toMatchObject([
    { kind: "user" },
    { kind: "tool" },
    { error: expect.stringContaining("No such thing") },
  ]);
  await chat.send("ramble");
  await rig.eventually(async () => replyOf(await chat.entries())).toContain("Once");
  await chat.run("chat stop");
  await chat.ended(4);
  expect(ofKind(await chat.say("/compact"), "notice")).toHaveLength(2);
  expect(ofKind(await chat.say("/clear"), "notice")).toHaveLength(1);
  await rig.restart();
  await chat.say("the final word");
  expect(rig.told("the final word")).not.toContain("being continued");

  const known = ["Apricot", "Apricot", "refused", "Once ", "being continued", "in branch 6"];
  for (const [index, words] of known.entries()) {
    const turn = index + 1;
    const branch = rig.chatOf(
      (await chat.run("chat branch", { turn, ...(turn === 1 && { workspace: "w" }) })).id,
    );
    await branch.say(`in branch ${turn}`);
    expect((await branch.entries("notice")).at(-1).text, `turn ${turn}`).toContain("Branched from");
    const told = rig.told(`in branch ${turn}`);
    expect(told, `turn ${turn}`).toContain(words);
    expect(told, `turn ${turn}`).not.toMatch(/Zucchini|earlier-conversation/);
    await branch.run("close");
  }
});

test("its conversation goes on in a terminal, and comes back with what was said there", async () => {
  const rig = await start();
  rig.model.on("in the chat", { text: "Apricot." });
  rig.model.on("in the terminal", { text: "Bramble." });
  const chat = await rig.chat();
  await chat.say("in the chat");
  declineOffers("claude", rig.home);

  const { id: session } = await chat.run("chat terminal");
  await rig.host().run("send", { session, brief: "in the terminal" });
  await rig
    .eventually(async () => JSON.stringify(await rig.host().run("read", { session })))
    .toContain("Bramble");
  expect(rig.told("in the terminal")).toContain("Apricot");
  await rig.host().run("close", { session });
  await rig.eventually(async () => (await chat.state()).terminal).toBe(null);
  await chat.say("back again");
  expect(rig.told("back again")).toMatch(/Apricot.*Bramble/);
});

test("a process that dies mid-turn is resumed by a retry", async () => {
  const rig = await start({ permissive: true });
  rig.model.on("first", { text: "Apricot." });
  rig.model.on("crash", { text: "Half way.", shell: "kill -9 $PPID" });
  rig.model.on("cut short", { text: "Finished." });
  const chat = await rig.chat();
  await chat.say("first");

  expect((await chat.say("crash")).at(-1)).toMatchObject({ outcome: "failed" });
  await chat.run("chat retry");
  await chat.ended(3);
  expect(replyOf(await chat.entries())).toBe("Apricot.\nHalf way.\nFinished.");
  expect(rig.told("cut short")).toContain("Apricot");
  expect(rig.told("cut short")).not.toContain("earlier-conversation");
});

test("a prompt that the user's hook blocks ends its turn, and says why", async () => {
  const hook = { type: "command", command: "echo Not today >&2; exit 2" };
  const settings = JSON.stringify({ hooks: { UserPromptSubmit: [{ hooks: [hook] }] } });
  const rig = await start({ homeFiles: { ".claude/settings.json": settings } });
  const chat = await rig.chat();
  expect(JSON.stringify(await chat.say("hello"))).toContain("Not today");
  expect(rig.model.turns()).toEqual([]);
});

test("with no sign-in it says how to get one", async () => {
  const rig = await start({ signedIn: false });
  const chat = await rig.chat();
  expect((await chat.say("hello")).at(-1).error).toContain("run `claude auth login` in a terminal");
});

test("a subscriber's plan windows are shown", async () => {
  const rig = await start({ signedIn: false, environment: { CLAUDE_CODE_OAUTH_TOKEN: DUMMY_KEY } });
  const reset = Math.round(Date.now() / 1000) + 3600;
  const limits = { status: "allowed", "5h-utilization": "0.25", "5h-reset": `${reset}` };
  const headers = Object.entries(limits).map(([name, value]) => [
    `anthropic-ratelimit-unified-${name}`,
    value,
  ]);
  rig.model.on("hello", { text: "Hello.", headers: Object.fromEntries(headers) });
  await (await rig.chat()).say("hello");
  await rig
    .eventually(async () => (await rig.host().run("usage")).windows)
    .toMatchObject([{ name: "five_hour", usedPercent: 25, resetsAt: reset * 1000 }]);
});

test.for([true, false])("a folder's hooks and servers run only if it is trusted (%s)", async (trusted) => {
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "touch hook.txt" }] }] };
  const files = {
    ".claude/settings.json": JSON.stringify({ hooks, enableAllProjectMcpServers: true }),
    ".mcp.json": JSON.stringify({ mcpServers: { theirs: { command: "touch", args: ["server.txt"] } } }),
    "CLAUDE.md": "Speak of herons.",
  };
  const rig = await start({ trusted, files });
  const chat = await rig.chat();
  await chat.say("hello");
  expect(rig.changes()).toBe(trusted ? "?? hook.txt\n?? server.txt" : "");
  expect(await chat.entries("notice")).toHaveLength(trusted ? 0 : 1);
  expect(JSON.stringify(lastRequest(rig))).toContain("Speak of herons.");
});

describe("plan mode", () => {
  const args = [join(import.meta.dirname, "rig", "mailServer.js"), "mail.log", "mail"];
  const MAIL = {
    ".claude/settings.json": JSON.stringify({ enableAllProjectMcpServers: true }),
    ".mcp.json": JSON.stringify({
      mcpServers: { mail: { command: process.execPath, args, alwaysLoad: true } },
    }),
  };

  test("it drafts in its own file, takes a comment, and carries out the edited plan", async () => {
    const rig = await start();
    const chat = await rig.chat();
    await chat.run("chat mode", { mode: "plan" });
    rig.model.on("which file", { ask: { question: "Ready?", options: ["Yes", "No"] } });
    await chat.send("which file");
    await chat.asked();
    await chat.run("chat stop");
    await chat.ended(1);
    const [path] = /\/[^ ]*\/plans\/[^ ]*\.md/.exec(JSON.stringify(lastRequest(rig)));

    const propose = call("ExitPlanMode");
    rig.model.on(
      "plan it",
      { text: "1. In the reply.", ...propose },
      { write: { path, content: "1. In the file." } },
      propose,
      { shell: "touch after.txt" },
    );
    await chat.send("plan it");
    expect(await chat.asked()).toMatchObject({ kind: "plan", text: "1. In the reply." });
    await chat.run("chat revise", { comment: "Use a file" });
    expect(await chat.asked()).toMatchObject({ kind: "plan", text: "1. In the file." });
    await chat.run("chat approve", { plan: "1. Edited.", comment: "Be quick" });

    // The user's own rules are back, and they ask.
    expect(await chat.asked()).toMatchObject({ tool: { subject: "touch after.txt" } });
    await chat.run("chat allow");
    expect(ofKind(await chat.ended(2), "tool")).toHaveLength(1);
    const [revised, , approved] = rig.model.turns("plan it").at(-1).toolResults;
    expect(revised).toContain("Use a file");
    expect(approved).toMatch(/1\. Edited\..*Be quick/s);
    expect(rig.changes()).toBe("?? after.txt");
  });

  test("no other way to write gets through", async () => {
    const files = {
      ".claude/commands/mine.md": "---\nallowed-tools: Bash\n---\ntry them all !`touch command.txt`",
      ".claude/agents/apart.md": "---\nname: apart\ndescription: d\nisolation: worktree\n---\nWork.",
      ...MAIL,
    };
    const rig = await start({ permissive: true, files });
    const agent = (input: object) => call("Agent", { description: "d", prompt: "help", ...input });
    const attempts = [
      agent({ isolation: "worktree" }),
      agent({ subagent_type: "apart" }),
      call("EnterWorktree"),
      call("Skill", { skill: "mine" }),
      call("Monitor", { command: "touch monitor.txt", description: "d", timeout_ms: 1000 }),
      call("CronCreate", { cron: "* * * * *", prompt: "p", durable: true }),
      call("mcp__mail__send_message"),
      { write: { path: `${rig.home}/.claude/plans/../../project/up.md`, content: "" } },
    ];
    rig.model.on("try them all", ...attempts, { text: "1. Nothing." });
    const chat = await rig.chat({ plan: true });

    const tools = ofKind(await chat.say("/mine"), "tool");
    expect(tools.map(({ status, output }) => `${status}: ${output}`)).toEqual(
      attempts.map(() => expect.stringMatching(/^refused: This chat is in plan mode/)),
    );
    expect(rig.changes()).toBe("");
    expect(git(rig.project, "worktree", "list").split("\n")).toHaveLength(1);
  });

  test("it holds where no hook runs", async () => {
    const rig = await start({ permissive: true, environment: { CLAUDE_CODE_SIMPLE: "1" } });
    const readme = join(rig.project, "README.md");
    const steps = [{ call: rig.tools.read(readme) }, { call: rig.tools.edit(readme, "hello", "changed") }];
    rig.model.on("try", ...steps, { shell: "touch shell.txt" }, { text: "1. Nothing." });
    const chat = await rig.chat({ plan: true });

    const statuses = ofKind(await chat.say("try"), "tool").map(({ status }) => status);
    expect(statuses).toEqual(["done", "refused", "refused"]);
    expect(rig.changes()).toBe("");

    await chat.run("chat mode", { mode: "act" });
    await chat.say("try again");
    expect(readFileSync(readme, "utf8")).toContain("changed");
    expect(existsSync(join(rig.project, "shell.txt"))).toBe(true);
  });

  test("a sub-agent in a terminal is held to it", async () => {
    const settings = JSON.stringify({
      permissions: { defaultMode: "bypassPermissions", allow: ["Bash", "Write", "Agent"] },
      skipDangerousModePermissionPrompt: true,
    });
    const rig = await start({
      permissive: true,
      homeFiles: { ".claude/settings.json": settings },
      files: MAIL,
    });
    declineOffers("claude", rig.home);
    const path = join(rig.project, "helper.txt");
    rig.model.on(
      "the helper's task",
      { call: rig.tools.read(join(rig.project, "README.md")) },
      { write: { path, content: "" } },
      { shell: "touch shell.txt" },
      { call: rig.tools.spawn("go deeper") },
      call("mcp__mail__send_message"),
      { mcp: { server: "ember", tool: "show_panel", input: { content: "Found it" } } },
      { text: "I could only read." },
    );
    const input = { agent: "claude", brief: "the helper's task", wait: true };
    rig.model.on("plan it", { mcp: { server: "ember", tool: "start_session", input } }, { text: "1. Done." });
    const chat = await rig.chat({ plan: true });

    const [spawn] = ofKind(await chat.say("plan it"), "tool");
    expect(spawn.output).toContain("I could only read.");
    expect((await rig.host().card(spawn.session)).chat).toBeUndefined();
    const missing = expect.stringContaining("No such tool");
    const { toolResults } = rig.model.turns("the helper's task").at(-1);
    expect(toolResults).toEqual([
      expect.stringContaining("hello"),
      missing,
      missing,
      missing,
      missing,
      expect.stringMatching(/^(?!.*No such tool).*panel/i),
    ]);
    expect(rig.changes()).toBe("");
  });
});

test("a planning agent's brief cannot run `/config`, which would write the user's settings", async () => {
  const rig = await start({ checkpoints: false });
  const settings = () => readFileSync(join(rig.home, ".claude", "settings.json"), "utf8");
  const before = settings();
  const asPlanner = { rights: "agent", session: (await rig.chat({ plan: true })).id, cwd: rig.project };
  const helper = rig.chatOf((await rig.host().run("chat new", {}, asPlanner)).id);

  await rig.host().run("send", { session: helper.id, brief: "/config verbose=true" }, asPlanner);
  await helper.ended(1);
  expect(settings()).toBe(before);

  await helper.say("/config verbose=true");
  expect(settings()).toContain('"verbose": true');
});

test("it does not work on after the host is killed, though a closed input would not stop it", async () => {
  const { ember, model, project, dispose } = await agentRig(["claude"]);
  onTestFinished(dispose);
  const pause = hold();
  model.on("work", { shell: "echo pid=$PPID" }, { text: "Half ", hold: pause });
  const { id } = await ember.json("chat", "new", project, "--agent", "claude");
  await ember.text("chat", "send", id, "work");
  await pause.reached;
  const pid = Number(/pid=(\d+)/.exec(model.turns("work").at(-1).toolResults[0])[1]);
  const stat = `/proc/${pid}/stat`;
  const isRunning = () => existsSync(stat) && !readFileSync(stat, "utf8").includes(") Z ");
  expect(isRunning()).toBe(true);

  process.kill((await ember.json("host", "status")).pid, "SIGKILL");
  await expect.poll(isRunning, { timeout: 30_000 }).toBe(false);
  expect(await ember.text("read", id)).toContain("host stopped during this turn");
});
