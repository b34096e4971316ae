/**
 * Plays Claude Code's stream-json mode, as far as the contract of chats goes. Like the real one it obeys the
 * user's allow rules in its own plan mode too, so only Ember's gate keeps it from writing.
 */
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { flag, openConversation } from "./claude/conversation.js";
import { runTool, state, userSettings } from "./claude/tools.js";
import { print, settle, system } from "./claude/wire.js";
import { askModel, ModelRefused, toolSays, userSays } from "./standInModel.js";

const MODELS = [
  {
    value: "default",
    resolvedModel: "large",
    displayName: "Default",
    supportedEffortLevels: ["low", "high"],
  },
  { value: "small", resolvedModel: "small", displayName: "Small", supportedEffortLevels: ["low", "high"] },
];

const resolved = (name) => MODELS.find(({ value }) => value === name)?.resolvedModel ?? name;

const conversation = openConversation();
const applied = { model: resolved(flag("model") ?? "default"), effort: flag("effort") ?? "low" };
let turn = null;
let used = [];

/** Asks the model and runs its calls, until it has no more. `parent` is a sub-agent's call. */
async function converse(messages, keep, parent) {
  const { signal } = turn;
  const stream = (event) => print({ type: "stream_event", event, parent_tool_use_id: null });
  const announce = (block) => {
    const message = { role: "assistant", model: applied.model, content: [block] };
    print({ type: "assistant", message, parent_tool_use_id: parent, uuid });
  };
  let uuid;

  for (;;) {
    uuid = randomUUID();
    const onEvent = (event, block) => {
      if (event.type === "content_block_stop") {
        announce(block);
      }
      if (parent === null) {
        stream(event);
      }
    };
    const { message, text, call, usage } = await askModel(messages(), {
      model: applied.model,
      signal,
      onEvent,
    });
    used.push(usage);
    keep(message, uuid);
    if (!call) {
      return text;
    }

    const { output, failed = false, notRun, result } = await runTool(call, signal, delegate);
    const answer = toolSays(call.id, output, failed);
    uuid = randomUUID();
    keep(answer, uuid);
    print({
      type: "user",
      message: answer,
      parent_tool_use_id: parent,
      uuid,
      tool_use_result: result,
      tool_result_meta: [{ id: call.id, non_execution_kind: notRun }],
    });
  }
}

function delegate(call) {
  const messages = [userSays(call.input.prompt)];
  system("task_started", { task_id: call.id, tool_use_id: call.id, is_backgrounded: false });
  return converse(
    () => messages,
    (message) => messages.push(message),
    call.id,
  );
}

function finish(fields) {
  const sum = (name) => used.reduce((total, usage) => total + usage[name], 0);
  const use = {
    inputTokens: sum("input_tokens"),
    outputTokens: sum("output_tokens"),
    cacheReadInputTokens: sum("cache_read_input_tokens"),
    costUSD: sum("output_tokens") / 1e5,
    contextWindow: 200_000,
  };
  used = [];
  const byModel = { [applied.model]: use };
  print({
    type: "result",
    uuid: randomUUID(),
    modelUsage: byModel,
    model_usage_since_last_result: byModel,
    ...fields,
  });
}

async function runTurn({ message, uuid }) {
  turn = new AbortController();
  system("session_state_changed", { state: "running" });
  system("init", { session_id: conversation.id });
  conversation.keep(message, uuid);
  try {
    finish({ is_error: false, result: await converse(conversation.messages, conversation.keep, null) });
  } catch (error) {
    if (turn.signal.aborted) {
      finish({ is_error: true, terminal_reason: "aborted_streaming", errors: ["[ede_diagnostic]"] });
    } else if (error instanceof ModelRefused) {
      finish({ is_error: true, result: `API Error: ${error.status} ${error.message}` });
    } else {
      throw error;
    }
  }
  system("session_state_changed", { state: "idle" });
}

const CONTROLS = {
  initialize({ hooks }) {
    state.hook = hooks?.PreToolUse?.[0].hookCallbackIds[0];
    return {
      models: MODELS,
      commands: [{ name: "compact", description: "Free up context", argumentHint: "" }],
      current_permission_mode: userSettings.permissions?.defaultMode ?? "default",
    };
  },
  interrupt: () => turn?.abort(),
  get_settings: () => ({ applied }),
  set_permission_mode: ({ mode }) => ({ mode }),
  set_model({ model }) {
    applied.model = resolved(model);
  },
  apply_flag_settings({ settings }) {
    applied.effort = settings.effortLevel ?? applied.effort;
  },
};

for await (const text of createInterface({ input: process.stdin })) {
  const line = JSON.parse(text);
  if (line.type === "user") {
    runTurn(line);
  } else if (line.type === "control_response") {
    settle(line.response);
  } else {
    const response = CONTROLS[line.request.subtype](line.request);
    print({
      type: "control_response",
      response: { subtype: "success", request_id: line.request_id, response },
    });
  }
}
process.exit();
