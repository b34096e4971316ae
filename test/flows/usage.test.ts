import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { describe, expect, test } from "vitest";
import { Usage } from "../../services/Usage.ts";
import { limits } from "../../src/domain/limits.ts";
import { fakeUsage } from "../fakes/usage.ts";
import { type Harness, startHarness } from "../harness.ts";
import { jsonLines, reply, toolResult, toolUse } from "../support/claudeRecords.ts";

const ID = "11111111-2222-3333-4444-555555555555";
const PROJECT = "/home/user/project";
const HOUR = 3_600_000;

/** Plays an attached agent in a pane: its hooks, and the files that it writes in the user's home. */
async function launch(host: Harness, agent: string, session?: string, pane?: string) {
  const id = session ?? (await host.session()).id;
  const caller = { pane: pane ?? id, session: id };
  const plan = await host.run("attach launch", { agent, pid: process.pid, args: [] }, caller);
  const path = (file: string) => join(host.home.userHome, file);
  const hook = (event: string, payload: object) =>
    host.run("attach hook", { launch: plan.environment.EMBER_ATTACH_ID, event, payload }, caller);

  return {
    id,
    plan,
    path,
    hook,
    enter: (name: string, source = "startup") =>
      hook("SessionStart", { session_id: name, source, transcript_path: path(`${name}.jsonl`) }),
    write(file: string, records: object[] | string) {
      mkdirSync(dirname(path(file)), { recursive: true });
      appendFileSync(path(file), typeof records === "string" ? records : jsonLines(records));
    },
    usage: async () =>
      (await host.use(Effect.flatMap(Usage, ({ current }) => current))).sessions.find(
        (usage) => usage.session === id,
      ),
  };
}

async function deeds(host: Harness) {
  const entries = await host.run("activity");
  return entries
    .filter(({ kind }) => kind !== "turn")
    .map(({ kind, path, command, summary, added, removed }) => {
      const size = kind === "edit" ? ` +${added} -${removed}` : "";
      return `${kind} ${path?.replace(/^.*home.user.project./, "") ?? command ?? summary}${size}`;
    });
}

/** What a pinned CLI wrote, as if it had just written it. */
function recorded(name: string): object[] {
  const text = readFileSync(
    join(import.meta.dirname, "..", "fixtures", "transcripts", `${name}.jsonl`),
    "utf8",
  );
  const now = `"timestamp":"${new Date().toISOString()}"`;
  return text
    .replace(/"timestamp":"[^"]+"/g, now)
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** The scripted model bills its nth request 100 + n, 20 + n and 1000 + n. */
function billed(first: number, last: number, ...except: number[]) {
  const requests = Array.from({ length: last - first + 1 }, (_, index) => first + index).filter(
    (n) => !except.includes(n),
  );
  const sum = (base: number) => requests.reduce((total, n) => total + base + n, 0);
  return { inputTokens: sum(100), outputTokens: sum(20), cacheReadTokens: sum(1000) };
}

describe("what the pinned CLIs recorded", () => {
  const START = ["read a.txt", "edit a.txt +2 -1"];
  const COMMANDS = ["command echo hi", "command exit 3"];
  const HELP = ["spawn count the herons", "command echo sub"];

  const CASES = {
    claude: {
      async play(agent) {
        agent.write("talk.jsonl", recorded("claude"));
        agent.write("talk/subagents/agent-1.jsonl", recorded("claude-subagent"));
        agent.write("talk/subagents/model-calls/calls.jsonl.record", recorded("claude-model-calls"));
        await agent.enter("talk");
        for (const report of recorded("claude-status-line").slice(0, 6)) {
          await agent.hook("StatusLine", report);
        }
      },
      usage: {
        ...billed(2, 16),
        model: "Opus 5.6",
        costUsd: expect.closeTo(0.0192912, 9),
        linesAdded: 6,
        linesRemoved: 3,
        context: { sizeTokens: 1e6 },
      },
      deeds: [...START, "edit b.txt +3 -0", "edit b.txt +1 -2", ...COMMANDS, ...HELP],
    },
    codex: {
      async play(agent) {
        for (const records of [recorded("codex"), recorded("codex-subagent")]) {
          agent.write(`.codex/sessions/2030/01/01/rollout-x-${records[0].payload.id}.jsonl`, records);
        }
        await agent.hook("notify", {
          type: "agent-turn-complete",
          "thread-id": recorded("codex")[0].payload.id,
        });
      },
      usage: {
        ...billed(1, 13),
        model: "gpt-5.5",
        costUsd: null,
        context: { usedTokens: 6499, sizeTokens: 258_400 },
      },
      deeds: [...START, "edit b.txt +3 -0", "edit b.txt +2 -0", ...COMMANDS, ...HELP],
    },
    gemini: {
      async play(agent) {
        const id = agent.plan.args[0].split("=")[1];
        agent.write(`.gemini/tmp/project/chats/session-x-${id.slice(0, 8)}.jsonl`, recorded("gemini"));
        agent.write(`.gemini/tmp/project/chats/${id}/helper.jsonl`, recorded("gemini-subagent"));
      },
      usage: {
        ...billed(2, 15, 10, 12),
        cacheWriteTokens: null,
        costUsd: null,
        context: { usedTokens: 1130, sizeTokens: null, usedPercent: null },
      },
      deeds: [...START, "edit b.txt +3 -0", "edit b.txt +1 -2", ...COMMANDS, ...HELP],
    },
    copilot: {
      async play(agent) {
        agent.write(`.copilot/session-state/${ID}/events.jsonl`, recorded("copilot"));
        await agent.hook("userPromptSubmitted", { sessionId: ID });
      },
      usage: {
        ...billed(1, 13),
        model: "gpt-4.1",
        costUsd: null,
        context: { usedTokens: 13_378, sizeTokens: 64_000 },
      },
      deeds: [...START, "edit b.txt +3 -0", ...COMMANDS, ...HELP],
    },
    opencode: {
      async play(agent) {
        for (const { event, payload } of recorded("opencode")) {
          await agent.hook(event, payload);
        }
      },
      usage: {
        ...billed(2, 13),
        model: "demo-model",
        costUsd: null,
        context: { usedTokens: 1126, sizeTokens: 200_000 },
      },
      deeds: [...START, "edit b.txt +3 -0", "edit b.txt +2 -null", ...COMMANDS, ...HELP],
    },
    pi: {
      async play(agent) {
        agent.write("talk.jsonl", recorded("pi"));
        const model = { id: "demo-model", contextWindow: 128_000 };
        await agent.hook("session_start", { session: ID, file: agent.path("talk.jsonl"), model });
      },
      usage: {
        ...billed(1, 8),
        costUsd: null,
        lastSaid: { text: "Toured." },
        context: { usedTokens: 1116, sizeTokens: 128_000 },
      },
      deeds: [...START, "edit b.txt +3 -null", "edit b.txt +2 -null", ...COMMANDS],
    },
  };

  test.each(Object.keys(CASES))("%s comes to what was billed, and to what it did", async (id) => {
    const host = await startHarness();
    const agent = await launch(host, id);
    await CASES[id].play(agent);
    expect(await agent.usage()).toMatchObject({
      agent: id,
      lastSaid: { text: "Helped." },
      ...CASES[id].usage,
    });
    expect(await deeds(host)).toEqual(CASES[id].deeds);
  });
});

describe("counting", () => {
  test("nothing is zero before it is known", async () => {
    const host = await startHarness();
    await host.session();
    expect(await host.run("usage")).toMatchObject({
      inputTokens: null,
      costUsd: null,
      sessions: [],
      windows: [],
    });

    const agent = await launch(host, "claude");
    const unknown = { model: null, inputTokens: null, costUsd: null, linesAdded: null, context: null };
    expect((await host.run("usage")).sessions).toMatchObject([{ id: agent.id, ...unknown }]);
    await expect(host.run("usage", { session: "nobody" })).rejects.toThrow("nobody");
  });

  test("a message counts once, as last recorded, through cut lines, junk and a rewritten file", async () => {
    const host = await startHarness();
    const agent = await launch(host, "claude");
    await agent.enter("talk");
    const command = [reply("a", 10, [toolUse("t", "Bash", { command: "ls" })]), toolResult("t")];
    const late = jsonLines([reply("b", 200)]);
    const junk = [{ type: "assistant" }, reply("c", -5), reply("d", 1e300), [], { type: "novel" }];
    agent.write(
      "talk.jsonl",
      `\uFEFF${jsonLines([...command, reply("a", 30), ...junk]).replaceAll("\n", "\r\n\n")}not json\n${late.slice(0, 40)}`,
    );
    expect(await agent.usage()).toMatchObject({ inputTokens: 30, outputTokens: 1 });

    agent.write("talk.jsonl", late.slice(40));
    expect(await agent.usage()).toMatchObject({ inputTokens: 230, outputTokens: 2 });

    // Longer than before, so only its contents show that it was cut short in between.
    const padding = { type: "novel", text: "x".repeat(5000) };
    writeFileSync(
      agent.path("talk.jsonl"),
      jsonLines([reply("e", 4000), ...command, reply("a", 30), padding]),
    );
    expect(await agent.usage()).toMatchObject({ inputTokens: 4230, outputTokens: 3 });
    expect(await deeds(host)).toEqual(["command ls"]);
  });

  test("totals go on through /clear, a second pane, a restart and a reopening; the past is never counted", async () => {
    const host = await startHarness();
    const first = await launch(host, "claude");
    const past = Date.now() - HOUR;
    const oldEdit = toolUse("old", "Write", { file_path: `${PROJECT}/old` });
    first.write("one.jsonl", [
      reply("old", 9000, [oldEdit, { type: "text", text: "Long ago." }], past),
      toolResult("old", "", past),
    ]);
    await first.enter("one", "resume");
    expect(await first.usage()).toMatchObject({
      inputTokens: null,
      lastSaid: { text: "Long ago." },
      context: { usedTokens: 9000 },
    });

    first.write("one.jsonl", [
      reply("a", 1, [toolUse("t", "Read", { file_path: `${PROJECT}/new` })]),
      toolResult("t"),
    ]);
    await first.enter("two", "clear");
    expect(await first.usage()).toMatchObject({ inputTokens: 1, context: null });

    await host.run("split", { direction: "right", session: first.id });
    const beside = await launch(host, "claude", first.id, (await host.card(first.id)).panes[1]);
    await beside.enter("three");
    first.write("two.jsonl", [reply("b", 10)]);
    beside.write("three.jsonl", [reply("c", 100)]);

    const restarted = await host.restart();
    expect(await restarted.run("usage")).toMatchObject({ inputTokens: 111 });
    const resumed = await launch(restarted, "claude", first.id);
    await resumed.enter("one", "resume");
    resumed.write("one.jsonl", [reply("d", 1000)]);
    expect(await resumed.usage()).toMatchObject({ inputTokens: 1111 });
    expect(await deeds(restarted)).toEqual(["read new"]);

    await restarted.run("close", { session: first.id });
    expect((await restarted.run("usage")).sessions).toEqual([]);
    await restarted.run("reopen");
    expect(await restarted.run("usage")).toMatchObject({ inputTokens: 1111 });
  });

  test("a message that a resumed conversation copies into its new file counts once", async () => {
    const host = await startHarness();
    const agent = await launch(host, "claude");
    await agent.enter("first");
    const copied = reply("a", 7);
    agent.write("first.jsonl", [copied]);
    expect(await agent.usage()).toMatchObject({ inputTokens: 7 });

    await agent.enter("second", "resume");
    agent.write("second.jsonl", [copied, reply("b", 100)]);
    expect(await agent.usage()).toMatchObject({ inputTokens: 107 });
  });

  test("two sessions in one conversation are billed once between them", async () => {
    const host = await startHarness();
    const agents = [await launch(host, "claude"), await launch(host, "claude")];
    await Promise.all(agents.map((agent) => agent.enter("talk")));
    agents[0].write("talk.jsonl", [reply("a", 7)]);
    expect(await host.run("usage")).toMatchObject({ inputTokens: 7 });
  });

  test("a transcript that is found late is read from the launch on, however much that is", async () => {
    const host = await startHarness();
    const agent = await launch(host, "claude");
    const text = [{ type: "text", text: "x".repeat(10_000) }];
    const turns = (name: string, time?: number) =>
      Array.from({ length: 300 }, (_, n) => reply(name + n, 1, text, time));
    agent.write("talk.jsonl", [...turns("old", Date.now() - HOUR), ...turns("new")]);
    await agent.enter("talk");
    expect(await agent.usage()).toMatchObject({ inputTokens: 300 });
  });

  test("a record past the limit is skipped, and a long reply is cut", async () => {
    const host = await startHarness();
    const agent = await launch(host, "claude");
    await agent.enter("talk");
    const saying = (length: number) => [{ type: "text", text: "x".repeat(length) }];
    agent.write("talk.jsonl", [
      reply("a", 1, saying(limits.transcriptRecordBytes)),
      reply("b", 10, saying(40_000)),
    ]);
    const { inputTokens, lastSaid } = await agent.usage();
    expect([inputTokens, lastSaid.text.length, lastSaid.isCut]).toEqual([
      10,
      limits.lastSaidCharacters,
      true,
    ]);
  });

  test("what it is running ends with the call's result, or with the turn", async () => {
    const host = await startHarness();
    const agent = await launch(host, "claude");
    await agent.enter("talk");
    await agent.hook("UserPromptSubmit", {});
    agent.write("talk.jsonl", [
      reply("a", 1, [
        toolUse("slow", "Bash", { command: "npm test" }),
        toolUse("quick", "Read", { file_path: "/a" }),
      ]),
      toolResult("quick"),
    ]);
    expect((await agent.usage()).running).toMatchObject({ summary: "Running npm test" });

    await agent.hook("Stop", {});
    await agent.hook("UserPromptSubmit", {});
    expect((await agent.usage()).running).toBeNull();
  });

  test("a sub-agent's transcript is read without anyone asking", async () => {
    const host = await startHarness();
    const agent = await launch(host, "claude");
    agent.write("talk.jsonl", [reply("a", 1)]);
    agent.write("talk/subagents/agent-1.jsonl", [{ ...reply("b", 10), isSidechain: true }]);
    await agent.enter("talk");
    const counted = Stream.filter(
      host.target.watch({ topic: "usage" }),
      ({ news }) => news.changed[0]?.inputTokens === 11,
    );
    const { value } = await host.use(Stream.runHead(counted));
    expect(value.news.changed[0].context.usedTokens).toBe(1);
  });
});

test("cost and plan windows come from the status line; the newest report wins, and outlives the host", async () => {
  const host = await startHarness();
  const [busy, idle] = [await launch(host, "claude"), await launch(host, "claude")];
  const report = (agent, cost: number, used: number) =>
    agent.hook("StatusLine", {
      session_id: agent.id,
      cost: { total_cost_usd: cost },
      rate_limits: {
        seven_day_opus: { used_percentage: 3 },
        five_hour: { used_percentage: used, resets_at: 4e9 },
        odd: "not a window",
      },
    });

  await report(idle, 0, 5);
  await busy.enter(busy.id, "resume");
  await report(busy, 40, 7);
  await report(busy, 41.5, 9);
  await report(busy, 41, 9);
  await report(idle, 0, 5);

  const expected = {
    costUsd: 1.5,
    windows: [
      { agent: "claude", name: "five_hour", minutes: 300, usedPercent: 9, resetsAt: 4e12 },
      { agent: "claude", name: "seven_day_opus", minutes: 10_080, usedPercent: 3, resetsAt: null },
    ],
  };
  expect(await host.run("usage")).toMatchObject(expected);
  expect(await (await host.restart()).run("usage")).toMatchObject(expected);
});

test("`ember usage` adds up the open sessions, and keeps to itself what an agent said", async () => {
  const usage = fakeUsage();
  const host = await startHarness({ layers: { Usage: usage.layer } });
  const [first, second] = [await host.session(), await host.session()];
  usage.setSession(first.id, { inputTokens: 100, lastSaid: "The password is in .env." });
  usage.setSession(second.id, { inputTokens: 20 });
  usage.setSession("closed", { inputTokens: 3 });

  const report = await host.run("usage");
  expect(report.inputTokens).toBe(120);
  expect(report.sessions.map(({ id }) => id)).toEqual([first.id, second.id]);
  expect(JSON.stringify(report)).not.toContain("password");
});
