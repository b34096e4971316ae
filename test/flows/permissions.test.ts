import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import { describe, expect, test } from "vitest";
import { Activity } from "../../services/Activity.ts";
import { commandTable } from "../../src/domain/commands/table.ts";
import { limits } from "../../src/domain/limits.ts";
import { actOf } from "../../src/domain/permission/describeCall.ts";
import { startHarness } from "../harness.ts";
import { attachedHost } from "../support/attachedHost.ts";
import { emberForTest } from "../support/emberForTest.ts";
import { promptAgent, soon } from "../support/promptAgent.ts";
import { toolCaller } from "../support/toolCaller.ts";

const ORCHESTRATOR = { rights: "agent", isOrchestrator: true } as const;

function refusal(words: string) {
  return { kind: "refused", message: expect.stringContaining(words) };
}

/** A host with a session "lead", whose agent makes the calls, and a person's shell "other". */
async function hostIn(permission?: string) {
  const host = await startHarness({ config: permission ? { agents: { permission } } : {} });
  const lead = await host.session({ name: "lead" });
  const other = await host.session({ name: "other" });
  const asLead = { rights: "agent", session: lead.id } as const;
  const call = (command: string, input = {}, more = {}) => host.run(command, input, { ...asLead, ...more });

  /** Makes a call that must ask. `outcome` is its result or its error. */
  async function asking(command: string, input = {}, more = {}) {
    const before = (await host.run("inbox")).length;
    const outcome = call(command, input, more).catch((error) => error);
    await soon(() => host.run("inbox")).toHaveLength(before + 1);
    const question = (await host.run("inbox")).at(-1);
    const answer = (option: string) => host.run("answer", { question: question.id, option });
    return { question, outcome, answer };
  }

  const log = () => host.use(Activity.use(({ query }) => query({ kinds: ["call"] })));
  return { host, lead, other, asLead, call, asking, log };
}

describe("agents.permission", () => {
  test.for(["cli", "mcp"])("read-only lists, reads and draws, and nothing else, by %s", async (via) => {
    const { host, call } = await hostIn("read-only");
    expect(await call("list", {}, { via })).toHaveLength(2);
    await call("read", { session: "other" }, { via });
    await call("panel draw", { content: "# Plan" }, { via });
    await call("panel clear", {}, { via });

    const calls = {
      new: {},
      spawn: { brief: "Hi" },
      exec: { line: "ls" },
      send: { session: "other", brief: "Hi" },
      close: { session: "other" },
      "todo add": { text: ["Hi"] },
    };
    for (const [command, input] of Object.entries(calls)) {
      await expect(call(command, input, { via }), command).rejects.toMatchObject(refusal("read-only"));
    }
    expect(await host.cards()).toHaveLength(2);
  });

  test("by default it asks on the card and in the inbox, and only a person answers, once", async () => {
    const { host, lead, other, call, asking } = await hostIn();
    const first = await asking("new", { name: "helper" });
    expect(first.question).toMatchObject({
      session: lead.id,
      options: ["Allow", "Allow for this session", "Deny"],
      forPeopleOnly: true,
    });
    expect((await host.card(lead.id)).status).toMatchObject({ state: "question", source: "approval" });

    for (const agent of [{}, { session: other.id }, ORCHESTRATOR]) {
      const answering = call("answer", { question: first.question.id, option: "1" }, agent);
      await expect(answering).rejects.toMatchObject(refusal("Only a person"));
    }
    expect(await host.cards()).toHaveLength(2);
    await first.answer("allow");
    expect((await host.card((await first.outcome).id)).name).toBe("helper");
    expect((await host.card(lead.id)).status.state).not.toBe("question");

    const second = await asking("new", { name: "helper" });
    await expect(first.answer("allow")).rejects.toThrow("ember inbox");
    await second.answer("deny");
    expect(await second.outcome).toMatchObject(refusal("The user said no"));
    expect(await host.cards()).toHaveLength(3);
  });

  test("allowing for the session covers that kind of call from that session, until it is revoked", async () => {
    const { host, other, call, asking } = await hostIn();
    const [first, second] = [await asking("new"), await asking("new")];
    const command = await asking("exec", { line: "make" });
    await first.answer("Allow for this session");

    expect(await second.outcome).toHaveProperty("id");
    await call("new");
    expect(await host.run("inbox")).toMatchObject([{ id: command.question.id }]);
    expect(await call("permissions")).toMatchObject({ mode: "approval", grants: ["spawns"], spawns: 3 });
    await asking("new", {}, { session: other.id });
    await asking("new", { command: ["make"] });

    await host.run("permissions revoke", { session: "lead" });
    await asking("new");
  });

  test("an approval shows all that would be done, with nothing hidden in it", async () => {
    const { host, lead, asking } = await hostIn();
    const line = `echo ${"a".repeat(5000)}\x1b[2K\u202e; rm -rf build`;
    const { question } = await asking("exec", { line }, { cwd: "/srv" });
    expect(question.detail).toMatch(/^Asked from \/srv\n\necho a{5000}<U\+001B>\[2K<U\+202E>; rm -rf build$/);
    expect((await host.card(lead.id)).question.detail).toMatch(/… and \d+ more characters$/);
  });

  test("an approval holds for the session that was shown, whatever has its position or name later", async () => {
    const { host, other, asking } = await hostIn();
    const { question, answer, outcome } = await asking("close", { session: "2" });
    expect(question).toMatchObject({ text: "Close other?", options: ["Allow", "Deny"] });
    const newcomer = await host.session();
    await host.run("move", { session: newcomer.id, position: 2 });

    await answer("Allow");
    expect(await outcome).toMatchObject({ id: other.id });
    expect(await host.card(newcomer.id)).toBeDefined();
  });

  test("an approval ends with its caller, its session, its time, or a stricter mode", async () => {
    const { host, lead, other, asLead, asking, log } = await hostIn();
    const leaving = Effect.runFork(host.target.run("new", {}, { ...asLead, via: "mcp", cwd: null }));
    await soon(() => host.run("inbox")).toHaveLength(1);
    await Effect.runPromise(Fiber.interrupt(leaving));
    expect(await host.run("inbox")).toEqual([]);
    expect((await host.card(lead.id)).status.state).not.toBe("question");
    expect((await log()).at(-1).summary).toContain("The caller went away");

    const ignored = await asking("new");
    await host.advance(`${limits.approvalMinutes} minutes`);
    expect(await ignored.outcome).toMatchObject(refusal("has not answered"));

    const orphaned = await asking("new", {}, { session: other.id });
    await host.run("close", { session: other.id });
    expect(await orphaned.outcome).toMatchObject(refusal("was closed"));

    const outdated = await asking("new");
    await host.run("set", { path: "agents.permission", value: "read-only" });
    await outdated.answer("Allow");
    expect(await outdated.outcome).toMatchObject(refusal("read-only"));
    expect(await host.cards()).toHaveLength(1);
  });

  test("only so many approvals wait, and they leave the panel's questions alone", async () => {
    const { host, call, asking } = await hostIn();
    await call("panel ask", { question: "Which?", options: ["A", "B"] });
    for (let count = 0; count < limits.openApprovals; count++) {
      await asking("exec", { line: "make" });
    }
    await expect(call("exec", { line: "make" })).rejects.toMatchObject(refusal("already waiting"));
    await host.advance(`${limits.approvalMinutes} minutes`);
    await soon(() => host.run("inbox")).toMatchObject([{ text: "Which?" }]);
  });

  test("trusted asks only to close someone else's session, as the orchestrator does in any mode", async () => {
    const { host, other, call, asking } = await hostIn("trusted");
    await call("close", { session: (await call("new")).id });
    await (await asking("close", { session: "other" })).answer("Deny");

    await host.run("set", { path: "agents.permission", value: "read-only" });
    const asOrchestrator = { ...ORCHESTRATOR, session: null };
    await call("close", { session: (await call("new", {}, asOrchestrator)).id }, asOrchestrator);
    const { question } = await asking("close", { session: "other" }, asOrchestrator);
    expect(question).toMatchObject({ session: other.id, text: "Orchestrator: Close other?" });
  });
});

describe("whatever the mode", () => {
  test("a sub-agent delegates by no route, even as a plain shell and after its parent has gone", async () => {
    const { host, lead, call } = await hostIn("trusted");
    const child = await call("new");
    const { EMBER_BRIDGE_TOKEN } = host.programs.at(-1).launch.environment;
    expect(EMBER_BRIDGE_TOKEN).not.toBe(lead.program.launch.environment.EMBER_BRIDGE_TOKEN);
    await host.run("close", { session: lead.id });
    const restarted = await host.restart();

    const calls = {
      new: { command: ["claude"] },
      spawn: { brief: "Hi" },
      exec: { line: "claude" },
      send: { session: "other", brief: "Hi" },
      consult: { session: "other", question: "Hi?" },
      type: { session: "other", text: "claude" },
    };
    const asChild = { rights: "agent", session: child.id } as const;
    for (const [command, input] of Object.entries(calls)) {
      await expect(restarted.run(command, input, asChild), command).rejects.toMatchObject(
        refusal("sub-agent"),
      );
    }
    await expect(restarted.run("ask", { prompt: ["Hi"] }, asChild)).rejects.toMatchObject(
      refusal("people only"),
    );
  });

  test("what the orchestrator starts may delegate, and a headless run may not", async () => {
    const { host, call } = await hostIn("trusted");
    const { id } = await host.run("new", {}, ORCHESTRATOR);
    await call("new", {}, { session: id });
    await expect(call("new", {}, { session: null })).rejects.toMatchObject(refusal("headless run"));
  });

  test("10 spawns a minute and 20 in all get through, when all are asked for at once", async () => {
    const { host, asLead, call } = await hostIn("trusted");
    async function burst() {
      const settled = await Promise.allSettled(Array.from({ length: 13 }, () => call("new")));
      const started = settled.flatMap((each) => (each.status === "fulfilled" ? [each.value.id] : []));
      await Promise.all(started.map((session) => call("close", { session })));
      return { started: started.length, refused: settled.find(({ status }) => status === "rejected").reason };
    }

    await expect(call("new", { dir: "/no/such/folder" })).rejects.toThrow("folder");
    expect(await burst()).toMatchObject({ started: 10, refused: refusal("Try again in 60 s") });
    await host.advance("59 seconds");
    await expect(call("new")).rejects.toMatchObject(refusal("Try again in 1 s"));
    await host.advance("1 second");
    expect((await burst()).started).toBe(10);

    const restarted = await host.restart();
    await restarted.run("set", { path: "agents.permission", value: "approval" });
    await expect(restarted.run("new", {}, asLead)).rejects.toMatchObject(refusal("has started 20"));
  });

  test("the orchestrator may have 20 sessions open", async () => {
    const { host } = await hostIn();
    const start = () => host.run("new", {}, ORCHESTRATOR);
    const started = [];
    for (let minute = 0; minute < 2; minute++) {
      started.push(...(await Promise.all(Array.from({ length: 10 }, start))));
      await host.advance("1 minute");
    }
    await expect(start()).rejects.toMatchObject(refusal("close one"));
    await host.run("close", { session: started[0].id }, ORCHESTRATOR);
    await start();
  });

  test("a command's terminal is no spawn, but only so many may be open", async () => {
    const { call } = await hostIn("trusted");
    const run = () => call("exec", { line: "sleep 100", wait: true, timeout: 0 }, { via: "mcp" });
    for (let count = 0; count < limits.agentSessions; count++) {
      await run();
    }
    await expect(run()).rejects.toMatchObject(refusal("ember close"));
    expect((await call("permissions")).spawns).toBe(0);
  });

  test("commands that are run at once, or approved at once, count towards that", async () => {
    const { host, call } = await hostIn("trusted");
    const run = () => call("exec", { line: "sleep 100", wait: true, timeout: 0 }, { via: "mcp" });
    const runMany = (count: number) => Promise.allSettled(Array.from({ length: count }, run));
    await runMany(limits.agentSessions - 2);

    await host.run("set", { path: "agents.permission", value: "approval" });
    const last = runMany(4);
    await soon(() => host.run("inbox")).toHaveLength(4);
    await host.run("answer", { question: (await host.run("inbox"))[0].id, option: "2" });
    expect((await last).filter(({ status }) => status === "fulfilled")).toHaveLength(2);
    expect(await host.cards()).toHaveLength(2 + limits.agentSessions);
  });

  test("raw keys go only to a session that the agent started, and that no person has a pane in", async () => {
    const { host, lead, other, call } = await hostIn("trusted");
    for (const target of [{ session: "other" }, { pane: other.id }, { session: lead.id }, {}]) {
      await expect(call("type", { ...target, text: "y" })).rejects.toMatchObject(refusal("that you started"));
      await expect(call("key", { ...target, keys: ["y"] })).rejects.toMatchObject(
        refusal("that you started"),
      );
    }
    expect(other.program.input + lead.program.input).toBe("");

    const { id } = await call("new");
    await call("type", { session: id, text: "ls", enter: true });
    expect(host.programs.at(-1).input).toBe("ls\r");
    await expect(call("type", { session: id, pane: other.id, text: "y" })).rejects.toThrow("no pane");

    await host.run("split", { direction: "right", session: id });
    const { panes } = await host.card(id);
    const typing = call("type", { session: panes[1], text: "ember set" });
    await expect(typing).rejects.toMatchObject(refusal("pane of their own"));
  });

  test("no key of an agent's answers a permission prompt, even one that comes up between two keys", async () => {
    const host = await attachedHost();
    const agent = promptAgent(join(host.home.userHome, "bin"));
    const call = (command: string, input: object) => host.run(command, input, ORCHESTRATOR);
    const { id: session } = await call("spawn", { agent: "claude" });

    await call("type", { session, text: "run deploy" });
    await expect(call("key", { session, keys: ["enter", "enter", "1"] })).rejects.toMatchObject({
      kind: "refused",
    });
    await soon(() => host.run("inbox")).toMatchObject([{ kind: "permission" }]);
    await expect(call("key", { session, keys: ["enter"] })).rejects.toMatchObject(refusal("Only a person"));
    await expect(call("type", { session, text: "1" })).rejects.toMatchObject(refusal("Only a person"));
    expect(agent.noted("answer")).toEqual([]);
  });

  test("nothing that an agent may call changes a setting, and whatever starts a program is gated", () => {
    const open = commandTable.filter(({ agentsMayCall }) => agentsMayCall);
    const names = open.map(({ name }) => name);
    for (const name of ["set", "unset", "bind", "url", "orch", "permissions revoke", "host restart"]) {
      expect(names).not.toContain(name);
    }
    const acts = Object.fromEntries(open.map((spec) => [spec.name, actOf(spec)]));
    expect(acts).toMatchObject({ new: "spawns", spawn: "spawns", exec: "runs", "attach hook": "plumbing" });
  });

  test("every agent's call is logged with its outcome, and no person's or hook's", async () => {
    const { host, lead, call, log } = await hostIn("trusted");
    const ignore = () => undefined;
    await call("list");
    await call("set", { path: "agents.permission", value: "trusted" }).catch(ignore);
    await call("read", { session: "nobody" }).catch(ignore);
    await call("type", { session: "other", text: "y" }).catch(ignore);
    await call("attach hook", { launch: "none", event: "Stop", payload: "{}" }).catch(ignore);
    await host.run("list");
    await host.run("new", {}, ORCHESTRATOR);

    expect(await log()).toMatchObject([
      { session: lead.id, command: "list", outcome: "done" },
      { command: "set", outcome: "refused" },
      { command: "read", outcome: "failed" },
      { command: "type", outcome: "refused", summary: expect.stringContaining("Type into other") },
      { session: null, command: "new", outcome: "done" },
    ]);
  });
});

test("the CLI's own commands are gated and logged too, in a plain shell that an agent started", async () => {
  const ember = emberForTest();
  await ember.text("set", "agents.permission", "trusted");
  const script = [
    "ember set agents.permission read-only",
    "ember host restart",
    "ember todo add First",
    "until ember get agents.permission | grep -q read-only; do sleep 0.2; done",
    "ember todo add Second",
    "echo finished",
  ].join("; ");

  const lead = await toolCaller(ember);
  const { value: child } = await lead.call("new", { command: ["sh", "-c", `${script}; cat`] });

  await ember.text("wait", child.id, "--text", "First");
  expect(await ember.json("get", "agents.permission")).toBe("trusted");
  await ember.text("set", "agents.permission", "read-only");
  await ember.text("wait", child.id, "--text", "finished");

  expect(await ember.json("todo", "list")).toMatchObject([{ text: "First" }]);
  const calls = (await ember.json("activity", "--limit", "200"))
    .filter(({ session, command }) => session === child.id && command !== "get")
    .map(({ command, outcome }) => `${command}: ${outcome}`);
  expect(calls).toEqual(["set: refused", "host restart: refused", "todo add: done", "todo add: refused"]);
});
