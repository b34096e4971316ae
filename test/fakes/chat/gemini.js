/** Plays `gemini --acp`. Like the real one, it asks or refuses only as its policy files say. */
import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "smol-toml";
import { addUsage, delegate, isPermitted, serve, state, textContent, update } from "./acp/serve.js";
import { callServer } from "./standInServer.js";
import { changeOf, flags, kindOf, pathOf, perform, readIfThere } from "./standInTools.js";

function rulesIn(paths, tier) {
  const isFolder = (path) => statSync(path, { throwIfNoEntry: false })?.isDirectory();
  return paths
    .flatMap((path) => parse(readIfThere(isFolder(path) ? join(path, "allow.toml") : path)).rule ?? [])
    .map((rule) => ({ ...rule, priority: tier + rule.priority / 1000 }));
}

const usersPolicies = flags("policy").length > 0 ? flags("policy") : [join(homedir(), ".gemini", "policies")];
const rules = [...rulesIn(flags("admin-policy"), 5), ...rulesIn(usersPolicies, 4)];
rules.sort((one, other) => other.priority - one.priority);

/** Over ACP, no rule with an `mcpName` matches. */
function decisionFor(tool) {
  const matches = ({ mcpName, toolName }) =>
    mcpName === undefined && [toolName].flat().some((each) => ["*", tool].includes(each));
  return rules.find(matches)?.decision ?? (kindOf(tool) === "read" ? "allow" : "ask_user");
}

/** Ember's server is in an extension, beside one of the modules that Node is told to load first. */
function embersServer() {
  const manifests = process.env.NODE_OPTIONS.match(/file:\S+/g).map((url) =>
    join(dirname(fileURLToPath(url)), "ember-session-tools", "gemini-extension.json"),
  );
  const { command, args } = JSON.parse(readFileSync(manifests.find(readIfThere), "utf8")).mcpServers.ember;
  return { command, args };
}

async function runTool(call) {
  const { name, input } = call;
  const [, server, serversTool] = /^mcp_([a-z]+)_(\w+)$/.exec(name) ?? [];
  const decision = decisionFor(name);
  if (decision === "deny") {
    return { text: `Tool "${name}" not found in registry.`, failed: true };
  }

  const kind = kindOf(name);
  const diffs = kind === "edit" ? [{ type: "diff", ...changeOf(input) }] : [];
  const about = {
    toolCallId: `${name}__${call.id}`,
    title: input.command ?? pathOf(input) ?? name,
    kind: kind === "subagent" ? "think" : kind,
    locations: pathOf(input) ? [{ path: pathOf(input) }] : [],
    content: kind === "execute" ? textContent(`[current working directory ${process.cwd()}]`) : diffs,
  };
  update({ sessionUpdate: "tool_call", ...about, status: decision === "allow" ? "in_progress" : "pending" });

  let result;
  if (decision !== "allow" && !(await isPermitted(about))) {
    result = { text: `Tool "${name}" was canceled by the user.`, failed: true };
  } else if (kind === "subagent") {
    result = { text: await delegate(ways, call, call.id) };
  } else {
    result = server ? await callServer(embersServer(), serversTool, input) : perform(call);
  }
  const content = kind === "edit" && !result.failed ? diffs : textContent(result.text);
  update({
    sessionUpdate: "tool_call_update",
    ...about,
    content,
    status: result.failed ? "failed" : "completed",
  });
  return result;
}

let used;

const ways = {
  runTool,
  settings: () => ({
    models: {
      currentModelId: state.model,
      availableModels: ["large", "small"].map((modelId) => ({ modelId, name: modelId })),
    },
  }),
  count(usage) {
    used = addUsage(used, usage);
  },
  usage() {
    const ofTurn = used;
    used = undefined;
    return ofTurn;
  },
  fail({ status: code, message }) {
    throw Object.assign(new Error(JSON.stringify({ error: { code, message } })), { code });
  },
};

await serve(ways);
