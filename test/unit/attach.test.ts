import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { agents, findAgent } from "../../src/agents/list.ts";
import { opensConversation } from "../../src/domain/attach/commandLine.ts";
import { launchOf } from "../support/agentLaunch.ts";

const ID = "11111111-2222-3333-4444-555555555555";
const tools = { platform: "linux", folder: "/a", client: ["/client"], bridgeModule: "file:///bridge.js" };

function additions(agent: string, args: string[], environment = {}, files = {}) {
  return findAgent(agent).attach.additions(launchOf(args, files, environment), tools);
}

function eventsOf(agent: string, hooks: Array<[string, unknown]>) {
  const read = findAgent(agent).attach.hooks();
  return hooks.flatMap(([name, payload]) => read(name, payload).events);
}

test.for([
  ["claude", [], true],
  ["claude", ["Update the docs"], true],
  ["claude", ["--name", "update"], true],
  ["claude", ["--", "--help"], true],
  ["claude", ["--verbose", "update"], false],
  ["codex", ["resume", "--last"], true],
  ["codex", ["-p", "review"], true],
  ["codex", ["exec", "resume", ID], false],
  ["copilot", ["--prompt=Hello"], false],
  ["opencode", ["folder"], true],
  ["opencode", ["run", "Hello"], false],
  ["pi", ["install", "thing"], false],
  ["cursor", ["login"], false],
] as const)("%s %j opens a conversation: %s", ([agent, args, expected]) => {
  expect(opensConversation(findAgent(agent), args)).toBe(expected);
});

test.for(agents)(
  "$id declares what attaching gives it, and survives any payload",
  ({ attach, capabilities }) => {
    expect(capabilities.resume.has).toBe(attach.resume !== undefined);
    expect(capabilities.hooks.has).toBe(attach.files !== undefined);
    expect(capabilities.panel.has).toBe(attach.mcp !== undefined);
    for (const payload of [null, 1, "text", [], { type: 1, message: 2, data: null, part: {} }]) {
      expect(attach.hooks?.()("constructor", payload).events ?? []).toEqual([]);
      expect(attach.transcript?.reader()([payload]) ?? []).toEqual([]);
    }
  },
);

describe("the user's own settings", () => {
  test("give Codex a notify, by CODEX_HOME and profile, that Ember's calls", () => {
    const files = {
      [join("/c", "config.toml")]: 'notify = ["base"]',
      [join("/c", "work.config.toml")]: 'notify = ["work", "a b"]',
    };
    expect(additions("codex", ["--profile=work"], { CODEX_HOME: "/c" }, files).args).toEqual([
      "-c",
      'notify=["/client","notify","work","a b"]',
    ]);
  });

  test("are left to stand when Ember cannot merge with them", () => {
    expect(additions("codex", ["-c", "notify=[]"]).args).toBeUndefined();
    expect(
      additions("codex", [], {}, { [join("/h", ".codex", "config.toml")]: "notify = [" }).args,
    ).toBeUndefined();
    expect(additions("opencode", [], { OPENCODE_CONFIG_CONTENT: "{ broken" }).environment).toBeUndefined();
    expect(additions("gemini", ["-r", "latest"])).toEqual({ conversation: undefined });
  });

  test("keep OpenCode's inline config", () => {
    const { environment } = additions("opencode", [], {
      OPENCODE_CONFIG_CONTENT: '{"model":"m", /* c */ "plugin":["mine"],}',
    });
    expect(JSON.parse(environment.OPENCODE_CONFIG_CONTENT)).toEqual({
      model: "m",
      plugin: ["mine", expect.stringMatching(/^file:.*\/a\/ember\.js$/)],
    });
  });

  test.for(["codex", "gemini", "copilot", "opencode"])("name the conversation that %s resumes", (agent) => {
    expect(additions(agent, [...findAgent(agent).attach.resume(ID)]).conversation).toBe(ID);
  });
});

describe("OpenCode's turn", () => {
  const status = (type: string, sessionID = "main") => ["session.status", { sessionID, status: { type } }];
  const says = (text: string, sessionID = "main") => [
    "message.part.updated",
    { part: { sessionID, type: "text", text } },
  ];
  const fails = (name: string) => [
    "session.error",
    { sessionID: "main", error: { name, data: { message: "No" } } },
  ];
  const subagent = [
    ["session.created", { info: { id: "sub", parentID: "main" } }],
    status("busy", "sub"),
    says("Theirs", "sub"),
    status("idle", "sub"),
  ];

  test.for([
    ["a subagent", [says("Mine"), ...subagent], { type: "turnFinished", reply: "Mine" }],
    [
      "a retry that works",
      [status("retry"), status("busy"), says("Mine")],
      { type: "turnFinished", reply: "Mine" },
    ],
    ["Esc during a retry", [status("retry")], { type: "interrupted" }],
    ["Esc", [says("Half"), fails("MessageAbortedError")], { type: "interrupted" }],
    ["an error", [fails("APIError")], { type: "failed", message: "No" }],
  ])("ends once after %s", ([, middle, ending]) => {
    const hooks = [status("busy"), ...middle, status("idle"), status("idle")];
    expect(eventsOf("opencode", hooks)).toMatchObject([{ type: "turnStarted" }, ending]);
  });
});

test("Pi's retries are one turn, which its last message decides", () => {
  const attempt = (message) => [
    ["agent_start", {}],
    ["message_end", { message }],
  ];
  const failure = attempt({ content: [], stopReason: "error", errorMessage: "429" });
  const success = attempt({ content: [{ type: "thinking" }, { text: "Done." }], stopReason: "stop" });
  expect(
    eventsOf("pi", [...failure, ...success, ["agent_settled", {}], ...failure, ["agent_settled", {}]]),
  ).toMatchObject([
    { type: "turnStarted" },
    { type: "turnFinished", reply: "Done." },
    { type: "turnStarted" },
    { type: "failed", message: "429" },
  ]);
});

test("Claude Code's questions and background jobs are told from permissions and finished turns", () => {
  expect(
    eventsOf("claude", [
      [
        "PermissionRequest",
        { tool_name: "AskUserQuestion", tool_input: { questions: [{ question: "Which?" }] } },
      ],
      ["PermissionRequest", { tool_name: "Bash", tool_input: { command: "make" } }],
      ["Stop", { background_tasks: [{}] }],
    ]),
  ).toEqual([
    { type: "asked", kind: "choice", text: "Which?" },
    { type: "asked", kind: "permission", text: "Running make" },
    { type: "turnFinished", reply: null, background: true },
  ]);
});

test("Gemini's words before a tool call are no reply, and a record that is repeated counts once", () => {
  const read = findAgent("gemini").attach.transcript.reader();
  const narration = { id: "1", timestamp: "2030-01-01", type: "gemini", content: "On it." };
  const reply = { ...narration, id: "2", content: "Done." };
  const batches = [[narration, { ...narration, toolCalls: [{ name: "glob" }] }], [reply], [reply]];
  expect(batches.flatMap(read).map(({ event }) => event.type)).toEqual(["toolStarted", "turnFinished"]);
});

test("Gemini's transcript says when a resumed conversation has been loaded", () => {
  const updated = (lastUpdated: string) => ({ $set: { lastUpdated } });
  const records = [
    updated("2029-01-01"),
    { $set: { sessionId: ID } },
    updated("2030-01-01"),
    updated("2031-01-01"),
  ];
  expect(findAgent("gemini").attach.transcript.reader()(records)).toEqual([
    { at: Date.UTC(2030, 0, 1), event: { type: "sessionStarted" } },
  ]);
});
