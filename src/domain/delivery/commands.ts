import * as Schema from "effect/Schema";
import { flag, Nothing, optionalText, sessionField, text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { answerQuestionTool, sendWorkTool } from "../mcp/workTools.ts";
import { timeoutField } from "../session/commands.ts";
import { SessionId } from "../session/session.ts";
import { oneLine } from "../text/oneLine.ts";
import { formatTable } from "../text/table.ts";
import { listOptions, OpenQuestion } from "./inbox.ts";
import { Brief, presentReceipt, Receipt } from "./receipt.ts";
import { cleanBrief } from "./typing.ts";

/** `reply` is there only after `--wait`. */
const Sent = Schema.Struct({ ...Receipt.fields, reply: Schema.optionalKey(Schema.NullOr(Schema.String)) });

const briefField = text("A brief's id, as `ember send` and `ember briefs` print it");
const waitField = flag("Wait until the turn is over, and print the reply");

/** A model wrote the reply, so it must not be able to drive the terminal that it is printed on. */
function presentSent(sent: typeof Sent.Type): string {
  return sent.reply === undefined ? presentReceipt(sent) : cleanBrief(sent.reply ?? "");
}

function presentBrief(brief: Brief): string {
  const reply = brief.reply === null ? [] : [`Reply:\n${cleanBrief(brief.reply)}`];
  return [presentReceipt(brief), brief.text, ...reply].join("\n\n");
}

function presentReceipts(receipts: ReadonlyArray<Receipt>): string {
  if (receipts.length === 0) {
    return "No briefs. Send one with `ember send`.";
  }

  const rows = receipts.map(({ id, session, status, reason, preview }) => [
    id,
    session,
    status,
    oneLine(reason, 48),
    oneLine(preview, 48),
  ]);
  return formatTable([["ID", "SESSION", "STATUS", "REASON", "BRIEF"], ...rows]);
}

const ListedQuestion = Schema.Struct({ ...OpenQuestion.fields, sessionName: Schema.String });

function presentInbox(questions: ReadonlyArray<typeof ListedQuestion.Type>): string {
  const blocks = questions.map(({ id, sessionName, text, options, detail, isApproval }) => {
    // An approval is on no screen, so this is the only place to read what it is for.
    const shown = isApproval && detail !== "" ? detail.split("\n").map((line) => `│ ${line}`) : [];
    return [`${id}  ${oneLine(sessionName, 32)}: ${oneLine(text)}`, ...shown, ...listOptions(options)].join(
      "\n  ",
    );
  });
  return blocks.join("\n\n") || "No questions are waiting.";
}

export const deliveryCommands = [
  defineCommand({
    name: "send",
    help: "Give a session's agent a brief, as soon as its prompt is free",
    runs: "host",
    agentsMayCall: true,
    agentCall: {
      does: "sends",
      target: "session",
      describe: (_input, target) => `Send a brief to ${target}`,
      detail: ({ brief }) => brief,
      whilePlanning: () => true,
    },
    tool: sendWorkTool,
    input: Schema.Struct({
      session: sessionField,
      brief: text("What to say, or - to read it from standard input"),
      wait: waitField,
      timeout: timeoutField,
    }),
    positionals: ["session", "brief"],
    stdin: "brief",
    output: Sent,
    present: presentSent,
  }),
  defineCommand({
    name: "briefs",
    aliases: ["brief list"],
    help: "List the briefs that were sent, and what has become of each",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct({
      session: optionalText("Only this session's: an id, a position or a unique name"),
    }),
    positionals: ["session"],
    output: Schema.Array(Receipt),
    present: presentReceipts,
  }),
  defineCommand({
    name: "brief show",
    help: "Print a brief, its receipt and its reply",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct({ brief: briefField }),
    positionals: ["brief"],
    output: Brief,
    present: presentBrief,
  }),
  defineCommand({
    name: "brief wait",
    help: "Wait until a brief's turn is over, and print the reply",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct({ brief: briefField, timeout: timeoutField }),
    positionals: ["brief"],
    output: Sent,
    present: presentSent,
  }),
  defineCommand({
    name: "brief cancel",
    help: "Take back a brief that is waiting, or dismiss one that was never delivered",
    runs: "host",
    input: Schema.Struct({ brief: briefField }),
    positionals: ["brief"],
    output: Receipt,
    present: presentReceipt,
  }),
  defineCommand({
    name: "brief resend",
    help: "Send a brief that has ended once more",
    runs: "host",
    input: Schema.Struct({
      brief: briefField,
      to: optionalText("Another session than the one that it was for"),
      wait: waitField,
      timeout: timeoutField,
    }),
    positionals: ["brief"],
    output: Sent,
    present: presentSent,
  }),
  defineCommand({
    name: "inbox",
    help: "List the questions that are waiting, the oldest first",
    runs: "host",
    agentsMayCall: true,
    input: Nothing,
    output: Schema.Array(ListedQuestion),
    present: presentInbox,
  }),
  defineCommand({
    name: "answer",
    help: "Choose one of a question's options",
    runs: "host",
    agentsMayCall: true,
    agentCall: {
      does: "sends",
      question: "question",
      describe: (_input, target) => `Answer a question in ${target}`,
      detail: ({ option }) => `option: ${option}`,
      whilePlanning: () => true,
    },
    tool: answerQuestionTool,
    input: Schema.Struct({
      question: text("A question's id, as `ember inbox` prints it"),
      option: text("An option's number, its label, or the start of its label"),
    }),
    positionals: ["question", "option"],
    output: Schema.Struct({ id: Schema.String, session: SessionId, option: Schema.String }),
    present: (answered) => oneLine(answered.option),
  }),
] as const;
