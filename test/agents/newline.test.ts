import { expect, onTestFinished, test } from "vitest";
import { agentRig } from "./rig/agentRig.ts";
import { cliIds } from "./rig/clis.ts";
import { liveSession } from "./rig/liveSession.ts";

test.each(cliIds)("Shift+Enter gives %s a new line, and submits nothing", async (agent) => {
  const rig = await agentRig([agent]);
  onTestFinished(rig.dispose);
  const { id } = await rig.ember.json("new", rig.project, "--agent", agent);
  const session = liveSession(rig, id);
  const screen = () => rig.ember.text("read", id);
  if (agent === "codex") {
    const offer = await session.question(/^Use existing/);
    await rig.ember.text("answer", offer.id, offer.option);
  }
  await rig.ember.text("wait", id, "--state", "idle", "--timeout", "60");
  await rig.ember.text("wait", id, "--timeout", "60");

  await rig.ember.text("type", id, "alpha");
  await session.eventually(screen).toContain("alpha");
  await session.press("shift+enter");
  await rig.ember.text("type", id, "omega");
  await session.eventually(screen).toContain("omega");
  expect((await session.card()).state).toBe("idle");

  await session.press("end", "enter");
  await session.eventually(() => rig.model.turns().map(({ prompt }) => prompt)).toEqual(["alpha\nomega"]);
});
