/**
 * An agent's side of the Agent Client Protocol, for the stand-ins of Gemini, OpenCode and Copilot. Each gives
 * its own ways: how it words and guards a tool call, counts tokens and fails.
 */
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { askModel, toolSays, userSays } from "../standInModel.js";
import { loadConversation, print, saveConversation } from "../standInTools.js";

const OPTIONS = ["allow_always", "allow_once", "reject_once"].map((kind) => ({
  optionId: kind,
  kind,
  name: kind,
}));

const waiting = new Map();
const send = (message) => print({ jsonrpc: "2.0", ...message });

export const state = { sessionId: null, messages: [], model: "large", turn: null };

export const update = (fields) =>
  send({ method: "session/update", params: { sessionId: state.sessionId, update: fields } });
export const say = (text, sessionUpdate = "agent_message_chunk") =>
  update({ sessionUpdate, content: { type: "text", text } });
export const textContent = (text) => [{ type: "content", content: { type: "text", text } }];

export async function isPermitted(toolCall) {
  const id = randomUUID();
  send({
    id,
    method: "session/request_permission",
    params: { sessionId: state.sessionId, toolCall, options: OPTIONS },
  });
  const { outcome } = await new Promise((resolve) => waiting.set(id, resolve));
  return outcome.optionId === "allow_once";
}

/** `ways.runTool(call, child)` gives `{ text, failed, endsTurn }`. `child` names a sub-agent. Gives the last reply. */
async function converse(ways, messages, child) {
  const isHeard = child === undefined || ways.mixesSubagentsIn;
  for (;;) {
    const { message, text, call, usage } = await askModel(messages, {
      model: state.model,
      signal: state.turn.signal,
      onText: (piece) => isHeard && say(piece),
      onThinking: (piece) => isHeard && say(piece, "agent_thought_chunk"),
    });
    messages.push(message);
    ways.count(usage);
    if (isHeard) {
      update({
        sessionUpdate: "usage_update",
        used: usage.input_tokens + usage.cache_read_input_tokens,
        size: 200_000,
      });
    }
    if (!call) {
      return text;
    }

    const result = await ways.runTool(call, child);
    messages.push(toolSays(call.id, result.text, result.failed));
    if (result.endsTurn) {
      return "";
    }
  }
}

export const delegate = (ways, { input }, child) => converse(ways, [userSays(input.prompt)], child);

/** As Gemini and Copilot count: what came from the cache is input too. */
export function addUsage(sum, { input_tokens, output_tokens, cache_read_input_tokens: cached }) {
  return {
    inputTokens: (sum?.inputTokens ?? 0) + input_tokens + cached,
    outputTokens: (sum?.outputTokens ?? 0) + output_tokens,
    cachedReadTokens: (sum?.cachedReadTokens ?? 0) + cached,
  };
}

function partOf({ type, text, mimeType, data }) {
  return type === "text" ? { type, text } : { type, source: { media_type: mimeType, data } };
}

async function prompt(ways, params) {
  state.turn = new AbortController();
  state.messages.push({ role: "user", content: params.prompt.map(partOf) });
  saveConversation(state.sessionId, state.messages);
  try {
    await converse(ways, state.messages);
  } catch (error) {
    if (!state.turn.signal.aborted) {
      ways.fail(error);
    }
  } finally {
    saveConversation(state.sessionId, state.messages);
  }
  return { stopReason: state.turn.signal.aborted ? "cancelled" : "end_turn", usage: ways.usage() };
}

export async function serve(ways) {
  function open(sessionId, from) {
    state.sessionId = sessionId;
    state.messages = from === undefined ? [] : loadConversation(from);
    if (!state.messages) {
      throw Object.assign(new Error("No such session"), { code: -32002 });
    }
    return { sessionId, ...ways.settings() };
  }

  function choose(model) {
    state.model = model;
    return ways.settings();
  }

  const methods = {
    initialize: () => ({
      protocolVersion: 1,
      agentCapabilities: { loadSession: true, sessionCapabilities: ways.sessionCapabilities },
    }),
    "session/new": () => open(randomUUID()),
    "session/resume": ({ sessionId }) => open(sessionId, sessionId),
    "session/load"({ sessionId }) {
      const opened = open(sessionId, sessionId);
      for (const { content } of state.messages.filter(({ role }) => role === "assistant")) {
        say(content[0]?.text ?? "");
      }
      return opened;
    },
    "session/fork"({ sessionId }) {
      const opened = open(randomUUID(), sessionId);
      saveConversation(state.sessionId, state.messages);
      return opened;
    },
    "session/set_model": ({ modelId }) => choose(modelId),
    "session/set_config_option": ({ value }) => choose(value),
    "session/prompt": (params) => prompt(ways, params),
    "session/cancel": () => state.turn?.abort(),
  };

  async function answer({ id, method, params }) {
    try {
      const result = await methods[method](params);
      if (id !== undefined) {
        send({ id, result });
      }
    } catch ({ code, message }) {
      send({ id, error: { code: code ?? -32603, message } });
    }
  }

  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    if (message.method) {
      answer(message);
    } else {
      waiting.get(message.id)?.(message.result);
    }
  }
  process.exit();
}

export function modelOption() {
  const options = ["large", "small"].map((value) => ({ value, name: value }));
  return {
    id: "model",
    name: "Model",
    category: "model",
    type: "select",
    currentValue: state.model,
    options,
  };
}
