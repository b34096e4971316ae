import { join } from "node:path";
import type { Additions, AgentLaunch, Attach, AttachTools } from "../../domain/attach/attach.ts";
import { flagValues, hasFlag } from "../../domain/attach/commandLine.ts";
import { FORWARDED_EVENTS, hookReader } from "./hooks.ts";
import { mcp } from "./mcp.ts";
import { REQUEST_EVENT } from "./meter.ts";
import { withPlugin } from "./plugins.ts";
import { skills } from "./skills.ts";

/** A part is announced again with each word that it gains. Only its end is worth a call. */
function plugin({ bridgeModule }: AttachTools): string {
  return `import { isAttachedProcess, report } from ${JSON.stringify(bridgeModule)};

const FORWARDED = new Set(${JSON.stringify(FORWARDED_EVENTS)});

async function forward({ event: { type, properties } }) {
  const part = properties?.part;
  const isWorthACall = !part || ["tool", "step-finish"].includes(part.type) || (part.type === "text" && part.time?.end);
  if (FORWARDED.has(type) && isWorthACall) {
    report(type, JSON.stringify(properties, withoutToolOutput));
  }
}

function withoutToolOutput(key, value) {
  return key === "output" && typeof value === "string" ? undefined : value;
}

async function noteRequest({ sessionID, agent, model }) {
  const described = { id: model?.id, context: model?.limit?.context };
  // Reports go in order, so this also waits for the checkpoint of the turn.
  await report("${REQUEST_EVENT}", JSON.stringify({ sessionID, agent, model: described }));
}

export const Ember = async () => (isAttachedProcess() ? { event: forward, "chat.params": noteRequest } : {});
`;
}

function additions({ args, environment }: AgentLaunch, { folder }: AttachTools): Additions {
  const conversation = hasFlag(args, "--fork") ? undefined : flagValues(args, "-s", "--session").at(-1);
  return { conversation, ...withPlugin(environment, join(folder, "ember.js")) };
}

export const attach: Attach = {
  commandLine: {
    plainArguments: [
      ...["acp", "agent", "attach", "completion", "db", "debug", "github", "import", "plug", "plugin"],
      ...["providers", "stats", "uninstall"],
    ],
    flagsWithNames: ["--agent", "--prompt"],
    // Its first word may be a project's folder, and a variable does no harm to a new subcommand.
    conversationWords: "any",
  },
  files: (tools) => ({ "ember.js": plugin(tools) }),
  additions,
  resume: (conversation) => ["--session", conversation],
  mcp,
  skills,
  hooks: hookReader,
};
