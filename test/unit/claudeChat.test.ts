import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import * as Stream from "effect/Stream";
import { describe, expect, onTestFinished, test } from "vitest";
import { placeOf } from "../../layers/Attachments/place.ts";
import { connect } from "../../src/agents/claude/chat/connect.ts";
import { refusalInPlanMode } from "../../src/agents/claude/chat/planRules.ts";
import { toolCallOf } from "../../src/agents/claude/chat/toolCall.ts";
import { isTrusted } from "../../src/agents/claude/chat/trust.ts";
import { unframed } from "../../src/agents/claude/chat/unframed.ts";
import { folderWith, writeFiles } from "../support/folderWith.ts";

const start = {
  cwd: "/home/me/shop",
  userHome: "/home/me",
  environment: {},
  readText: () => null,
  origin: { kind: "resume", conversation: "c1" },
  planning: false,
  model: null,
  withServer: true,
};

describe("plan mode", () => {
  test.for([
    ["Read", { file_path: "/etc/hosts" }],
    ["Write", { file_path: "/home/me/.claude/plans/calm-heron.md" }],
    ["Agent", { prompt: "Look", subagent_type: "Explore" }],
    ["mcp__ember__show_panel", {}],
  ])("lets %s run with %j", ([tool, input]) => {
    expect(refusalInPlanMode(tool, input, start)).toBe(null);
  });

  test.for([
    ["Bash", { command: "ls" }],
    ["ToolOfNextYear", {}],
    ["", undefined],
    ["Write", { file_path: "/home/me/.claude/plans/../CLAUDE.md" }],
    ["Write", { file_path: "/home/me/.claude/plans/run.sh" }],
    ["Write", { file_path: ".claude/plans/calm-heron.md" }],
    ["Write", { file_path: "/home/me/shop/.claude/plans/calm-heron.md" }],
    ["Agent", { isolation: "worktree" }],
    ["Agent", { isolation: true }],
    ["Agent", { subagent_type: "the-users-own" }],
    ["Agent", { team_name: "crew" }],
    ["mcp__ember__mail__send", {}],
    ["mcp__mail__search", {}],
  ])("refuses %s with %j", ([tool, input]) => {
    expect(refusalInPlanMode(tool, input, start)).toContain("plan mode");
  });

  test("refuses a server that only has Ember's name", () => {
    expect(refusalInPlanMode("mcp__ember__x", {}, { ...start, withServer: false })).toContain("plan mode");
  });
});

test.for([
  ["an error's tags", "<tool_use_error>No such file</tool_use_error>", "No such file"],
  ["a hook's prefix", "PreToolUse:Bash hook error: Not here", "Not here"],
  ["a last reminder", "a\n\n<system-reminder>Be careful</system-reminder>\n", "a"],
  [
    "nothing from a quote",
    "<system-reminder>a</system-reminder> b",
    "<system-reminder>a</system-reminder> b",
  ],
  ["nothing from many blank lines", `a${"\n".repeat(1e6)}b`, `a${"\n".repeat(1e6)}b`],
])("a result loses %s", ([, result, shown]) => {
  expect(unframed(result)).toBe(shown);
});

test("a folder is trusted as Claude Code trusts it", () => {
  const home = folderWith();
  const trusted = { hasTrustDialogAccepted: true };
  const projects = {
    [join(home, "shop")]: trusted,
    [join(home, "notes")]: trusted,
    [join(home, "seen")]: {},
  };
  writeFiles(home, {
    ".claude.json": `\ufeff${JSON.stringify({ projects }, null, 2).replaceAll("\n", "\r\n")}`,
    "shop/.git/HEAD": "ref",
    "shop/.git/worktrees/tree/gitdir": `${join(home, "tree", ".git")}\n`,
    "tree/.git": `gitdir: ${join(home, "shop", ".git", "worktrees", "tree")}\n`,
    "forged/.git": "gitdir: ../shop/.git/worktrees/tree\n",
    "notes/clone/.git/HEAD": "ref",
  });

  const folders = ["shop", "shop/src", "tree", "notes/old", "notes/clone", "forged", "seen", "other"];
  const trusts = (folder: string, environment = {}) =>
    isTrusted(placeOf(join(home, folder), environment, home));
  expect(folders.filter((folder) => trusts(folder))).toEqual(["shop", "shop/src", "tree", "notes/old"]);
  expect(trusts("shop", { CLAUDE_CONFIG_DIR: join(home, "elsewhere") })).toBe(false);
});

test("a call's card leaves out nothing of its input", () => {
  const overwrite = toolCallOf("Write", { file_path: "/a", content: "new\n" }, () => "old\r\n");
  expect(overwrite).toMatchObject({ subject: "/a", edits: [{ patch: "@@ -1,1 +1,1 @@\n-old\n+new" }] });
  expect(toolCallOf("Bash", { command: "ls", dangerouslyDisableSandbox: true })).toMatchObject({
    subject: "ls",
    detail: "dangerouslyDisableSandbox: true",
  });
  expect(toolCallOf("Bash", { command: ["ls"] })).toMatchObject({
    subject: "",
    detail: 'command: [\n  "ls"\n]',
  });
  expect(toolCallOf("constructor", null)).toEqual({ name: "constructor", kind: "other", subject: "" });
});

/** A connection whose other end grants every request, and says what the test gives it. */
async function connected() {
  const lines = Effect.runSync(Queue.unbounded<string>());
  const print = (line: object) => Queue.offerUnsafe(lines, JSON.stringify(line));
  const [events, sent] = [[], []];
  const wire = {
    lines: Stream.fromQueue(lines),
    emit: (event) => events.push(event),
    send(text: string) {
      const line = JSON.parse(text);
      sent.push(line);
      if (line.type === "control_request") {
        print({ type: "control_response", response: { subtype: "success", request_id: line.request_id } });
      }
    },
  };

  const ready = Promise.withResolvers();
  const stop = Effect.runCallback(
    Effect.scoped(Effect.andThen(Effect.map(connect(wire, start), ready.resolve), Effect.never)),
  );
  onTestFinished(() => stop());
  const connection = await ready.promise;
  await Effect.runPromise(connection.prompt({ text: "go", images: [] }));

  /** Gives the events that these lines caused, meters left out. */
  async function hear(...said: object[]) {
    events.length = 0;
    Queue.offerUnsafe(lines, "a wrapper's greeting");
    said.forEach(print);
    await Effect.runPromise(connection.setThinking("low"));
    return events.filter(({ type }) => type !== "metered");
  }
  return { connection, hear, sent, events };
}

describe("its lines", () => {
  const state = (name: string) => ({ type: "system", subtype: "session_state_changed", state: name });
  const init = { type: "system", subtype: "init", session_id: "c1" };
  const result = { type: "result", uuid: "r1", is_error: false };
  const piece = (text: string) => ({
    type: "stream_event",
    event: { type: "content_block_delta", delta: { text } },
  });
  const whole = (text: string) => ({
    type: "assistant",
    uuid: "a1",
    message: { content: [{ type: "text", text }] },
  });
  const texts = (events) => events.map(({ block, text }) => `${block} ${text}`);

  test("a turn ends once, when it is idle, and a later one is announced", async () => {
    const { hear } = await connected();
    await hear(state("idle"), state("running"), init, whole("Begun."));
    expect(await hear(result, init, result)).toEqual([]);
    expect(await hear(state("idle"), state("idle"))).toEqual([
      { type: "turnEnded", outcome: "done", mark: "a1" },
    ]);
    expect(await hear(state("running"), init)).toEqual([{ type: "turnStarted" }]);
  });

  test("a turn that is stopped before it begins has no result", async () => {
    const { connection, hear } = await connected();
    await Effect.runPromise(connection.stop);
    expect(await hear(state("running"), state("idle"))).toEqual([{ type: "turnEnded", outcome: "stopped" }]);
  });

  test("a version that reports no states ends its turn with the result, and its past costs nothing", async () => {
    const { hear, events } = await connected();
    expect(await hear({ ...result, total_cost_usd: 5 })).toMatchObject([{ type: "turnEnded" }]);
    expect(events).toHaveLength(1);
    await hear({ ...result, total_cost_usd: 5.5 });
    expect(events).toMatchObject([{ finding: { kind: "spent", costUsd: 0.5 } }]);
  });

  test("a reply is said once, however much of it was streamed", async () => {
    const { hear } = await connected();
    expect(texts(await hear(piece("One "), piece("two"), whole("One two")))).toEqual(["0 One ", "0 two"]);
    expect(texts(await hear(piece("Cut "), whole("Cut short")))).toEqual(["1 Cut ", "1 short"]);
    expect(texts(await hear(piece("Lost"), whole("Asked anew")))).toEqual(["2 Lost", "3 Asked anew"]);
  });

  test("a request that Ember cannot serve is answered, so that nothing waits for it", async () => {
    const { hear, sent } = await connected();
    const request = (id: string, subtype: string) => ({
      type: "control_request",
      request_id: id,
      request: { subtype },
    });
    await hear(request("1", "new_thing"), request("2", "can_use_tool"), request("3", "elicitation"));
    expect(sent.flatMap(({ response }) => response ?? [])).toMatchObject([
      { request_id: "1", subtype: "error" },
      { request_id: "2", subtype: "error" },
      { request_id: "3", response: { action: "decline" } },
    ]);
  });
});
