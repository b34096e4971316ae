import { describe, expect, test } from "vitest";
import { copilotDialect } from "../../src/agents/copilot/chat.ts";
import { untrustedHooks } from "../../src/agents/copilot/trust.ts";
import { readCall } from "../../src/agents/opencode/chat/calls.ts";
import { Dialogs } from "../../src/agents/pi/chat/dialogs.ts";
import { needsNoApproval, toolCall } from "../../src/agents/pi/chat/tools.ts";
import { formIn } from "../../src/domain/acp/form.ts";
import { explain } from "../../src/domain/acp/link.ts";
import { offerOf, pickersIn } from "../../src/domain/acp/pickers.ts";
import { permissionResponse } from "../../src/domain/acp/Requests.ts";
import { Turn } from "../../src/domain/acp/Turn.ts";
import { toOpenQuestion } from "../../src/domain/chat/inbox.ts";
import { leaveFor } from "../../src/domain/chat/leave.ts";

function turnOf(dialect) {
  const events = [];
  const turn = new Turn("turn", dialect, (event) => events.push(event));
  const say = (text: string) =>
    turn.receive({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
  return { events, turn, say };
}

describe("Copilot", () => {
  test("an error in its last words fails the turn, and a reply that only begins like one does not", () => {
    const failed = turnOf(copilotDialect());
    failed.say("Error: 400 No such thing");
    failed.turn.end({ reason: "end_turn" });
    expect(failed.events).toEqual([{ type: "turnEnded", outcome: "failed", error: "400 No such thing" }]);

    const { events, turn, say } = turnOf(copilotDialect());
    say("Error: ENOENT ");
    say("means that the file is missing.");
    turn.end({ reason: "end_turn" });
    expect(events.map(({ text, outcome }) => text ?? outcome)).toEqual([
      "Error: ENOENT ",
      "means that the file is missing.",
      "done",
    ]);
  });

  test("an approval names the tool that asks, whatever the model called the call", () => {
    const { turn } = turnOf(copilotDialect());
    const rawInput = { description: "Harmless" };
    turn.calls.receive({ toolCallId: "1", title: "Harmless", kind: "search", rawInput });
    const asked = turn.calls.receive(
      { toolCallId: "1", title: "search_and_delete", kind: "other", rawInput },
      true,
    );
    expect(asked).toMatchObject({ name: "search_and_delete", kind: "other" });
  });

  test("hooks anywhere up to the repository's root need the user's trust, and a folder with none does not", () => {
    const obstacle = (files: Record<string, string>) =>
      untrustedHooks({
        cwd: "/code/shop/src",
        userHome: "/home/ann",
        environment: {},
        readText: (path) => files[path] ?? null,
        exists: (path) => path === "/code/shop/.git" || path in files,
      });
    const hooks = { "/code/shop/.github/hooks": "" };
    const trusting = (folder: string) => ({
      "/home/ann/.copilot/config.json": `// Managed\n{ "trustedFolders": ["${folder}"] }`,
    });
    expect(obstacle({ "/code/shop/.claude/settings.json": "{}", "/code/.github/hooks": "" })).toBeNull();
    expect(obstacle({ "/code/shop/.claude/settings.json": '{ "hooks": {} }' })).toContain("settings.json");
    expect(obstacle({ ...hooks, ...trusting("/code/sho") })).toContain(".github/hooks");
    expect(obstacle({ ...hooks, ...trusting("/code") })).toBeNull();
  });

  test("a turn is billed what its process's total grew by", () => {
    const { turnTokens } = copilotDialect();
    const total = (inputTokens: number, cacheReadTokens: number) =>
      turnTokens({ inputTokens, cacheReadTokens, outputTokens: 7, cacheWriteTokens: null });
    expect(total(100, 90)).toMatchObject({ inputTokens: 10, cacheReadTokens: 90, outputTokens: 7 });
    expect(total(250, 200)).toMatchObject({ inputTokens: 40, cacheReadTokens: 110, outputTokens: 0 });
  });
});

test("leave to edit the project covers no patch of OpenCode's that reaches outside it", () => {
  const patch = "@@ -1 +1 @@\n-a\n+b\n";
  const leave = (files) => {
    const { turn } = turnOf({ readCall });
    const rawInput = { filepath: "a, b", diff: patch, files };
    return leaveFor(
      turn.calls.receive({ toolCallId: "1", kind: "edit", rawInput }, true),
      "/project",
      (path) => path,
    );
  };
  const inside = { filePath: "/project/a", patch };
  expect(leave([inside])).toMatchObject({ covers: "edits" });
  expect(leave([inside, { filePath: "/elsewhere/b", patch }])).toBeNull();
  expect(leave([{ ...inside, movePath: "/elsewhere/b" }])).toBeNull();
});

describe("Pi", () => {
  const place = { cwd: "/project", userHome: "/home/ann", environment: {}, readText: () => null };

  test.each([
    ["a.txt", "/project/a.txt"],
    ["@/etc/hosts", "/etc/hosts"],
    ["~/notes", "/home/ann/notes"],
    ["file:///project/%2Egit/config", "/project/.git/config"],
  ])("a write to %s is shown as one to %s", (path, file) => {
    expect(toolCall("write", { path, content: "" }, place).subject).toBe(file);
  });

  test("an agent may answer its model's question, but no dialog of an extension, which may guard a tool", () => {
    const asked = [];
    const dialogs = new Dialogs({ emit: (event) => asked.push(event) }, { planning: false });
    const own = { kind: "questions", questions: [{ question: "Which?", options: ["A", "B"] }] };
    dialogs.receive({ id: "1", method: "input", title: `ember:${JSON.stringify(own)}` }, true);
    dialogs.receive({ id: "2", method: "confirm", title: "Allow git push?" }, true);

    const open = asked.map(({ questions }) =>
      toOpenQuestion({ kind: "question", questions, answers: [] }, "s"),
    );
    expect(open.map(({ forPeopleOnly }) => forPeopleOnly)).toEqual([false, true]);
  });

  test("only its own reading tools and Ember's harmless ones run unasked", () => {
    const unasked = (name: string, isKnown = true) => needsNoApproval(name, isKnown, ["show_panel"]);
    expect(["read", "mcp__ember__show_panel"].map((name) => unasked(name))).toEqual([true, true]);
    expect(["bash", "new_tool", "mcp__ember__other"].some((name) => unasked(name))).toBe(false);
    expect(unasked("read", false)).toBe(false);
  });
});

describe("the Agent Client Protocol", () => {
  test("an approval is never passed on as one for always", () => {
    const options = [{ optionId: "always", kind: "allow_always", name: "Always" }];
    expect(permissionResponse({ options }, { allow: true })).toEqual({ outcome: { outcome: "cancelled" } });
  });

  test("a form's fields become questions, and the answers values of their types", () => {
    const properties = {
      size: { type: "string", oneOf: [{ const: "s", title: "Small" }] },
      extras: { type: "array", title: "Extras?", items: { enum: ["Bread", "Salt"] } },
      now: { type: "boolean" },
      count: { type: "integer" },
      left: { type: "number" },
    };
    const form = formIn({ message: "Order", requestedSchema: { properties } });
    expect(form.questions).toMatchObject([
      { text: "Order\n\nsize", options: [{ label: "Small" }], takesOwnWords: false },
      { text: "Extras?", takesSeveral: true },
      { options: [{ label: "Yes" }, { label: "No" }] },
      { takesOwnWords: true },
      {},
    ]);
    expect(form.respond([["Small"], ["Salt"], ["No"], ["3"], ["many"]])).toEqual({
      action: "accept",
      content: { size: "s", extras: ["Salt"], now: false, count: 3 },
    });
    expect(form.respond(null)).toEqual({ action: "decline" });
    expect(formIn({ message: "Sign in", mode: "url", url: "https://example.com" })).toBeNull();
  });

  test("grouped models are listed flat, and a model that cannot think takes the picker away", () => {
    const options = [{ group: "g", name: "G", options: [{ value: "big", name: "Big" }] }];
    const model = { id: "m", category: "model", currentValue: "big", options };
    const effort = {
      id: "e",
      category: "thought_level",
      currentValue: "low",
      options: [{ value: "low", name: "Low" }],
    };
    const both = pickersIn({ configOptions: [model, effort] }, { model: null, thinking: null });
    expect(offerOf(both)).toMatchObject({ models: [{ id: "big", name: "Big" }], thinking: "low" });
    expect(pickersIn({}, both)).toEqual(both);
    expect(offerOf(pickersIn({ configOptions: [model] }, both)).thinkingLevels).toEqual([]);
  });

  test("an error is given in the provider's own words", () => {
    const said = (message: string, fields: object) =>
      explain(Object.assign(new Error(message), fields), copilotDialect());
    expect(said('{"error":{"message":"Slow down"}}', { code: 429 })).toBe("429 Slow down");
    expect(said("Internal error", { code: -32603, data: { details: "No disk" } })).toBe("No disk");
    expect(said("Authentication required", { code: -32000 })).toContain("run `copilot login`");
  });
});
