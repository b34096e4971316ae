/**
 * The plugin that OpenCode loads for a chat. It speaks on the process's own ACP connection, and says what
 * OpenCode leaves out there: questions, each request's tokens, and all that a sub-agent does. Without it,
 * a sub-agent that needs permission waits for ever. It also lets Ember refuse any tool call. The other end
 * is in `src/agents/opencode/chat/runtime.ts`.
 */
import { StringDecoder } from "node:string_decoder";
import { isAttachedProcess } from "../bridge.js";

const ID_PREFIX = "ember-plugin-";
const OPTIONS = [
  { optionId: "once", kind: "allow_once", name: "Allow" },
  { optionId: "reject", kind: "reject_once", name: "Refuse" },
];
const STATUSES = { pending: "pending", running: "in_progress", completed: "completed", error: "failed" };

const waiting = new Map();
let sent = 0;

function send(message) {
  process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
}

/** The result, or undefined for an error. */
function request(method, params) {
  if (sent === 0) {
    listen();
  }
  sent += 1;
  const id = `${ID_PREFIX}${sent}`;
  return new Promise((resolve) => {
    waiting.set(id, resolve);
    send({ id, method, params });
  });
}

/** OpenCode reads the same lines, and passes over a response to a request that it did not make. */
function listen() {
  const decoder = new StringDecoder();
  let rest = "";
  process.stdin.on("data", (chunk) => {
    const lines = decoder.write(chunk).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines.filter((each) => each.startsWith("{") && each.includes(`"${ID_PREFIX}`))) {
      const { id, result } = JSON.parse(line);
      waiting.get(id)?.(result);
      waiting.delete(id);
    }
  });
}

function formField({ question, options, multiple, custom }) {
  const values = options.map(({ label, description }) => ({ const: label, title: label, description }));
  const kind = multiple ? { type: "array", items: { anyOf: values } } : { type: "string", oneOf: values };
  return { ...kind, title: question, _meta: { "ember/ownWords": custom !== false } };
}

function hooks({ client }) {
  /** The call that started each sub-agent's session. */
  const parents = new Map();
  // The plugin's client has no methods for questions.
  const post = (url, body) =>
    client._client.post({ url, body, headers: { "content-type": "application/json" } });

  async function relayPermission({ id, sessionID, permission, metadata, tool }) {
    const toolCall = {
      toolCallId: tool?.callID ?? id,
      title: permission,
      rawInput: metadata,
      _meta: { "ember/parent": parents.get(sessionID) },
    };
    const result = await request("session/request_permission", {
      sessionId: sessionID,
      toolCall,
      options: OPTIONS,
    });
    await post(`/permission/${id}/reply`, { reply: result?.outcome.optionId ?? "reject" });
  }

  async function relayQuestions({ id, sessionID, questions }) {
    const properties = Object.fromEntries(
      questions.map((each, index) => [`answer${index}`, formField(each)]),
    );
    const form = {
      mode: "form",
      sessionId: sessionID,
      message: "",
      requestedSchema: { type: "object", properties },
    };
    const result = await request("elicitation/create", form);
    if (result?.action === "accept") {
      const answers = Object.keys(properties).map((name) => [result.content[name] ?? []].flat());
      await post(`/question/${id}/reply`, { answers });
    } else {
      await post(`/question/${id}/reject`, {});
    }
  }

  function reportCall({ sessionID, callID, tool, state }) {
    const update = {
      sessionUpdate: "tool_call_update",
      toolCallId: callID,
      name: tool,
      status: STATUSES[state.status],
      rawInput: state.input,
      rawOutput: { output: state.output, error: state.error, metadata: state.metadata },
      _meta: { "ember/parent": parents.get(sessionID) },
    };
    send({ method: "session/update", params: { sessionId: sessionID, update } });
  }

  function relayPart(part) {
    const { id, type, sessionID, callID, tool, state, tokens, cost } = part;
    if (type === "step-finish") {
      send({ method: "_ember/step", params: { id, type, tokens, cost } });
    }
    if (tool === "task" && state.metadata?.sessionId) {
      parents.set(state.metadata.sessionId, callID);
    }
    if (type === "tool" && parents.has(sessionID)) {
      reportCall(part);
    }
  }

  return {
    async "tool.execute.before"({ tool, sessionID, callID }, { args }) {
      // OpenCode's own report can come after the call has reached Ember, which links it to what it starts.
      if (tool.startsWith("ember_")) {
        reportCall({ sessionID, callID, tool, state: { status: "running", input: args } });
      }
      const verdict = await request("_ember/mayRun", { tool });
      if (!verdict?.allow) {
        throw new Error(verdict?.reason ?? "Ember did not allow this call.");
      }
    },

    // These are not awaited: the user may take hours. A reply fails if the turn was stopped meanwhile.
    async event({ event: { type, properties } }) {
      if (type === "message.part.updated") {
        relayPart(properties.part);
      } else if (type === "permission.asked" && parents.has(properties.sessionID)) {
        relayPermission(properties).catch(() => {});
      } else if (type === "question.asked") {
        relayQuestions(properties).catch(() => {});
      }
    },
  };
}

export const EmberChat = async (input) => {
  if (!isAttachedProcess()) {
    return {};
  }
  send({ method: "_ember/ready", params: {} });
  return hooks(input);
};
