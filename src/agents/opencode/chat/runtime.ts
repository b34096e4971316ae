/** A chat with OpenCode, over `opencode acp` and the plugin in `resources/attach/opencode/chat.js`. */
import { fileURLToPath } from "node:url";
import * as Schema from "effect/Schema";
import { connectAcp } from "../../../domain/acp/connectAcp.ts";
import type { Dialect } from "../../../domain/acp/dialect.ts";
import type { ChatRuntime, ChatStart } from "../../../domain/chat/runtime.ts";
import { REFUSED_WHILE_PLANNING } from "../../../domain/chat/wording.ts";
import { shape } from "../../../domain/json/shape.ts";
import { SERVER_NAME } from "../../../domain/mcp/tool.ts";
import { Part, readStep } from "../meter.ts";
import { withPlugin } from "../plugins.ts";
import { setup } from "../setup.ts";
import { readCall } from "./calls.ts";

/** Each call of a `task`'s sub-agent passes the same gate. OpenCode's own plan agent leaves the shell open. */
const WHILE_PLANNING = [
  ...["read", "grep", "glob", "webfetch", "websearch"],
  ...["skill", "todowrite", "question", "task", "invalid"],
];

const NO_PLUGIN =
  "OpenCode did not load Ember's plugin, so it cannot be held to plan mode. " +
  "Unset OPENCODE_PURE, and check that OPENCODE_CONFIG_CONTENT is valid JSON.";

const call = shape({ tool: Schema.String });
const step = shape(Part.fields);

function dialectFor({ tools }: ChatStart): Dialect {
  const embers = tools.server.harmlessTools.map((tool) => `${SERVER_NAME}_${tool}`);
  const allowed = new Set<string | undefined>([...WHILE_PLANNING, ...embers]);
  let hasPlugin = false;

  return {
    name: "OpenCode",
    signIn: setup.signIn,
    readCall,
    planObstacle: () => (hasPlugin ? null : NO_PLUGIN),

    extend(app, conversation) {
      app.onNotification("_ember/ready", shape({}), () => {
        hasPlugin = true;
      });
      app.onRequest("_ember/mayRun", call, ({ params }) =>
        !conversation.isPlanning() || allowed.has(params?.tool)
          ? { allow: true }
          : { allow: false, reason: REFUSED_WHILE_PLANNING },
      );
      // A prompt's response counts only the turn's last request.
      app.onNotification("_ember/step", step, ({ params }) => {
        for (const finding of params ? readStep(params) : []) {
          if (finding.kind === "bill") {
            conversation.emit({ type: "metered", finding });
          }
        }
      });
      // It sends each approved edit, though Ember offers no files, and then makes the edit itself.
      app.onRequest("fs/write_text_file", () => ({}));
    },
  };
}

export const chat: ChatRuntime = {
  capabilities: {
    images: true,
    plan: true,
    resume: true,
    branch: "lastTurn",
    branchElsewhere: false,
    refusalReason: false,
    terminal: true,
  },

  launch({ environment, attached, tools }) {
    const plugin = fileURLToPath(new URL("opencode/chat.js", tools.bridgeModule));
    const added = withPlugin({ ...environment, ...attached.environment }, plugin).environment;
    // Only the plugin passes questions on.
    const questions = added && !environment.OPENCODE_PURE ? { OPENCODE_ENABLE_QUESTION_TOOL: "1" } : null;
    return {
      args: ["acp", ...attached.args],
      environment: { ...attached.environment, ...added, ...questions },
    };
  },

  connect: (wire, start) => connectAcp(dialectFor(start), wire, start),
};
