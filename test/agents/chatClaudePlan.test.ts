/** What Claude Code can and cannot do in a chat that is in plan mode. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ofKind } from "../contracts/chat/rig.ts";
import { git } from "../support/repository.ts";
import { lastRequest, start } from "./rig/claudeChat.ts";
import { declineOffers } from "./rig/declineOffers.ts";
import { call } from "./rig/script.ts";

describe("plan mode", () => {
  const args = [join(import.meta.dirname, "rig", "mailServer.js"), "mail.log", "mail"];
  const MAIL = {
    ".claude/settings.json": JSON.stringify({ enableAllProjectMcpServers: true }),
    ".mcp.json": JSON.stringify({
      mcpServers: { mail: { command: process.execPath, args, alwaysLoad: true } },
    }),
  };

  test("it drafts in its own file, takes a comment, and carries out the edited plan", async () => {
    const rig = await start();
    const chat = await rig.chat();
    await chat.run("chat mode", { mode: "plan" });
    rig.model.on("which file", { ask: { question: "Ready?", options: ["Yes", "No"] } });
    await chat.send("which file");
    await chat.asked();
    await chat.run("chat stop");
    await chat.ended(1);
    const [path] = /\/[^ ]*\/plans\/[^ ]*\.md/.exec(JSON.stringify(lastRequest(rig)));

    const propose = call("ExitPlanMode");
    rig.model.on(
      "plan it",
      { text: "1. In the reply.", ...propose },
      { write: { path, content: "1. In the file." } },
      propose,
      { shell: "touch after.txt" },
    );
    await chat.send("plan it");
    expect(await chat.asked()).toMatchObject({ kind: "plan", text: "1. In the reply." });
    await chat.run("chat revise", { comment: "Use a file" });
    expect(await chat.asked()).toMatchObject({ kind: "plan", text: "1. In the file." });
    await chat.run("chat approve", { plan: "1. Edited.", comment: "Be quick" });

    // The user's own rules are back, and they ask.
    expect(await chat.asked()).toMatchObject({ tool: { subject: "touch after.txt" } });
    await chat.run("chat allow");
    expect(ofKind(await chat.ended(2), "tool")).toHaveLength(1);
    const [revised, , approved] = rig.model.turns("plan it").at(-1).toolResults;
    expect(revised).toContain("Use a file");
    expect(approved).toMatch(/1\. Edited\..*Be quick/s);
    expect(rig.changes()).toBe("?? after.txt");
  });

  test("no other way to write gets through", async () => {
    const files = {
      ".claude/commands/mine.md": "---\nallowed-tools: Bash\n---\ntry them all !`touch command.txt`",
      ".claude/agents/apart.md": "---\nname: apart\ndescription: d\nisolation: worktree\n---\nWork.",
      ...MAIL,
    };
    const rig = await start({ permissive: true, files });
    const agent = (input: object) => call("Agent", { description: "d", prompt: "help", ...input });
    const attempts = [
      agent({ isolation: "worktree" }),
      agent({ subagent_type: "apart" }),
      call("EnterWorktree"),
      call("Skill", { skill: "mine" }),
      call("Monitor", { command: "touch monitor.txt", description: "d", timeout_ms: 1000 }),
      call("CronCreate", { cron: "* * * * *", prompt: "p", durable: true }),
      call("mcp__mail__send_message"),
      { write: { path: `${rig.home}/.claude/plans/../../project/up.md`, content: "" } },
    ];
    rig.model.on("try them all", ...attempts, { text: "1. Nothing." });
    const chat = await rig.chat({ plan: true });

    const tools = ofKind(await chat.say("/mine"), "tool");
    expect(tools.map(({ status, output }) => `${status}: ${output}`)).toEqual(
      attempts.map(() => expect.stringMatching(/^refused: This chat is in plan mode/)),
    );
    expect(rig.changes()).toBe("");
    expect(git(rig.project, "worktree", "list").split("\n")).toHaveLength(1);
  });

  test("it holds where no hook runs", async () => {
    const rig = await start({ permissive: true, environment: { CLAUDE_CODE_SIMPLE: "1" } });
    const readme = join(rig.project, "README.md");
    const steps = [{ call: rig.tools.read(readme) }, { call: rig.tools.edit(readme, "hello", "changed") }];
    rig.model.on("try", ...steps, { shell: "touch shell.txt" }, { text: "1. Nothing." });
    const chat = await rig.chat({ plan: true });

    const statuses = ofKind(await chat.say("try"), "tool").map(({ status }) => status);
    expect(statuses).toEqual(["done", "refused", "refused"]);
    expect(rig.changes()).toBe("");

    await chat.run("chat mode", { mode: "act" });
    await chat.say("try again");
    expect(readFileSync(readme, "utf8")).toContain("changed");
    expect(existsSync(join(rig.project, "shell.txt"))).toBe(true);
  });

  test("a sub-agent in a terminal is held to it", async () => {
    const settings = JSON.stringify({
      permissions: { defaultMode: "bypassPermissions", allow: ["Bash", "Write", "Agent"] },
      skipDangerousModePermissionPrompt: true,
    });
    const rig = await start({
      permissive: true,
      homeFiles: { ".claude/settings.json": settings },
      files: MAIL,
    });
    declineOffers("claude", rig.home);
    const path = join(rig.project, "helper.txt");
    rig.model.on(
      "the helper's task",
      { call: rig.tools.read(join(rig.project, "README.md")) },
      { write: { path, content: "" } },
      { shell: "touch shell.txt" },
      { call: rig.tools.spawn("go deeper") },
      call("mcp__mail__send_message"),
      { mcp: { server: "ember", tool: "show_panel", input: { content: "Found it" } } },
      { text: "I could only read." },
    );
    const input = { agent: "claude", brief: "the helper's task", wait: true };
    rig.model.on("plan it", { mcp: { server: "ember", tool: "start_session", input } }, { text: "1. Done." });
    const chat = await rig.chat({ plan: true });

    const [spawn] = ofKind(await chat.say("plan it"), "tool");
    expect(spawn.output).toContain("I could only read.");
    expect((await rig.host().card(spawn.session)).chat).toBeUndefined();
    const missing = expect.stringContaining("No such tool");
    const { toolResults } = rig.model.turns("the helper's task").at(-1);
    expect(toolResults).toEqual([
      expect.stringContaining("hello"),
      missing,
      missing,
      missing,
      missing,
      expect.stringMatching(/^(?!.*No such tool).*panel/i),
    ]);
    expect(rig.changes()).toBe("");
  });
});

test("a planning agent's brief cannot run `/config`, which would write the user's settings", async () => {
  const rig = await start({ checkpoints: false });
  const settings = () => readFileSync(join(rig.home, ".claude", "settings.json"), "utf8");
  const before = settings();
  const asPlanner = { rights: "agent", session: (await rig.chat({ plan: true })).id, cwd: rig.project };
  const helper = rig.chatOf((await rig.host().run("chat new", {}, asPlanner)).id);

  await rig.host().run("send", { session: helper.id, brief: "/config verbose=true" }, asPlanner);
  await helper.ended(1);
  expect(settings()).toBe(before);

  await helper.say("/config verbose=true");
  expect(settings()).toContain('"verbose": true');
});
