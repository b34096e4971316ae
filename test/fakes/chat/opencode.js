/**
 * Plays `opencode acp`. It loads the plugins that it is given, so Ember's own is under test. Like the real
 * one it tells its client nothing of questions or of a sub-agent's calls, and waits for a plugin to answer.
 */
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { delegate, isPermitted, modelOption, serve, state, textContent, update } from "./acp/serve.js";
import { callServer } from "./standInServer.js";
import { changeOf, kindOf, patchOf, pathOf, perform } from "./standInTools.js";

const config = JSON.parse(readFileSync(join(homedir(), ".config", "opencode", "opencode.json"), "utf8"));
const replies = new Map();
const client = { _client: { post: async ({ url, body }) => replies.get(url.split("/")[2])(body) } };

const plugins = [];
for (const url of process.env.OPENCODE_PURE ? [] : JSON.parse(process.env.OPENCODE_CONFIG_CONTENT).plugin) {
  for (const start of Object.values(await import(url))) {
    plugins.push(await start({ client }));
  }
}

async function trigger(hook, ...inputs) {
  for (const plugin of plugins) {
    await plugin[hook]?.(...inputs);
  }
}
await trigger("config", config);

const publish = (type, properties) => trigger("event", { event: { type, properties } });

function askPlugins(type, properties) {
  const id = randomUUID();
  return new Promise((resolve) => {
    replies.set(id, resolve);
    publish(type, { id, ...properties });
  });
}

async function mayRun({ id, name, input }, child) {
  const kind = kindOf(name);
  const permission = { edit: "edit", execute: "bash" }[kind];
  if (config.permission[permission] !== "ask") {
    return true;
  }
  const metadata = kind === "edit" ? { filepath: pathOf(input), diff: patchOf(changeOf(input)) } : input;
  if (child === undefined) {
    return isPermitted({ toolCallId: id, kind, title: pathOf(input) ?? input.command, rawInput: metadata });
  }
  const asked = { sessionID: child, permission, metadata, tool: { callID: id } };
  return (await askPlugins("permission.asked", asked)).reply === "once";
}

async function execute(call, child, announce) {
  const { name, input } = call;
  await trigger(
    "tool.execute.before",
    { tool: name, sessionID: child ?? state.sessionId, callID: call.id },
    { args: input },
  );
  if (!(await mayRun(call, child))) {
    return {
      text: "The user rejected permission to use this specific tool call.",
      failed: true,
      endsTurn: true,
    };
  }

  if (name === "task") {
    const sessionId = `ses_${call.id}`;
    await announce({ status: "running", input, metadata: { sessionId } });
    return { text: await delegate(ways, call, sessionId) };
  }
  if (name === "question") {
    const { answers } = await askPlugins("question.asked", { sessionID: state.sessionId, ...input });
    return answers
      ? { text: `User has answered: ${answers}` }
      : { text: "Dismissed.", failed: true, endsTurn: true };
  }
  if (name.startsWith("ember_")) {
    const [command, ...args] = config.mcp.ember.command;
    return callServer({ command, args }, name.slice("ember_".length), input);
  }
  return perform(call);
}

async function runTool(call, child) {
  const { id, name, input } = call;
  const part = { type: "tool", sessionID: child ?? state.sessionId, callID: id, tool: name };
  const announce = (now) => publish("message.part.updated", { part: { ...part, state: now } });
  const tell = (fields) => child === undefined && update({ toolCallId: id, ...fields });

  const kind = name === "task" ? "think" : kindOf(name);
  const locations = pathOf(input) ? [{ path: pathOf(input) }] : [];
  tell({ sessionUpdate: "tool_call", title: name, kind, status: "pending", rawInput: {} });
  tell({ sessionUpdate: "tool_call_update", status: "in_progress", locations, rawInput: input });
  await announce({ status: "running", input });

  const result = await execute(call, child, announce).catch(({ message }) => ({
    text: message,
    failed: true,
  }));
  const { text, failed, exitCode: exit } = result;
  const rawOutput = { [failed ? "error" : "output"]: text, metadata: { exit } };
  const status = failed ? "failed" : "completed";
  tell({ sessionUpdate: "tool_call_update", status, content: textContent(text), rawOutput });
  await announce({ status: failed ? "error" : "completed", input, ...rawOutput });
  return result;
}

const ways = {
  runTool,
  sessionCapabilities: { fork: {}, resume: {} },
  settings: () => ({ configOptions: [modelOption()] }),
  count({ input_tokens: input, output_tokens: output, cache_read_input_tokens: read }) {
    const tokens = { input, output, reasoning: 0, cache: { read, write: 0 } };
    publish("message.part.updated", { part: { id: randomUUID(), type: "step-finish", tokens, cost: 0 } });
  },
  usage: () => undefined,
  fail({ message }) {
    throw new Error(`Internal error: ${message}`);
  },
};

await serve(ways);
