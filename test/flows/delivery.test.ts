// What is typed, and when: a stand-in agent on a real terminal.
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { describe, expect, test } from "vitest";
import { Terminals } from "../../services/Terminals.ts";
import { briefReasons } from "../../src/domain/delivery/reasons.ts";
import { limits } from "../../src/domain/limits.ts";
import { awkwardBriefs } from "../support/awkwardBriefs.ts";
import { hostWithAgent, soon } from "../support/promptAgent.ts";

const MINUTE = 60_000;

describe("a brief waits", () => {
  test("through a trust dialog, a draft, a turn and a permission prompt", async () => {
    const { agent, pane, send, reaches, outcome, question, shows } = await hostWithAgent({ asksTrust: true });
    const brief = await send("yes");
    expect(brief).toMatchObject({ status: "queued", reason: briefReasons.dialog });

    pane.type("\x1b[B\rrun make");
    await reaches(brief.id, { status: "queued", reason: briefReasons.draft });
    await shows("❯ run make");
    pane.type("\r");
    await question("make");
    await reaches(brief.id, { status: "queued", reason: briefReasons.dialog });
    pane.type("2");

    await outcome(brief.id);
    expect(agent.noted("prompt")).toEqual(["run make", "yes"]);
    expect(agent.noted("answer")).toEqual(["Yes, I trust it", "No"]);
    expect(agent.noted("strayKey")).toEqual([]);
  });

  test("behind a draft that is drawn only after its first letter, and takes that letter back", async () => {
    const { agent, pane, send, outcome, screen } = await hostWithAgent({ onPaste: { 1: "lateDraft" } });
    const brief = await send("Tidy up");
    expect(brief).toMatchObject({ status: "queued", reason: briefReasons.draft });
    await soon(screen).toMatch(/❯ half a thought$/m);
    pane.type("\r");

    await outcome(brief.id);
    expect(agent.noted("prompt")).toEqual(["half a thought", "Tidy up"]);
  });

  test.each([
    ["dialog", 1],
    ["dialog", 2],
    ["dialogSwallows", 1],
    ["dialogSwallows", 2],
    ["dialogEmpties", 2],
  ])("for a %s at paste %i, and then arrives once", async (trap, paste) => {
    const { agent, pane, send, outcome, question } = await hostWithAgent({ onPaste: { [paste]: trap } });
    const brief = await send("Tidy up");
    await question();
    expect(brief.status).toBe("queued");
    pane.type("2");

    await outcome(brief.id);
    expect(agent.noted("prompt")).toEqual(["Tidy up"]);
    expect(agent.noted("answer")).toEqual(["Later"]);
    expect(agent.noted("strayKey")).toEqual([]);
  });
});

describe("a brief is never submitted", () => {
  test("with what someone typed after its paste", async () => {
    const { agent, pane, send, receipt, shows } = await hostWithAgent();
    pane.onSignal((signal) => {
      if (signal.kind === "input" && signal.text.includes("idy up")) {
        queueMicrotask(() => pane.type("x"));
      }
    });

    await expect(send("Tidy up")).rejects.toThrow(briefReasons.typedOver);
    expect(await receipt("b1")).toMatchObject({ status: "failed", stranded: true, text: "Tidy up" });
    await shows("❯ Tidy upx");
    expect(await send("Next")).toMatchObject({ status: "queued", reason: briefReasons.draft });
    expect(agent.noted("prompt")).toEqual([]);
  });

  test.each([1, 2])("to the shell that is left when the agent exits at paste %i", async (paste) => {
    const { host, pane, send, screen, shows } = await hostWithAgent({ onPaste: { [paste]: "quit" } });
    const sent = await Promise.allSettled([send("touch first\ntouch second"), send("touch third")]);
    expect(sent[0].reason.message).toContain(briefReasons.agentLeft);
    await soon(() => host.run("briefs")).toMatchObject([{ stranded: true }, { stranded: true }]);
    await expect(send("touch fourth")).rejects.toThrow("No agent is running");

    pane.type("echo $((6 * 7))\r");
    await shows("42");
    expect(await screen()).not.toContain("touch");
    expect(existsSync(join(host.home.userHome, "first"))).toBe(false);
  });

  test("to the shell that inherits the unread keys of an agent that hung and was killed", async () => {
    const { agent, pane, send, screen, shows } = await hostWithAgent();
    pane.onSignal((signal) => {
      if (signal.kind === "input" && signal.text.includes("[200~")) {
        process.kill(agent.noted("start")[0], "SIGKILL");
      }
    });
    agent.hang();
    await soon(() => agent.noted("hang")).toHaveLength(1);

    await expect(send("touch first\ntouch second")).rejects.toThrow(briefReasons.agentLeft);
    pane.type("echo $((6 * 7))\r");
    await shows("42");
    expect(await screen()).not.toMatch(/touch|not found/);
  });
});

describe("a brief arrives", () => {
  test("once, as plain text and in its place, when fifty are sent at once", {
    timeout: 4 * MINUTE,
  }, async () => {
    const { agent, send } = await hostWithAgent({ hooks: false, turnMilliseconds: 0 });
    const briefs = Array.from(
      { length: 50 },
      (_, index) => awkwardBriefs[index] ?? { brief: `Brief ${index}` },
    );
    const results = await Promise.all(briefs.map(({ brief }) => send(brief, { wait: true })));

    expect(agent.noted("prompt")).toEqual(briefs.map(({ brief, arrives }) => arrives ?? brief));
    expect(agent.noted("command")).toEqual([]);
    expect(results.slice(-20).map(({ reply }) => reply.split("\n")[0])).toEqual(
      briefs.slice(-20).map(({ brief }) => `Heard: ${brief}`),
    );
  });

  test("whole at the limit of its size, and is refused past it", async () => {
    const { agent, send } = await hostWithAgent();
    const largest = "A line of the brief, 32 bytes..\n".repeat(limits.briefBytes / 32);
    await expect(send(`${largest}!`)).rejects.toThrow("over the limit of 1 MB");
    await expect(send(" \r\n\x1b")).rejects.toThrow("empty");

    await send(largest, { wait: true });
    expect(agent.noted("prompt")[0] === largest.trim()).toBe(true);
  });

  test("at an agent that has changed its looks, if it reports that it is at rest and nobody has typed", async () => {
    const { agent, pane, send, outcome, shows } = await hostWithAgent({ restyled: true, hooks: false });
    expect((await send("Tidy up\nand say so", { wait: true })).reply).toContain("That is all.");

    pane.type("half a thought");
    const brief = await send("# Next");
    expect(brief).toMatchObject({ status: "queued", reason: briefReasons.draft });
    await shows("Say: half a thought");
    pane.type("\r");
    await outcome(brief.id);
    expect(agent.noted("prompt")).toEqual(["Tidy up\nand say so", "half a thought", "# Next"]);
  });

  test("once, when the first Enter is missed", async () => {
    const { agent, send } = await hostWithAgent({ missedEnters: 1 });
    await send("Tidy up", { wait: true });
    expect(agent.noted("prompt")).toEqual(["Tidy up"]);
  });
});

describe("in a session of several panes", () => {
  test("a brief goes to the agent, and fails if that pane is closed", async () => {
    const { host, agent, id, pane, send, reaches } = await hostWithAgent();
    const terminal = await host.use(Effect.flatMap(Terminals, (terminals) => terminals.find(id)));
    await host.use(terminal.split("row", { rights: "person", via: "cli", session: null, cwd: null }));
    expect(terminal.activePane()).not.toBe(pane);

    const first = await send("hold on");
    const second = await send("Next");
    await reaches(first.id, { status: "started" });
    await host.use(terminal.closePane(pane.id));

    await reaches(first.id, { status: "failed", reason: briefReasons.paneClosed, stranded: false });
    await reaches(second.id, { status: "failed", stranded: true });
    expect(agent.noted("prompt")).toEqual(["hold on"]);
    expect((await host.run("read", { session: id })).text).not.toContain("Next");
  });
});
