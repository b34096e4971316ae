/**
 * The extension that Pi loads for a chat. It decides nothing: each tool call waits for Ember's word.
 * Its only line to Ember is Pi's own dialogs, whose titles here hold JSON. The other end is in
 * `src/agents/pi/chat/dialogs.ts`.
 */

const PREFIX = "ember:";

/** Ember's answer, or undefined if the turn was stopped first. */
async function askEmber(context, request, signal) {
  const answer = await context.ui.input(PREFIX + JSON.stringify(request), undefined, { signal });
  return answer === undefined ? undefined : JSON.parse(answer);
}

const askUser = {
  name: "ask_user",
  label: "Ask the user",
  description:
    "Put multiple-choice questions to the user, and wait for the answers. Use it for a decision that is " +
    "theirs to make. They can always answer in their own words.",
  parameters: {
    type: "object",
    required: ["questions"],
    properties: {
      questions: {
        type: "array",
        minItems: 1,
        maxItems: 4,
        items: {
          type: "object",
          required: ["question", "options"],
          properties: {
            question: { type: "string" },
            options: { type: "array", minItems: 2, maxItems: 8, items: { type: "string" } },
            multiple: { type: "boolean", description: "Whether several options may be chosen" },
          },
        },
      },
    },
  },

  async execute(_call, { questions }, signal, _onUpdate, context) {
    const answers = await askEmber(context, { kind: "questions", questions }, signal);
    const text = answers
      ? questions
          .map(({ question }, index) => `${question}\n${answers[index]?.join(", ") ?? ""}`)
          .join("\n\n")
      : "The user chose not to answer.";
    return { content: [{ type: "text", text }], details: {} };
  },
};

export default function (pi) {
  // Pi blocks the call if this throws.
  pi.on("tool_call", async ({ toolCallId, toolName, input }, context) => {
    const source = pi.getAllTools().find(({ name }) => name === toolName)?.sourceInfo;
    const isBuiltIn = source?.source === "builtin";
    const isOwn = source?.path.replaceAll("\\", "/").endsWith("/attach/pi/chat.js") ?? false;
    const request = { kind: "tool", call: toolCallId, name: toolName, input, isKnown: isBuiltIn || isOwn };

    const verdict = await askEmber(context, request, context.signal);
    return verdict?.allow ? undefined : { block: true, reason: verdict?.reason ?? "The turn was stopped." };
  });

  // Pi does not start if two extensions name the same tool, so the user's own comes first.
  pi.on("session_start", () => {
    if (!pi.getAllTools().some(({ name }) => name === askUser.name)) {
      pi.registerTool(askUser);
    }
  });

  pi.on("agent_settled", (_event, context) => {
    context.ui.setStatus("ember-mark", context.sessionManager.getLeafId() ?? undefined);
  });

  pi.registerCommand("ember-rewind", {
    description: "Go back to an entry of this conversation",
    async handler(mark, context) {
      const { cancelled } = await context.navigateTree(mark.trim(), { summarize: false });
      if (!cancelled) {
        // Pi resumes from a file's last entry, so without one the move would be forgotten.
        pi.appendEntry("ember-branch", { mark });
        context.ui.setStatus("ember-mark", mark);
      }
    },
  });
}
