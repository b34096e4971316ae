import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fakeAgentRunner } from "../fakes/agentRunner.ts";
import { startHarness } from "../harness.ts";
import { emberForTest } from "../support/emberForTest.ts";
import { openFakeWindow, viewPane } from "../support/fakeWindow.ts";
import { folderWith } from "../support/folderWith.ts";
import { promptAgent, soon } from "../support/promptAgent.ts";
import { hasSshd, sshMachine } from "../support/sshMachine.ts";

const ORCHESTRATOR = { rights: "agent", isOrchestrator: true, via: "mcp" } as const;

/** This machine's host runs in the test. The other is the built Ember, behind sshd. */
async function linked(options = {}) {
  const userHome = folderWith();
  const environment = { ONLY_HERE: "secret" };
  const here = await startHarness({ userHome, realClock: true, environment, ...options });
  const machine = await sshMachine({ root: userHome, bin: join(userHome, "bin") });
  await machine.there.text("host", "start");
  return { here, ...machine };
}

const linkOf = async (here) => (await here.run("remote list"))[0].state;

describe.runIf(hasSshd)("another machine, behind a real sshd", () => {
  test("a terminal is led through the host key, the passphrase and the offer to install", async () => {
    const here = emberForTest();
    const { there, knownHosts, otherKey } = await sshMachine(here, {
      passphrase: "open sesame",
      isHostKeyKnown: false,
    });
    writeFileSync(join(there.userHome, ".bashrc"), "echo '!a banner'; printf 'no line break'\n");
    const shell = await here.shell();
    async function answer(prompt: string, text: string, count = 1) {
      await soon(async () => (await here.text("read", shell)).split(prompt).length).toBeGreaterThan(count);
      await here.text("type", shell, text, "--enter");
    }

    await here.text("type", shell, "ember remote add box buildbox", "--enter");
    await answer("(yes/no", "yes");
    await answer("Enter passphrase", "open sesame");
    await answer("Copy it into ~/.ember there?", "");
    await answer("Enter passphrase", "open sesame", 2);
    await answer("Enter passphrase", "open sesame", 3);
    await here.text("wait", shell, "--text", "box is connected", "--timeout", "60");
    expect(await here.text("read", shell)).not.toContain("sesame");
    expect(readFileSync(knownHosts, "utf8")).toContain("ssh-ed25519");
    expect(existsSync(join(there.emberHome, "installed", "cli.js"))).toBe(true);

    // With nobody there to ask, ssh asks nothing.
    await here.text("host", "restart");
    await soon(() => here.text("remote", "list")).toMatch(/signIn.*ember remote connect box/s);
    writeFileSync(knownHosts, `buildbox ${otherKey()}`);
    expect(await here.run(["remote", "connect", "box"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("The host key of box has changed"),
    });
  });

  test("a link cut mid-flood greys the card, ends nothing, comes back and types nothing twice", async () => {
    const { here, there, cable, config } = await linked();
    appendFileSync(config, "RequestTTY force\nRemoteCommand false\nForwardAgent yes\n");
    expect(await here.run("remote add", { name: "Box", target: "inner" })).toMatchObject({
      name: "box",
      state: "connected",
    });
    const { id } = await here.run("new", { on: "box", name: "api", dir: here.home.userHome });
    expect(await here.run("list")).toMatchObject([{ name: "api", cwd: "box:~", machine: "box" }]);
    const view = viewPane(here, id);
    await soon(view.text).toContain("$");
    view.type('echo "[$ONLY_HERE$SSH_AUTH_SOCK]" $HOME\r');
    await soon(view.text).toContain(`[] ${there.userHome}`);

    const typed = join(there.userHome, "typed");
    view.type("stty -echo; (until [ -e stop ]; do seq 20000; done; echo flood-$((1+1))) & cat > typed\r");
    await soon(view.text).toMatch(/^(\d+\n){20}/m);
    view.type("before\r");
    await soon(() => existsSync(typed) && readFileSync(typed, "utf8")).toBe("before\n");
    const waiting = here.run("wait", { session: id, text: "flood-2", timeout: 60 });
    // What is in the cable when it is cut never arrives.
    cable.stall();
    view.type("in flight\r");
    const unanswered = here.run("type", { session: id, text: "unanswered", enter: true }).catch(String);
    await here.run("list");
    cable.cut();

    await soon(async () => (await here.card(id)).remote.link).toBe("offline");
    expect(await unanswered).toContain("It is not sent again");
    view.type("while down\r");
    await expect(here.run("type", { session: id, text: "x" })).rejects.toThrow("nothing was sent");
    await expect(here.run("close", { session: id })).rejects.toThrow("box is not connected");
    writeFileSync(join(there.userHome, "stop"), "");

    cable.mend();
    await waiting;
    await soon(view.text).toContain("flood-2");
    view.type("after\r");
    await soon(() => readFileSync(typed, "utf8")).toBe("before\nafter\n");
    expect(view.text()).toBe(await there.text("read", "api"));
    expect((await here.run("search", { text: "flood-2" })).hits).toMatchObject([{ session: id, pane: id }]);
    expect((await here.run("history page", { pane: id, line: 5000 })).text).toMatch(/\d+/);

    const { pane } = await here.run("split", { session: id, direction: "right" });
    expect((await here.card(id)).panes).toEqual([id, pane]);
    const { path } = await here.run("file store", { name: "a.txt", data: btoa("dropped"), pane });
    expect(path.startsWith(there.emberHome) && readFileSync(path, "utf8")).toBe("dropped");
    await here.run("close", { session: id });
    expect([await here.cards(), await there.json("list")]).toEqual([[], []]);
    await here.run("reopen");
    expect(await there.json("list")).toMatchObject([{ name: "api" }]);

    cable.cut();
    const next = await here.restart();
    expect(await next.cards()).toMatchObject([{ id, name: "api", cwd: "box:~", panes: [id, pane] }]);
    cable.mend();
    await soon(() => linkOf(next)).toBe("connected");
    await next.run("remote remove", { name: "box" });
    expect([await next.cards(), await next.run("remote list")]).toEqual([[], []]);
    await expect(next.run("reopen")).rejects.toThrow("No closed session");
    expect(await there.json("list")).toMatchObject([{ name: "api" }]);
  });

  test("its agents take briefs once each, ask in this inbox, and draw on this panel", async () => {
    const runner = fakeAgentRunner(() => "Noted");
    const config = { orchestrator: { agent: "codex" } };
    const { here, there, cable } = await linked({ config, layers: { AgentRunner: runner.layer } });
    const status = JSON.stringify({
      session_id: "any",
      model: { id: "opus", display_name: "Opus" },
    });
    const agent = promptAgent(there.bin, {
      scripts: {
        sketch: `ember panel draw '# Plan'; ember panel ask 'Which?' Left Right; echo '${status}' | "$EMBER_HOME/attach/client" hook StatusLine`,
      },
    });
    await here.run("remote add", { name: "box", target: "buildbox" });
    await here.run("orch", { text: ["Start one elsewhere"] });
    expect(runner.requests[0].prompt).toContain("with `on`: box.");

    const started = await here.run("spawn", { on: "box", agent: "claude", brief: "hold on" }, ORCHESTRATOR);
    const { id, job } = started;
    await here.untilState(id, "working");
    cable.cut();
    await soon(() => linkOf(here)).toBe("offline");
    const cancelled = await here.run("send", { session: id, brief: "never" });
    await here.run("brief cancel", { brief: cancelled.id });
    const queued = await here.run("send", { session: id, brief: "run make" });
    agent.release();
    cable.mend();
    const report = await here.run("job wait", { jobs: [job.id], timeout: 60 }, ORCHESTRATOR);
    expect(report).toMatchObject({
      outcome: "finished",
      jobs: [{ report: expect.stringContaining("hold on") }],
    });

    await soon(() => here.run("inbox")).toMatchObject([
      { session: id, options: expect.arrayContaining(["Yes"]) },
    ]);
    const [{ id: question }] = await here.run("inbox");
    await expect(here.run("answer", { question, option: "1" }, ORCHESTRATOR)).rejects.toThrow(/user/);
    await expect(here.run("key", { session: id, keys: ["enter"] }, ORCHESTRATOR)).rejects.toThrow(/On box/);
    await here.run("answer", { question, option: "1" });
    await here.run("brief wait", { brief: queued.id, timeout: 60 });
    expect(agent.noted("prompt")).toEqual(["hold on", "run make"]);

    await here.untilState(id, "done");
    await (await openFakeWindow(here)).show(id);
    await here.untilState(id, "idle");

    const sketch = await here.run("send", { session: id, brief: "sketch" });
    await here.run("brief wait", { brief: sketch.id, timeout: 60 });
    const [drawing, asked] = await here.run("panel list", { session: id });
    expect([drawing.title, asked.question.options]).toEqual(["Plan", ["Left", "Right"]]);
    await here.run("answer", { question: asked.id, option: "Right" });
    const answered = await here.run("job wait", { jobs: [sketch.id], timeout: 60 });
    expect(answered.jobs[0].report).toContain("My answer");
    expect(agent.noted("prompt").filter((prompt) => prompt.includes("Right"))).toHaveLength(1);
    await soon(() => here.run("usage")).toMatchObject({ sessions: [{ id, model: "Opus" }] });

    // What an agent starts there is a sub-agent there too.
    const parent = { rights: "agent", session: (await here.session()).id } as const;
    await here.run("set", { path: "agents.permission", value: "trusted" });
    const child = await here.run("new", { on: "box" }, parent);
    expect((await here.card(child.id)).parent).toBe(parent.session);
    await here.run("type", { session: child.id, text: "ember new", enter: true }, parent);
    await here.run("wait", { session: child.id, text: "You are a sub-agent", timeout: 60 });

    // Once a person has opened a pane there, it is no longer the agent's to type into, or to close unasked.
    await here.run("split", { session: child.id, direction: "right" });
    await expect(here.run("type", { session: child.id, text: "x" }, parent)).rejects.toThrow(
      "pane of their own",
    );
    const closing = here.run("close", { session: child.id }, parent).then(() => "closed", String);
    await soon(() => here.run("inbox")).toMatchObject([{ session: parent.session, isApproval: true }]);
    await here.run("answer", { question: (await here.run("inbox"))[0].id, option: "1" });
    expect(await closing).toBe("closed");
  });
});
