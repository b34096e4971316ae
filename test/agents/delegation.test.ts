import { describe, expect, onTestFinished, test } from "vitest";
import { limits } from "../../src/domain/limits.ts";
import { type AgentRig, agentRig, type RigOptions } from "./rig/agentRig.ts";
import { type CliId, cliIds } from "./rig/clis.ts";
import { declineOffers } from "./rig/declineOffers.ts";
import { liveSession } from "./rig/liveSession.ts";
import { emberTool } from "./rig/script.ts";

async function start(agents: CliId[], options: RigOptions, onFinished = onTestFinished) {
  const rig = await agentRig(agents, options);
  onFinished(rig.dispose);
  for (const agent of agents) {
    declineOffers(agent, rig.ember.userHome);
  }
  return rig;
}

async function startParent(rig: AgentRig, agent: CliId) {
  const { id } = await rig.ember.json("spawn", "--agent", agent, "--dir", rig.project);
  return liveSession(rig, id);
}

describe.each(cliIds)("%s", (agent) => {
  const child = agent === "pi" ? "codex" : "pi";

  // The CLI is set to ask before it acts, so a prompt of its own would stall the turn.
  test(`spawns ${child} after Ember's approval alone, gets its report, and closes it`, async () => {
    const rig = await start([agent, child], { permissionPrompts: true });
    const { model } = rig;
    model.on("count the herons", { text: "There are **nine** herons." });
    model.on(
      "get some help",
      emberTool("start_session", { agent: child, name: "counter", brief: "count the herons" }),
      emberTool("wait_for_work"),
      emberTool("list_sessions"),
      emberTool("close_session", { session: "counter" }),
      { text: "It counted nine." },
    );

    const parent = await startParent(rig, agent);
    const brief = await parent.send("get some help");
    const approval = await parent.question(/for this session/i);
    expect(approval).toMatchObject({ isApproval: true, detail: "count the herons" });
    await rig.ember.text("answer", approval.id, "1");
    expect((await parent.outcome(brief)).stdout, await parent.describe()).toBe("It counted nine.\n");

    const [started, waited, listed] = model.turns("get some help").at(-1).toolResults;
    expect(started).toContain("It has the brief, as job b2");
    expect(waited).toContain("There are **nine** herons.");
    expect(listed.replaceAll("\\", "")).toContain(`"parent":"${parent.id}"`);
    expect(await rig.ember.json("list")).toHaveLength(1);

    const { agent: asked, tools } = model.turns("count the herons")[0];
    expect(asked).toBe(child);
    expect(tools.join()).toMatch(/show_panel|mcp__ember$|mcp__ember,/);
    expect(JSON.stringify(model.turns("count the herons")[0].body)).not.toContain("start_session");
  });
});

test.for([
  ["claude", "trust", { trusted: false }],
  ["gemini", "a sign-in", { signedIn: false }],
] as const)("%s stops for %s, which is reported with nothing typed", async ([agent, , options]) => {
  const rig = await start([agent], options);
  const spawned = await rig.ember.json("spawn", "count the herons", "--agent", agent, "--dir", rig.project);
  expect(spawned).toMatchObject({ start: "blocked", question: { forPeopleOnly: true } });
  expect(await rig.ember.json("briefs")).toMatchObject([{ status: "queued" }]);
  expect(await rig.ember.json("inbox")).toMatchObject([{ id: spawned.question.id }]);
});

// Each takes five minutes of real time, so they run together, and only with LONG_WAITS=1.
describe.runIf(process.env.LONG_WAITS).concurrent("the longest wait is sat out", { timeout: 900_000 }, () => {
  async function startLongJob(agent: CliId, onFinished: typeof onTestFinished) {
    const rig = await start([agent], {}, onFinished);
    await rig.ember.run(["exec", "sleep 3000", "--wait", "--timeout", "0"]);
    rig.model.on("sit it out", emberTool("wait_for_work", { jobs: ["c1"] }), { text: "Sat it out." });
    // Claude Code moves a long call to the background, and hands its result over as a notification.
    const result = () =>
      rig.model
        .turns()
        .flatMap(({ entries }) => entries.map(({ text }) => text))
        .join("\n");
    return { rig, result };
  }

  test.for(cliIds)("by %s in a session", async (agent, { onTestFinished, expect }) => {
    const { rig, result } = await startLongJob(agent, onTestFinished);
    const { id, describe } = await startParent(rig, agent);
    await rig.ember.text("send", id, "sit it out", "--wait", "--timeout", String(2 * limits.waitSeconds));
    expect(result(), await describe()).toContain("The time to wait is up");
  });

  test.for(cliIds)("by %s as the orchestrator", async (agent, { onTestFinished, expect }) => {
    const { rig, result } = await startLongJob(agent, onTestFinished);
    await rig.ember.text("set", "orchestrator.agent", agent);
    await rig.ember.text("orch", "sit it out");
    expect(result()).toContain("The time to wait is up");
  });
});
