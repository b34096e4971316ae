/** How Claude Code's turns in a chat run on, stop, branch and resume. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { ofKind, replyOf, usageOf } from "../contracts/chat/rig.ts";
import { agentRig } from "./rig/agentRig.ts";
import { start } from "./rig/claudeChat.ts";
import { declineOffers } from "./rig/declineOffers.ts";
import { call, hold } from "./rig/script.ts";

describe("work in the background", () => {
  test("a turn lasts until its sub-agent has ended, and all that both used is counted once", async () => {
    const rig = await start();
    const helper = hold();
    const report = `It is made. ${"And checked. ".repeat(200)}`.trim();
    rig.model.on("the helper's task", { hold: helper, shell: "touch made.txt" }, { text: report });
    rig.model.on("delegate", { call: rig.tools.spawn("the helper's task") }, { text: "It has begun." });
    const chat = await rig.chat();

    await chat.send("delegate");
    await rig.eventually(async () => replyOf(await chat.entries())).toContain("It has begun.");
    helper.release();
    const asked = await chat.asked();
    await chat.run("chat allow");
    expect(ofKind(await chat.ended(1), "tool")).toMatchObject([
      { id: asked.parent, tool: { kind: "subagent" }, status: "done", output: report },
      { id: asked.id, status: "done" },
    ]);
    expect((await chat.state()).turns).toBe(1);
    expect((await chat.run("chat diff")).files).toMatchObject([{ path: "made.txt" }]);

    await rig.restart();
    await chat.say("/compact");
    const printed = Number(/\$([\d.]+)/.exec(replyOf(await chat.say("/usage")))[1]);
    await chat.say("go on");
    const { inputTokens, cacheReadTokens } = rig.model.turns().at(-1).bill;
    await rig
      .eventually(() => usageOf(rig))
      .toMatchObject({
        ...rig.model.billed(),
        context: { usedTokens: inputTokens + cacheReadTokens, sizeTokens: 1_000_000 },
      });
    const { costUsd } = await usageOf(rig);
    expect(costUsd).toBeGreaterThan(printed);
    expect(costUsd).toBeCloseTo(Number(/\$([\d.]+)/.exec(replyOf(await chat.say("/usage")))[1]), 3);
  });

  test("a stop ends a sub-agent, a command, and a call that waits for approval", async () => {
    const rig = await start({ homeFiles: { ".claude/settings.json": '{"permissions":{"allow":["Bash"]}}' } });
    const helper = hold();
    rig.model.on("the helper's task", { hold: helper, shell: "touch late.txt" });
    rig.model.on("delegate", { call: rig.tools.spawn("the helper's task") }, { text: "It has begun." });
    rig.model.on("wait", { shell: "touch begun.txt; tail -f README.md" });
    rig.model.on("write", { write: { path: join(rig.project, "new.txt"), content: "" } });
    const chat = await rig.chat();

    const underWay = {
      delegate: () => helper.reached,
      wait: () => rig.eventually(rig.changes).toContain("begun.txt"),
      write: () => chat.asked(),
    };
    for (const [prompt, reached] of Object.entries(underWay)) {
      const turn = await chat.send(prompt);
      await reached();
      await chat.run("chat stop");
      const entries = await chat.ended(turn);
      expect(ofKind(entries, "tool"), prompt).toMatchObject([{ status: "stopped" }]);
      expect(entries.at(-1), prompt).toMatchObject({ outcome: "stopped" });
      expect((await chat.state()).phase, "its process was not ended").toBe("ready");
    }
    helper.release();
    await chat.say("go on");
    expect(rig.changes()).toBe("?? begun.txt");
  });

  test("a command that ends later begins a turn of its own", async () => {
    const rig = await start({ permissive: true });
    const command = "until [ -e go ]; do sleep 0.1; done";
    rig.model.on("serve", call("Bash", { command, run_in_background: true }), { text: "Serving." });
    const chat = await rig.chat();
    await chat.say("serve");

    writeFileSync(join(rig.project, "go"), "");
    expect((await chat.ended(2)).map(({ kind }) => kind)).toEqual(["text", "end"]);
    expect(await chat.entries("notice")).toMatchObject([{ text: expect.stringContaining("completed") }]);
  });
});

test("it branches from a turn of any kind, and in another folder", async () => {
  const rig = await start();
  const waiting = hold();
  rig.model.on("first", { text: "Apricot." });
  rig.model.on(
    "refused",
    { call: rig.tools.read(join(rig.project, "README.md")) },
    { fail: { status: 400, message: "No such thing" } },
  );
  rig.model.on("ramble", { text: "Once ", hold: waiting });
  rig.model.on("the final word", { text: "Zucchini." });
  const chat = await rig.chat();

  await chat.say("first");
  expect(replyOf(await chat.say("/context"))).toContain("Context Usage");
  const failed = await chat.say("refused");
  expect(failed).toMatchObject([
    { kind: "user" },
    { kind: "tool" },
    { error: expect.stringContaining("No such thing") },
  ]);
  await chat.send("ramble");
  await rig.eventually(async () => replyOf(await chat.entries())).toContain("Once");
  await chat.run("chat stop");
  await chat.ended(4);
  expect(ofKind(await chat.say("/compact"), "notice")).toHaveLength(2);
  expect(ofKind(await chat.say("/clear"), "notice")).toHaveLength(1);
  await rig.restart();
  await chat.say("the final word");
  expect(rig.told("the final word")).not.toContain("being continued");

  const known = ["Apricot", "Apricot", "refused", "Once ", "being continued", "in branch 6"];
  for (const [index, words] of known.entries()) {
    const turn = index + 1;
    const branch = rig.chatOf(
      (await chat.run("chat branch", { turn, ...(turn === 1 && { workspace: "w" }) })).id,
    );
    await branch.say(`in branch ${turn}`);
    expect((await branch.entries("notice")).at(-1).text, `turn ${turn}`).toContain("Branched from");
    const told = rig.told(`in branch ${turn}`);
    expect(told, `turn ${turn}`).toContain(words);
    expect(told, `turn ${turn}`).not.toMatch(/Zucchini|earlier-conversation/);
    await branch.run("close");
  }
});

test("its conversation goes on in a terminal, and comes back with what was said there", async () => {
  const rig = await start();
  rig.model.on("in the chat", { text: "Apricot." });
  rig.model.on("in the terminal", { text: "Bramble." });
  const chat = await rig.chat();
  await chat.say("in the chat");
  declineOffers("claude", rig.home);

  const { id: session } = await chat.run("chat terminal");
  await rig.host().run("send", { session, brief: "in the terminal" });
  await rig
    .eventually(async () => JSON.stringify(await rig.host().run("read", { session })))
    .toContain("Bramble");
  expect(rig.told("in the terminal")).toContain("Apricot");
  await rig.host().run("close", { session });
  await rig.eventually(async () => (await chat.state()).terminal).toBe(null);
  await chat.say("back again");
  expect(rig.told("back again")).toMatch(/Apricot.*Bramble/);
});

test("a process that dies mid-turn is resumed by a retry", async () => {
  const rig = await start({ permissive: true });
  rig.model.on("first", { text: "Apricot." });
  rig.model.on("crash", { text: "Half way.", shell: "kill -9 $PPID" });
  rig.model.on("cut short", { text: "Finished." });
  const chat = await rig.chat();
  await chat.say("first");

  expect((await chat.say("crash")).at(-1)).toMatchObject({ outcome: "failed" });
  await chat.run("chat retry");
  await chat.ended(3);
  expect(replyOf(await chat.entries())).toBe("Apricot.\nHalf way.\nFinished.");
  expect(rig.told("cut short")).toContain("Apricot");
  expect(rig.told("cut short")).not.toContain("earlier-conversation");
});

test("it does not work on after the host is killed, though a closed input would not stop it", async () => {
  const { ember, model, project, dispose } = await agentRig(["claude"]);
  onTestFinished(dispose);
  const pause = hold();
  model.on("work", { shell: "echo pid=$PPID" }, { text: "Half ", hold: pause });
  const { id } = await ember.json("chat", "new", project, "--agent", "claude");
  await ember.text("chat", "send", id, "work");
  await pause.reached;
  const pid = Number(/pid=(\d+)/.exec(model.turns("work").at(-1).toolResults[0])[1]);
  const stat = `/proc/${pid}/stat`;
  const isRunning = () => existsSync(stat) && !readFileSync(stat, "utf8").includes(") Z ");
  expect(isRunning()).toBe(true);

  process.kill((await ember.json("host", "status")).pid, "SIGKILL");
  await expect.poll(isRunning, { timeout: 30_000 }).toBe(false);
  expect(await ember.text("read", id)).toContain("host stopped during this turn");
});
