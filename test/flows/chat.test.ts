/** What the host does for every chat, whatever its runtime. `contracts/chat.test.ts` has the runtimes' part. */
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Stream from "effect/Stream";
import { expect, onTestFinished, test } from "vitest";
import { Sessions } from "../../services/Sessions.ts";
import { Store } from "../../services/Store.ts";
import { limits } from "../../src/domain/limits.ts";
import { hold } from "../agents/rig/script.ts";
import { type ChatRig, type ChatRigOptions, chatRig, replyOf } from "../contracts/chat/rig.ts";
import { rows } from "../contracts/chat/rows.ts";
import { writeFiles } from "../support/folderWith.ts";
import { git } from "../support/repository.ts";

const PNG = Buffer.from("\x89PNG\r\n\x1a\npixels", "latin1").toString("base64");

const start = (options?: ChatRigOptions) => chatRig(rows[0], "standIn", options);

const driverOf = async (rig: ChatRig, id: string) =>
  (await rig.host().use(Sessions.use(({ list }) => list))).find((session) => session.id === id).driver;

const pidOf = async (rig: ChatRig, id: string) => (await driverOf(rig, id)).pids()[0];

/** The stand-in has no interface of its own, so in a terminal it only notes its arguments. */
function logTerminalLaunches({ home }: ChatRig) {
  const log = join(home, "terminal.log");
  const standIn = readFileSync(join(home, "bin", "claude"), "utf8");
  const inTerminal = `if [ -t 0 ]; then echo "$*" >> '${log}'; exec sleep 60; fi\n`;
  writeFiles(home, { "bin/claude": standIn.replace("\n", `\n${inTerminal}`), "terminal.log": "" });
  return () => readFileSync(log, "utf8");
}

/** A window's copy of the chat, kept from the topic alone. */
function watch(rig: ChatRig, session: string) {
  const seen = { entries: [], state: undefined, draft: undefined, appended: 0 };
  const take = ({ news }) => {
    seen.entries = news.isFresh ? [] : seen.entries;
    for (const entry of news.entries) {
      seen.entries[entry.id - 1] = entry;
    }
    for (const { id, text } of news.appended) {
      seen.entries[id - 1] = { ...seen.entries[id - 1], text: seen.entries[id - 1].text + text };
      seen.appended += 1;
    }
    seen.state = news.state ?? seen.state;
    seen.draft = news.draft ?? seen.draft;
  };
  const topic = rig.host().target.watch({ topic: "chat", session } as never);
  const fiber = Effect.runFork(Stream.runForEach(topic, (event) => Effect.sync(() => take(event as never))));
  onTestFinished(() => Effect.runPromise(Fiber.interrupt(fiber)));
  return seen;
}

test("send, read, wait, inbox and answer work on a chat, and a window's copy stays true", async () => {
  const rig = await start({ checkpoints: false, files: { "README.md": "hello\n", "src/shopCart.ts": "" } });
  const { run } = rig.host();
  const write = (path: string) => ({ write: { path: join(rig.project, path), content: "x\n" } });
  const streaming = hold();
  rig.model.on(
    "pick",
    { ask: { question: "Which colour?", options: ["Red", "Blue"] } },
    { text: "Blue it is." },
  );
  rig.model.on("stream", { text: "One \x1b[2Jtwo ", hold: streaming, rest: "three." });
  rig.model.on("edit", write("a.txt"), write("b.txt"), write(".env"), write("out/c.txt"), {
    text: "Edited.",
  });
  mkdirSync(join(rig.home, "elsewhere"));
  symlinkSync(join(rig.home, "elsewhere"), join(rig.project, "out"));
  const chat = await rig.chat();
  const window = watch(rig, chat.id);
  expect(await chat.run("wait")).toMatchObject({ state: "idle" });

  const brief = await chat.run("send", { brief: "pick a colour" });
  expect(await chat.run("wait")).toEqual({ state: "question", reason: "Which colour?" });
  const [question] = await run("inbox");
  expect(question).toMatchObject({ options: ["Red", "Blue"], forPeopleOnly: false });
  await expect(chat.run("chat answer", { answers: [["Red", "Blue"]] })).rejects.toThrow(/takes one answer/);
  await run("answer", { question: question.id, option: "blue" });
  await expect(run("answer", { question: question.id, option: "1" })).rejects.toThrow(/No question/);
  expect(await run("brief wait", { brief: brief.id })).toMatchObject({
    status: "finished",
    reply: "Blue it is.",
  });
  expect(await chat.card()).toMatchObject({ name: "pick a colour", status: { state: "done" }, unread: true });

  await chat.send("stream");
  await rig.eventually(() => replyOf(window.entries)).toContain("two");
  streaming.release();
  await chat.run("wait", { text: "three." });
  await chat.ended(2);
  expect((await chat.run("read", { lines: 3 })).text).toBe("> stream\n\nOne [2Jtwo three.");

  // "For this session" covers plain files in the folder: neither a hidden one, nor a link out of it.
  await chat.send("edit");
  await chat.asked();
  const [approval] = await run("inbox");
  const asAgent = { rights: "agent", session: chat.id } as const;
  await expect(run("answer", { question: approval.id, option: "1" }, asAgent)).rejects.toThrow();
  await run("answer", { question: approval.id, option: "always" });
  for (const name of [".env", "c.txt"]) {
    expect((await chat.asked()).tool.subject).toContain(name);
    await expect(chat.run("chat allow", { always: true })).rejects.toThrow(/only be allowed once/);
    await chat.run("chat refuse");
  }
  const calls = (await chat.ended(3)).filter(({ kind }) => kind === "tool");
  expect(calls.map(({ approval }) => approval.status)).toEqual([
    "session",
    "remembered",
    "refused",
    "refused",
  ]);

  await rig.eventually(() => window.state).toEqual(await chat.state());
  expect(window.entries).toEqual(await chat.entries());
  const edits = await run("activity", { session: chat.id, kind: "edit" });
  expect(JSON.stringify(edits).match(/\w+\.txt|\.env/g)).toEqual(["a.txt", "b.txt"]);
  expect((await run("usage")).outputTokens).toBe(rig.model.billed().outputTokens);
  expect((await chat.run("chat files", { query: "scart" }))[0]).toBe("src/shopCart.ts");

  const page = await chat.run("panel draw", { content: "# Hi", format: "markdown" });
  await run("panel send", { document: page.id, how: "type", text: "from the panel" });
  await rig.eventually(() => window.draft.text).toBe("from the panel");

  // A brief, which a phone or another agent may send, is never one of the CLI's own commands.
  rig.model.on("/clear", { text: "Only words." });
  await chat.run("send", { brief: "/clear", wait: true });
  expect(rig.model.turns("Task: /clear")).toHaveLength(1);
  await chat.run("send", { brief: "$init", wait: true });
  expect(rig.model.turns("Task: $init")).toHaveLength(1);
});

test("the queue, a draft and a turn that is cut short all outlast a stop, a death and a restart", async () => {
  const rig = await start({ checkpoints: false });
  const holds = [hold(), hold(), hold()];
  rig.model.on("slow one", { text: "Half ", hold: holds[0] });
  rig.model.on("slow two", { text: "Half of two ", hold: holds[1] });
  rig.model.on("slow three", { text: "Half of three ", hold: holds[2] });
  rig.model.on("cut short", { text: "Finished it." });
  rig.model.on("quick", { text: "Quick." });
  onTestFinished(() => holds.forEach(({ release }) => void release()));
  const chat = await rig.chat();
  const said = async () => (await chat.entries("user")).map(({ text }) => text);
  const streamed = (text: string) =>
    rig.eventually(async () => replyOf(await chat.entries())).toContain(text);

  await expect(chat.send(" \r\n")).rejects.toThrow(/empty/);
  await expect(chat.send("x".repeat(limits.briefBytes + 1))).rejects.toThrow(/over the limit/);
  await expect(chat.run("chat attach", { data: btoa("<svg/>") })).rejects.toThrow(/not a PNG/);
  await expect(chat.run("chat retry")).rejects.toThrow(/Nothing has failed/);

  await chat.send("\ufeffslow one\r\n");
  await streamed("Half");
  await chat.send("quick, queued");
  const dropped = await chat.run("chat send", { text: "never sent" });
  expect(await chat.run("chat unqueue", { message: dropped.id })).toMatchObject({ text: "never sent" });
  await chat.run("chat stop");
  await chat.ended(1);
  expect(await chat.state()).toMatchObject({ isQueueHeld: true, queue: [{ text: "quick, queued" }] });
  await chat.send("quick, instead");
  await chat.ended(3);
  expect(await said()).toEqual(["slow one", "quick, instead", "quick, queued"]);

  const brief = await chat.run("send", { brief: "slow two" });
  await streamed("Half of two");
  process.kill(await pidOf(rig, chat.id), "SIGKILL");
  expect((await chat.ended(4)).slice(1)).toMatchObject([
    { text: "Half of two ", isStreaming: false },
    { outcome: "failed", error: "Claude Code was ended by signal 9." },
  ]);
  expect((await chat.card()).status.state).toBe("error");
  await rig
    .eventually(() => rig.host().run("brief show", { brief: brief.id }))
    .toMatchObject({ status: "failed" });
  await chat.run("chat retry");
  expect(replyOf(await chat.ended(5))).toBe("Finished it.");

  const { id: image } = await chat.run("chat attach", { data: PNG });
  await chat.run("chat draft", { text: "half a thought", images: [image] });
  await chat.send("slow three");
  await streamed("Half of three");
  await chat.send("quick, after");
  const pid = await pidOf(rig, chat.id);
  await rig.restart();
  expect(() => process.kill(pid, 0)).toThrow();
  expect((await chat.entries()).at(-1)).toMatchObject({
    outcome: "failed",
    error: expect.stringContaining("host stopped"),
  });
  expect(await chat.state()).toMatchObject({ phase: "asleep", isQueueHeld: true, queue: [{}] });
  const window = watch(rig, chat.id);
  await rig.eventually(() => window.draft).toEqual({ text: "half a thought", images: [image] });
  expect(await chat.run("chat image", { image })).toEqual({ mediaType: "image/png", data: PNG });

  // The CLI has lost the conversation meanwhile, so it is told the timeline.
  rmSync(join(rig.home, ".claude", "projects"), { recursive: true });
  await chat.run("chat retry");
  await chat.ended(8);
  expect(await chat.entries("notice")).toMatchObject([
    { text: expect.stringContaining("could not take up") },
  ]);
  expect(rig.told("quick, after").match(/<earlier-conversation>.*?Half of two/g)).toHaveLength(1);
  expect((await chat.run("chat history")).slice(0, 2)).toEqual(["quick, after", "slow three"]);
});

test("a turn's files can be compared, put back and branched, and a closed chat is still found", async () => {
  const rig = await start({ permissive: true });
  const { run } = rig.host();
  const write = (path: string, content: string) => ({ write: { path: join(rig.project, path), content } });
  rig.model.on("after that", { text: "Noted." });
  rig.model.on("first", write("one.txt", "1\n"), { text: 'Ёлка "AND" 100%.' });
  rig.model.on("second", write("one.txt", "2\n"), write("two.txt", "2\n"), { text: "```js\nunclosed" });
  const chat = await rig.chat({ name: "Planting" });
  await expect(chat.run("chat diff")).rejects.toThrow(/No such turn has ended/);
  await chat.say("first");
  await chat.say("second");

  expect((await chat.run("chat diff", { turn: 1 })).files).toMatchObject([
    { path: "one.txt", status: "added" },
  ]);
  expect((await chat.run("chat diff")).files).toMatchObject([{ status: "modified" }, { path: "two.txt" }]);

  const branch = rig.chatOf((await chat.run("chat branch", { turn: 1, workspace: "other way" })).id);
  const { cwd } = await branch.card();
  expect(await run("workspace list")).toMatchObject([{ path: cwd }]);
  expect(git(cwd, "status", "--porcelain")).toBe("?? one.txt");
  expect(readFileSync(join(cwd, "one.txt"), "utf8")).toBe("1\n");
  expect((await branch.entries()).at(-1)).toMatchObject({ kind: "notice", session: chat.id, turn: 1 });

  const { files, undo } = await chat.run("chat restore", { turn: 2 });
  expect(files).toEqual(["one.txt", "two.txt"]);
  expect(readFileSync(join(rig.project, "one.txt"), "utf8")).toBe("1\n");
  expect(existsSync(join(rig.project, "two.txt"))).toBe(false);
  await chat.run("checkpoint restore", { checkpoint: undo.id, path: ["two.txt"] });
  await chat.say("after that");
  expect(rig.model.turns("after that").at(-1).prompt).toMatch(
    /put these files back.*one\.txt.*have restored.*two\.txt/s,
  );

  await expect(run("chat delete", { chat: chat.id })).rejects.toThrow(/Close it first/);
  const entries = await chat.entries();
  await chat.run("close");
  for (const query of ["ёЛК", '"and', "0% ёл", "%"]) {
    expect(await run("chat search", { query, in: chat.id }), query).toMatchObject([
      { name: "Planting", isOpen: false, excerpt: 'Ёлка "AND" 100%.' },
    ]);
  }
  expect(await run("chat search", { query: "ёлка absent" })).toEqual([]);
  const { markdown } = await chat.run("chat export");
  expect(markdown).toMatch(/^# Planting\n\n## You\n\nfirst\n\n## Claude Code\n.*```diff\n@@.*\n\+1\n```/s);
  expect(markdown).toContain("```js\nunclosed\n```");

  await run("chat reopen", { chat: chat.id.toUpperCase() });
  expect(await chat.entries()).toEqual(entries);
  await chat.run("close");
  await run("reopen");
  expect((await chat.card()).name).toBe("Planting");

  await chat.run("close");
  await run("chat delete", { chat: chat.id });
  expect(await run("chat search", { query: "ёлка" })).toMatchObject([{ session: branch.id }]);
  await expect(run("reopen")).rejects.toThrow(/No closed session/);
});

test("in plan mode Ember writes nothing for an agent, whose sub-agents are held to it too", async () => {
  const rig = await start({ permissive: true });
  rig.model.on("I approve", { text: "Doing it." });
  rig.model.on("plan it", { text: "1. Do it." });
  rig.model.on("look around", { text: "Found it." });
  const other = await rig.chat();
  const chat = await rig.chat({ plan: true });
  const as = (session: string) => (command: string, input: object) =>
    rig.host().run(command, input, { rights: "agent", session, cwd: rig.project } as never);
  const call = as(chat.id);

  const writing: [string, object][] = [
    ["exec", { line: "touch made" }],
    ["new", { command: ["touch", "made"] }],
    ["new", { agent: "claude" }],
    ["spawn", { workspace: "new" }],
    ["spawn", { agent: "codex" }],
    ["send", { session: other.id, brief: "write it for me" }],
    ["close", { session: other.id }],
    ["checkpoint create", {}],
    ["todo add", { text: ["made"] }],
    ["gate admit", { command: "notes write", summary: "", detail: "" }],
  ];
  for (const [command, input] of writing) {
    await expect(call(command, input), command).rejects.toThrow(/plan mode/);
  }
  await expect(call("chat mode", { mode: "act" })).rejects.toThrow(/people|person/);
  await call("panel draw", { content: "# Plan", format: "markdown" });

  const helper = rig.chatOf((await call("chat new", {})).id);
  expect(await helper.card()).toMatchObject({ parent: chat.id, chat: { planning: true } });
  const report = await call("consult", { session: helper.id, question: "look around" });
  expect(JSON.stringify(report)).toContain("Found it.");
  expect((await helper.state()).asking).toEqual([]);
  await expect(as(helper.id)("checkpoint create", {})).rejects.toThrow(/plan mode/);

  await chat.say("plan it");
  await expect(chat.run("chat terminal")).rejects.toThrow(/would end plan mode/);
  const waiting = await chat.run("send", { brief: "plan it again" });
  expect(waiting).toMatchObject({ status: "queued", reason: "Waiting for a dialog to close" });
  await rig.host().run("brief cancel", { brief: waiting.id });

  // In a terminal the hold is on the command line, and is there again after a restart.
  const launches = logTerminalLaunches(rig);
  const holds = () => launches().match(/--tools=\S*Read/g)?.length;
  call("spawn", {}).catch(() => {});
  await rig.eventually(holds).toBe(1);
  const terminal = (await rig.host().cards()).find((card) => card.chat === undefined);
  await rig.restart();
  await (await driverOf(rig, terminal.id)).wake.pipe(rig.host().use);
  await rig.eventually(holds).toBe(2);
  await expect(as(terminal.id)("checkpoint create", {})).rejects.toThrow(/plan mode/);

  const [plan] = await rig.host().run("inbox");
  expect(plan).toMatchObject({ session: chat.id, detail: "1. Do it.", forPeopleOnly: true });
  await rig.host().run("answer", { question: plan.id, option: "approve" });
  expect(replyOf(await chat.ended(2))).toBe("Doing it.");
  await rig.eventually(async () => (await helper.state()).planning).toBe(false);
  await call("checkpoint create", {});
  expect(rig.changes()).toBe("");

  // The approval came after that turn, so a branch from there waits for one of its own.
  const branch = rig.chatOf((await chat.run("chat branch", { turn: 1 })).id);
  expect(await branch.asked()).toMatchObject({ kind: "plan", text: "1. Do it." });
  await expect(as(branch.id)("checkpoint create", {})).rejects.toThrow(/plan mode/);
});

test("a CLI that cannot start says why, a terminal can take over, and a full disk loses nothing", async () => {
  const rig = await start();
  rig.model.on("hello", { text: "Hello." });
  await expect(rig.chat({ agent: "codex" })).rejects.toThrow(/no protocol/);
  await expect(rig.chat({ agent: "pi" })).rejects.toThrow(/pi/);
  await expect(rig.chat({ dir: "absent" })).rejects.toThrow(/absent/);
  expect(await rig.host().run("chat list")).toEqual([]);

  const standIn = readFileSync(join(rig.home, "bin", "claude"), "utf8");
  writeFiles(rig.home, {
    "bin/claude": "#!/bin/sh\necho 'not JSON'; echo 'bad config' >&2; exit 3\n",
    "plain/deep/note.txt": "",
  });
  const chat = await rig.chat({ dir: "plain" });
  expect(await chat.run("wait")).toEqual({
    state: "error",
    reason: 'Claude Code exited with code 3, saying "bad config".',
  });
  expect((await chat.say("hello")).at(-1)).toMatchObject({ outcome: "failed", checkpoint: null });

  writeFiles(rig.home, { "bin/claude": standIn });
  await chat.run("chat retry");
  expect(replyOf(await chat.ended(2))).toBe("Hello.");
  expect(rig.model.turns().map(({ prompt }) => prompt)).toEqual(["hello"]);
  await expect(chat.run("chat restore")).rejects.toThrow(/no checkpoint/);
  expect(await chat.run("chat files", { query: "" })).toEqual(["deep/note.txt"]);

  // Only one process has the conversation at a time.
  const launches = logTerminalLaunches(rig);
  const pid = await pidOf(rig, chat.id);
  const terminal = await chat.run("chat terminal");
  const { conversation } = (await chat.entries("end")).at(-1).mark;
  await rig.eventually(launches).toMatch(new RegExp(`--resume.${conversation}`));
  expect(() => process.kill(pid, 0)).toThrow();
  expect(await chat.run("chat terminal")).toEqual(terminal);
  await expect(chat.send("hello")).rejects.toThrow(/goes on in the terminal/);
  await expect(chat.run("send", { brief: "hello" })).rejects.toThrow(/goes on in the terminal/);
  await rig.host().run("close", { session: terminal.id });
  await rig.eventually(async () => (await chat.state()).phase).toBe("asleep");

  // What the disk refuses is shown all the same, and is saved once it can be.
  const sql = (statement: string) => rig.host().use(Store.use(({ write }) => write([statement])));
  await sql(
    "CREATE TRIGGER full BEFORE INSERT ON chat_entries BEGIN SELECT raise(FAIL, 'disk is full'); END",
  );
  expect(replyOf(await chat.say("hello again"))).toBe("Hello.");
  const entries = await chat.entries();
  await sql("DROP TRIGGER full");
  await rig.restart();
  expect(await chat.entries()).toEqual(entries);

  // A message that is stopped while the CLI starts is in the timeline, so the model must hear of it too.
  const slowStart = `until [ -e '${join(rig.home, "go")}' ]; do sleep 0.05; done`;
  writeFiles(rig.home, { "bin/claude": standIn.replace("\n", `\n${slowStart}\n`) });
  const stopped = await chat.send("paint it green");
  await chat.run("chat stop");
  await chat.ended(stopped);
  writeFiles(rig.home, { go: "" });
  await chat.say("hello, make that blue");
  expect(rig.model.turns("paint it green")).toMatchObject([{ prompt: expect.stringMatching(/blue$/) }]);
});
