/**
 * Plays Pi's RPC mode, as far as the contract of chats goes. Like the real one it runs any tool unasked,
 * unless an extension blocks it. It loads the extensions that it is given, so Ember's own is under test.
 */
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { askModel, toolSays, userSays } from "./standInModel.js";
import { callServer } from "./standInServer.js";
import { flags, loadConversation, perform, print, saveConversation } from "./standInTools.js";

const MODELS = ["demo-model", "small"].map((id) => ({ id, provider: "scripted", contextWindow: 128_000 }));
const BUILT_IN = ["read", "bash", "edit", "write", "grep", "find", "ls"];

const [sessionId] = flags("session-id");
let messages = loadConversation(flags("fork")[0] ?? sessionId) ?? [];
let model = MODELS.find(({ id }) => `scripted/${id}` === flags("model")[0]) ?? MODELS[0];
let thinkingLevel = flags("thinking")[0] ?? "off";
let turn = null;

const handlers = [];
const tools = [];
const commands = new Map();
const servers = new Map();
const dialogs = new Map();

const context = {
  get signal() {
    return turn?.signal;
  },
  sessionManager: { getLeafId: () => `entry-${messages.length}` },
  async navigateTree(entry) {
    messages = messages.slice(0, Number(entry.slice("entry-".length)));
    return { cancelled: false };
  },
  ui: {
    setStatus: (statusKey, statusText) =>
      print({ type: "extension_ui_request", id: randomUUID(), method: "setStatus", statusKey, statusText }),
    input: (title, _placeholder, { signal }) =>
      new Promise((resolve) => {
        const id = randomUUID();
        dialogs.set(id, resolve);
        signal.addEventListener("abort", () => resolve(undefined));
        print({ type: "extension_ui_request", id, method: "input", title });
      }),
  },
};

const builtIn = (name) => ({ name, sourceInfo: { source: "builtin", path: `builtin:${name}` } });
let called = [];

for (const path of flags("extension")) {
  await (await import(path)).default({
    on: (event, handler) => handlers.push({ event, handler }),
    registerTool: (tool) => tools.push({ ...tool, sourceInfo: { source: "cli", path } }),
    registerCommand: (name, { handler }) => commands.set(name, handler),
    registerMcpServer: (name, entry) => servers.set(name, entry),
    getAllTools: () => [...BUILT_IN.map(builtIn), ...tools, ...called.map(builtIn)],
    appendEntry: () => saveConversation(sessionId, messages),
  });
}

async function fire(name, event = {}) {
  for (const { handler } of handlers.filter((each) => each.event === name)) {
    const result = await handler(event, context);
    if (result?.block) {
      return result;
    }
  }
}

function keep(message) {
  messages.push(message);
  saveConversation(sessionId, messages);
}

async function runTool(call) {
  const { id, name, input } = call;
  const [, server, serversTool] = /^mcp__(\w+?)__(\w+)$/.exec(name) ?? [];
  called = server ? [name] : [];
  const blocked = await fire("tool_call", { toolCallId: id, toolName: name, input });
  if (blocked) {
    return { text: blocked.reason, failed: true };
  }
  if (server) {
    return callServer(servers.get(server), serversTool, input);
  }
  const added = tools.find((tool) => tool.name === name);
  return added ? (await added.execute(id, input, turn.signal, null, context)).content[0] : perform(call);
}

async function converse() {
  const piece = (type, contentIndex) => (delta) =>
    print({ type: "message_update", assistantMessageEvent: { type, contentIndex, delta } });
  const listeners = { onThinking: piece("thinking_delta", 0), onText: piece("text_delta", 1) };

  for (;;) {
    const { message, call, usage } = await askModel(messages, {
      model: model.id,
      signal: turn.signal,
      ...listeners,
    });
    keep(message);
    const counted = {
      input: usage.input_tokens,
      output: usage.output_tokens,
      cacheRead: usage.cache_read_input_tokens,
    };
    print({
      type: "message_end",
      message: { role: "assistant", stopReason: call ? "toolUse" : "stop", usage: counted },
    });
    if (!call) {
      return;
    }

    const about = { toolCallId: call.id, toolName: call.name };
    print({ type: "tool_execution_start", ...about, args: call.input });
    const { text, failed, exitCode } = await runTool(call);
    const isError = Boolean(failed || exitCode);
    print({ type: "tool_execution_end", ...about, result: { content: [{ type: "text", text }] }, isError });
    keep(toolSays(call.id, text, isError));
  }
}

async function runTurn({ message, images }) {
  turn = new AbortController();
  print({ type: "agent_start" });
  const pictures = images.map(({ mimeType, data }) => ({
    type: "image",
    source: { media_type: mimeType, data },
  }));
  keep({ role: "user", content: [...userSays(message).content, ...pictures] });
  await converse().catch((error) => {
    const stopReason = turn.signal.aborted ? "aborted" : "error";
    print({ type: "message_end", message: { role: "assistant", stopReason, errorMessage: error.message } });
  });

  const { aborted } = turn.signal;
  turn = null;
  await fire("agent_settled");
  print({ type: "agent_settled", aborted });
}

const answers = {
  get_state: () => ({
    model,
    thinkingLevel,
    sessionId,
    messageCount: messages.length,
    isStreaming: turn !== null,
  }),
  get_available_models: () => ({ models: MODELS }),
  get_available_thinking_levels: () => ({ levels: ["off", "high"] }),
  get_commands: () => ({ commands: [...commands.keys()].map((name) => ({ name, source: "extension" })) }),
  clear_queue: () => ({}),
  abort: () => turn?.abort(),
  set_model({ modelId }) {
    model = MODELS.find(({ id }) => id === modelId);
  },
  set_thinking_level({ level }) {
    thinkingLevel = level;
  },
  async prompt(request) {
    const [, name, rest] = /^\/(\S+) ?(.*)/.exec(request.message) ?? [];
    if (commands.has(name)) {
      await commands.get(name)(rest, context);
      return { disposition: "handled" };
    }
    setImmediate(runTurn, request);
    return { disposition: "started" };
  },
};

await fire("session_start");
for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (request.type === "extension_ui_response") {
    dialogs.get(request.id)?.(request.value);
  } else {
    const data = await answers[request.type](request);
    print({ id: request.id, type: "response", command: request.type, success: true, data });
  }
}
process.exit();
