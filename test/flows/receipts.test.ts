// What becomes of a brief, and how a user learns of it.
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { describe, expect, test } from "vitest";
import { briefReasons } from "../../src/domain/delivery/reasons.ts";
import { limits } from "../../src/domain/limits.ts";
import { startHarness } from "../harness.ts";
import { emberForTest } from "../support/emberForTest.ts";
import { hostWithAgent, promptAgent, soon } from "../support/promptAgent.ts";

describe("a receipt", () => {
  test("goes from queued to finished, with the reply that the screen shows", async () => {
    const { agent, send, reaches, outcome } = await hostWithAgent({
      reports: false,
      hooks: false,
      turnMilliseconds: 400,
    });
    const first = await send("hold on");
    const second = await send("And then");
    expect(first.status).toMatch(/^(?:delivered|started)$/);
    expect(second).toMatchObject({ status: "queued", reason: briefReasons.behind, deliveredAt: null });

    await reaches(first.id, { status: "started" });
    agent.release();
    expect(await outcome(first.id)).toMatchObject({
      status: "finished",
      reply: "Heard: hold on\n\nThat is all.",
    });
    expect(await outcome(second.id)).toMatchObject({ reply: "Heard: And then\n\nThat is all." });
  });

  test("finishes for a turn too quick to be seen", async () => {
    const { send } = await hostWithAgent({ reports: false, hooks: false, turnMilliseconds: 0 });
    expect((await send("Be quick", { wait: true })).reply).toContain("Heard: Be quick");
  });

  test("does not finish on a turn that seems done with no reply, and then goes on", async () => {
    const { send } = await hostWithAgent();
    expect((await send("stutter once", { wait: true })).reply).toContain("Heard: stutter once");
  });

  test("fails with the error, or on Esc, and the next brief goes on", async () => {
    const { pane, send, reaches, outcome } = await hostWithAgent();
    const [failing, stopped, last] = await Promise.all([send("fail now"), send("hold on"), send("Last")]);
    await expect(outcome(failing.id)).rejects.toThrow(/b1 failed: .*overloaded/);

    await reaches(stopped.id, { status: "started" });
    pane.type("\x1b");
    await reaches(stopped.id, { status: "failed", reason: "Interrupted", stranded: false });
    expect((await outcome(last.id)).reply).toContain("Heard: Last");
  });

  test("stays started while a job of its turn runs, without holding up the next brief", async () => {
    const { agent, send, reaches, outcome } = await hostWithAgent();
    const awaited = await send("background build");
    await reaches(awaited.id, { status: "started", reason: briefReasons.background });
    agent.release();
    expect((await outcome(awaited.id)).reply).toContain("Heard: background build");

    const [endless, next] = await Promise.all([send("background server"), send("Next")]);
    expect((await outcome(endless.id)).reply).toBe("Started a job.");
    expect((await outcome(next.id)).reply).toContain("Heard: Next");
  });
});

describe("a waiting brief", () => {
  test("can be cancelled, and the others keep their order", async () => {
    const { host, agent, send, outcome } = await hostWithAgent();
    const [held, , cancelled, last] = await Promise.all(
      ["hold on", "Second", "Never", "Last"].map((text) => send(text)),
    );
    const waiter = outcome(cancelled.id).catch((failure) => failure.message);

    expect(await host.run("brief cancel", { brief: cancelled.id })).toMatchObject({
      status: "failed",
      stranded: false,
    });
    expect(await waiter).toContain("was not delivered: Cancelled");
    await expect(host.run("brief cancel", { brief: held.id })).rejects.toThrow("already been delivered");
    await expect(host.run("brief resend", { brief: last.id })).rejects.toThrow("still queued");
    await expect(host.run("brief cancel", { brief: "b99" })).rejects.toThrow('no brief "b99"');

    agent.release();
    await outcome(last.id);
    expect(agent.noted("prompt")).toEqual(["hold on", "Second", "Last"]);
  });

  test("is refused when the queue is full", async () => {
    const { host, send } = await hostWithAgent({ asksTrust: true });
    await Promise.all(Array.from({ length: limits.openBriefs }, () => send("One more")));
    await expect(send("Too many")).rejects.toThrow(`already has ${limits.openBriefs} briefs`);

    await host.run("brief cancel", { brief: "b7" });
    expect(await send("There is room")).toMatchObject({ status: "queued" });
  });

  test("is kept when its session closes, and can be sent again once that is reopened", async () => {
    const { host, agent, id, send, outcome } = await hostWithAgent();
    const [, waiting] = await Promise.all([send("hold on"), send("Later")]);
    await host.run("close", { session: id });

    await expect(outcome(waiting.id)).rejects.toThrow("was not delivered: The session was closed");
    expect(await host.run("briefs", { session: id })).toMatchObject([
      { stranded: false },
      { stranded: true },
    ]);
    await expect(host.run("brief resend", { brief: waiting.id })).rejects.toThrow("ember reopen");

    await host.run("reopen");
    await host.run("brief resend", { brief: waiting.id, wait: true });
    expect(agent.noted("prompt").at(-1)).toBe("Later");
    expect((await host.run("briefs")).filter(({ stranded }) => stranded)).toEqual([]);
  });

  test("is shown as undelivered by the next host, and a new one wakes the agent", async () => {
    const { host, agent, id, send, reaches } = await hostWithAgent();
    const [held, waiting] = await Promise.all([send("hold on"), send("Later")]);
    await reaches(held.id, { status: "started" });
    const next = await host.restart();
    const onCards = () =>
      next.use(
        Effect.map(Stream.runHead(next.target.watch({ topic: "briefs" })), ({ value }) => value.receipts),
      );

    expect(await onCards()).toMatchObject([
      { id: waiting.id, status: "failed", reason: briefReasons.hostStopped },
    ]);
    expect(await next.run("send", { session: id, brief: "Wake up", wait: true })).toMatchObject({ id: "b3" });
    expect(agent.noted("prompt")).toEqual(["hold on", "Wake up"]);

    await next.run("brief cancel", { brief: waiting.id });
    expect(await onCards()).toEqual([]);
    expect(await next.run("brief show", { brief: waiting.id })).toMatchObject({ text: "Later" });
  });
});

test("a shell refuses a brief, and so does an agent whose prompt Ember cannot see", async () => {
  const host = await startHarness({ realClock: true, files: { "bin/cursor-agent": "", "bin/agent": "" } });
  const { id, program } = await host.session();
  await expect(host.run("send", { session: id, brief: "rm -r ." })).rejects.toThrow("No agent is running");

  program.inspection = { ...program.inspection, foreground: { pid: 1, argv: ["cursor-agent"] } };
  await expect(host.run("send", { session: id, brief: "rm -r ." })).rejects.toThrow("takes no briefs");
  await expect(host.run("send", { session: id, brief: "Hi" }, { rights: "agent" })).rejects.toMatchObject({
    kind: "refused",
  });
  expect(program.input).toBe("");
  expect(await host.run("briefs")).toEqual([]);
});

test("the CLI reads a brief from stdin, prints the hook's reply, times out, and outlives a crash", async () => {
  const ember = emberForTest();
  const agent = promptAgent(ember.bin);
  const { id } = await ember.json("new", "--agent", "claude");

  const piped = await ember.run(["send", id, "-", "--wait"], { input: "Two\r\nlines\r\n" });
  expect(piped).toEqual({ code: 0, stdout: "Heard: Two\n\nThat is **all**.\n", stderr: "" });
  expect(agent.noted("prompt")).toEqual(["Two\nlines"]);
  expect((await ember.run(["send", id, "Hi", "--timeout", "1"])).code).toBe(2);

  const late = await ember.run(["send", id, "hold on", "--wait", "--timeout", "0.2"]);
  expect(late).toMatchObject({ code: 124, stderr: expect.stringContaining("ember brief wait b2") });
  expect(await ember.json("send", id, "Later")).toMatchObject({ id: "b3", status: "queued" });

  const { pid } = await ember.json("host", "status");
  process.kill(pid, "SIGKILL");
  await soon(async () => (await ember.json("host", "status")).running).toBe(false);
  expect(await ember.text("briefs")).toMatch(/^b3 +\w+ +failed +The host stopped +Later$/m);
});
