/** What Claude Code does in a chat beyond the contract, which `chat.test.ts` holds it to. */
import { join } from "node:path";
import { expect, test } from "vitest";
import { ofKind } from "../contracts/chat/rig.ts";
import { lastRequest, start } from "./rig/claudeChat.ts";
import { DUMMY_KEY } from "./rig/clis/pinnedCli.ts";
import { call } from "./rig/script.ts";

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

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
