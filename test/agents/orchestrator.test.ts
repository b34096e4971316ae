import { describe, expect, onTestFinished, test } from "vitest";
import { ORCHESTRATOR_TOOLS } from "../../src/domain/mcp/toolNames.ts";
import { agentRig, type RigOptions } from "./rig/agentRig.ts";
import { type CliId, cliIds } from "./rig/clis.ts";
import { declineOffers } from "./rig/declineOffers.ts";
import { emberTool, hold } from "./rig/script.ts";

async function start(orchestrator: CliId, others: CliId[], options: RigOptions = {}) {
  const rig = await agentRig([orchestrator, ...others], options);
  onTestFinished(rig.dispose);
  for (const agent of others) {
    declineOffers(agent, rig.ember.userHome);
  }
  await rig.ember.text("set", "orchestrator.agent", orchestrator);
  return rig;
}

describe.each(cliIds)("%s as the orchestrator", (agent) => {
  const worker = agent === "pi" ? "codex" : "pi";

  // Both the CLI and Ember are at their strictest, so any prompt would stall the turn.
  test(`starts ${worker}, sends it work, waits and reports`, async () => {
    const rig = await start(agent, [worker], { permissionPrompts: true });
    const { model } = rig;
    await rig.ember.text("set", "agents.permission", "read-only");
    model.on("count the herons", { text: "There are **nine** herons." });
    model.on(
      "take a census",
      emberTool("start_session", { agent: worker, name: "counter", dir: rig.project }),
      emberTool("send_work", { session: "counter", brief: "count the herons" }),
      emberTool("wait_for_work"),
      { text: "The counter found nine." },
    );

    expect(await rig.ember.json("o", "take a census")).toMatchObject({ reply: "The counter found nine." });
    const last = model.turns("take a census").at(-1);
    expect(last.agent).toBe(agent);
    expect(last.toolResults[2]).toContain("There are **nine** herons.");
    expect(model.turns("count the herons")[0].agent).toBe(worker);

    const offered = JSON.stringify(last.body.tools ?? last.body);
    expect(ORCHESTRATOR_TOOLS.filter((tool) => !offered.includes(tool))).toEqual([]);
    expect(offered).not.toMatch(/show_panel|"(?:bash|shell|run_shell_command|exec_command|read|write)"/i);

    // It saw the report through its wait, so there is no second turn.
    const calls = ["start_session", "send_work", "wait_for_work"].map((name) => ({ name, failed: false }));
    expect(await rig.ember.json("orchestrator", "log")).toMatchObject([
      { status: "done", parts: [...calls, { text: "The counter found nine." }] },
    ]);
  });
});

// Gemini's run has a scratch home, which a session that it starts must not inherit.
test("a job that ends after the turn starts another, which hands out the next step", async () => {
  const rig = await start("gemini", []);
  const { model } = rig;
  declineOffers("gemini", rig.ember.userHome);
  const counting = hold();
  model.on("count the herons", { hold: counting, rest: "Nine herons." });
  const starting = emberTool("start_session", {
    name: "counter",
    dir: rig.project,
    brief: "count the herons",
  });
  model.on("take a census", starting, { text: "Handed out." });
  // The recap has the words of the other scripts too, and the newest script wins.
  model.on("said nothing new", emberTool("close_session", { session: "counter" }), {
    text: "Nine, and closed.",
  });

  expect(await rig.ember.text("orch", "take a census")).toBe("Handed out.");
  await counting.reached;
  counting.release();

  await expect
    .poll(() => rig.ember.json("orchestrator", "log"), { timeout: 90_000, interval: 500 })
    .toMatchObject([
      {},
      { startedBy: "jobs", jobs: [{ excerpt: "Nine herons." }], reply: "Nine, and closed." },
    ]);
  expect(await rig.ember.json("list")).toEqual([]);
});

test("a CLI that is not signed in gives its typed error", async () => {
  const rig = await start("claude", [], { signedIn: false });
  expect(await rig.ember.run(["orch", "hello"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("sign in"),
  });
  expect(await rig.ember.json("orchestrator", "log")).toMatchObject([{ error: { kind: "NotSignedIn" } }]);
});
