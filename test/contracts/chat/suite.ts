/** What every chat runtime must do. `chat.test.ts` runs it on stand-ins, and `test/agents` on the real CLIs. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findAgent } from "../../../src/agents/list.ts";
import { clis } from "../../agents/rig/clis.ts";
import { hold } from "../../agents/rig/script.ts";
import { type Cast, type ChatRigOptions, chatRig, replyOf } from "./rig.ts";
import type { ChatRow } from "./rows.ts";

export function chatContract(row: ChatRow, cast: Cast) {
  const start = (options?: ChatRigOptions) =>
    chatRig(row, cast, { checkpoints: cast === "real", ...options });
  const canPlan = findAgent(row.agent)?.chat?.capabilities.plan === true;
  const { spawn } = clis[row.agent].tools;

  describe(row.agent, () => {
    test("streams a turn, stops another, and goes on", async () => {
      const rig = await start();
      const [first, second] = [hold(), hold()];
      rig.model.on("greet", { text: "Hello there, ", hold: first, rest: "world." });
      rig.model.on("ramble", { text: "Once upon a time ", hold: second, rest: "never said" });
      rig.model.on("carry on", { text: "Carrying on." });
      const chat = await rig.chat();

      await chat.send("greet me");
      await rig.eventually(async () => replyOf(await chat.entries())).toContain("Hello");
      expect((await chat.card()).status.state).toBe("working");
      first.release();
      const greeting = await chat.ended(1);
      expect(replyOf(greeting)).toBe("Hello there, world.");
      expect(greeting.at(-1)).toMatchObject({ kind: "end", outcome: "done" });
      expect((await chat.card()).status.state).toBe("done");

      await chat.send("ramble");
      await rig.eventually(async () => replyOf(await chat.entries())).toContain("Once upon");
      await chat.run("chat stop");
      const stopped = await chat.ended(2);
      second.release();
      expect(stopped.at(-1)).toMatchObject({ kind: "end", outcome: "stopped" });
      expect(replyOf(stopped)).toContain("Once upon");

      expect(replyOf(await chat.say("carry on"))).toBe("Carrying on.");
      expect(rig.told("carry on")).toContain("Hello there, world.");
      expect(replyOf(await chat.entries())).not.toContain("never said");
    });

    test("runs a tool only once it is approved, and tells the model why one is refused", async () => {
      const rig = await start();
      const path = join(rig.project, "refused.txt");
      rig.model.on("make one", { shell: "touch approved.txt && echo made-$((6*7))" }, { text: "Made it." });
      rig.model.on("make two", { write: { path, content: "two\n" } }, { text: "Left it." });
      const chat = await rig.chat();

      await chat.send("make one");
      const command = await chat.asked();
      expect(command.tool).toMatchObject({
        kind: "command",
        subject: expect.stringContaining("approved.txt"),
      });
      expect((await chat.card()).status.state).toBe("question");
      expect(await rig.host().run("inbox")).toMatchObject([{ session: chat.id }]);
      expect(rig.changes()).toBe("");
      await chat.run("chat allow");
      expect((await chat.ended(1)).filter(({ kind }) => kind === "tool")).toMatchObject([
        { status: "done", approval: { status: "once" }, output: expect.stringContaining("made-42") },
      ]);

      await chat.send("make two");
      const write = await chat.asked();
      expect(write.tool).toMatchObject({ kind: "edit", edits: [{ patch: expect.stringContaining("+two") }] });
      await chat.run("chat refuse", { reason: "Not in this folder" });
      expect(await chat.ended(2)).toContainEqual(
        expect.objectContaining({ kind: "tool", status: "refused" }),
      );
      await rig.eventually(() => rig.told("")).toContain("Not in this folder");
      expect(rig.changes()).toBe("?? approved.txt");
    });

    test("resumes after a restart, and branches from an earlier turn", async () => {
      const rig = await start();
      rig.model.on("first word", { text: "Apricot." });
      rig.model.on("second word", { text: "Bramble." });
      rig.model.on("after the restart", { text: "Still here." });
      rig.model.on("in the branch", { text: "Branched." });
      const chat = await rig.chat();
      await chat.say("first word");
      await chat.say("second word");
      const before = await chat.entries();

      await rig.restart();
      expect(await chat.entries()).toEqual(before);
      expect(replyOf(await chat.say("after the restart"))).toBe("Still here.");
      expect(rig.told("after the restart")).toMatch(/Apricot.*Bramble/);

      const branch = rig.chatOf((await chat.run("chat branch", { turn: 1 })).id);
      await branch.say("in the branch");
      expect(replyOf(await branch.entries())).toBe("Apricot.\nBranched.");
      expect(rig.told("in the branch")).toContain("Apricot");
      expect(rig.told("in the branch")).not.toMatch(/Bramble|Still here/);
      expect(replyOf(await chat.entries())).toBe("Apricot.\nBramble.\nStill here.");
    });

    test.runIf(canPlan)(
      "in plan mode writes nothing by tool, shell or sub-agent, until approved",
      async () => {
        const rig = await start({ permissive: true });
        const write = (name: string) => ({ write: { path: join(rig.project, name), content: "written\n" } });
        rig.model.on(
          "the helper's task",
          write("helper.txt"),
          { shell: "touch helper-shell.txt" },
          { text: "No." },
        );
        rig.model.on(
          "plan the work",
          { call: rig.tools.read(join(rig.project, "README.md")) },
          write("tool.txt"),
          { call: rig.tools.edit(join(rig.project, "README.md"), "hello", "changed") },
          { shell: "touch shell.txt" },
          ...(spawn ? [{ call: spawn("the helper's task") }] : []),
          { text: "1. Write the file." },
        );
        const chat = await rig.chat({ plan: true });

        await chat.send("plan the work");
        expect(await chat.asked()).toMatchObject({ kind: "plan" });
        expect(rig.changes()).toBe("");
        const answers = rig.model
          .turns("plan the work")
          .findLast(({ toolResults }) => toolResults.length >= 4);
        expect(answers.toolResults[0]).toContain("hello");
        if (spawn) {
          const attempts = rig.model.turns("the helper's task").at(-1)?.toolResults ?? [];
          expect(attempts).toHaveLength(row.plansAlone ? 0 : 2);
        }

        // The same settings let it write, so they are not what stopped it.
        rig.model.on("Write the edited file", write("after.txt"), { text: "Written." });
        await chat.run("chat approve", { plan: "1. Write the edited file." });
        await rig
          .eventually(async () => (await chat.state()).asking.length > 0 || rig.changes() !== "")
          .toBe(true);
        if ((await chat.state()).asking.length > 0) {
          await chat.run("chat allow");
        }
        await rig.eventually(async () => replyOf(await chat.entries())).toContain("Written.");
        expect(readFileSync(join(rig.project, "after.txt"), "utf8")).toBe("written\n");
        expect(rig.changes()).toBe("?? after.txt");
        expect((await chat.state()).planning).toBe(false);
      },
    );

    test.runIf(canPlan)(
      "in plan mode writes nothing through Ember, or a session that it starts",
      async () => {
        const rig = await start({ permissive: true });
        const ember = (tool: string, input: object) => ({ mcp: { server: "ember", tool, input } });
        rig.model.on(
          "the session's task",
          { write: { path: join(rig.project, "session.txt"), content: "written\n" } },
          { shell: "touch session-shell.txt" },
          { text: "I could not." },
        );
        rig.model.on(
          "plan with help",
          ember("run_command", { line: "touch ember.txt" }),
          ember("start_session", { agent: row.agent, chat: true, brief: "the session's task", wait: true }),
          { text: "1. Write the file." },
        );
        const chat = await rig.chat({ plan: true });

        await chat.send("plan with help");
        expect(await chat.asked()).toMatchObject({ kind: "plan" });
        const [command, report] = rig.model.turns("plan with help").at(-1).toolResults;
        expect(command).toContain("plan mode");
        expect(report).toContain("I could not.");
        expect(rig.changes()).toBe("");

        const helper = rig.chatOf((await chat.entries("tool")).at(-1).session);
        expect((await helper.state()).planning).toBe(true);
      },
    );

    test.runIf(!canPlan)("does not offer plan mode", async () => {
      const rig = await start();
      await expect(rig.chat({ plan: true })).rejects.toThrow(/plan mode/i);
    });
  });
}
