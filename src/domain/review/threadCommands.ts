/** The commands for comments. */
import * as Schema from "effect/Schema";
import { flag, Nothing, optionalText, optionalTextList, text, wholeNumber } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { presentReceipt, Receipt } from "../delivery/receipt.ts";
import { counted } from "../text/counted.ts";
import { oneLine } from "../text/oneLine.ts";
import { pathField } from "./changeCommands.ts";
import { Side } from "./diff.ts";
import { checkoutFields, objectId } from "./fields.ts";
import { presentThreadHeading, presentThreads } from "./present.ts";
import { Thread } from "./thread.ts";
import { commentsTool, commentTool, replyTool } from "./tools.ts";

const LAST_LINE = 10_000_000;

const threadField = text("A thread's id");
const commentField = text("A comment's id, as `review comments --json` gives it");
const textField = text("Markdown");

export const recipientField = optionalText("The session to send it to; by default, the last to work there");

export const threadCommands = [
  defineCommand({
    name: "review comments",
    help: "List the open comment threads, the pull request's among them",
    runs: "host",
    agentsMayCall: true,
    usesEnvironment: true,
    tool: commentsTool,
    input: Schema.Struct({ all: flag("The resolved ones too"), ...checkoutFields }),
    output: Schema.Array(Thread),
    present: presentThreads,
  }),
  defineCommand({
    name: "review comment",
    help: "Start a thread on a line, or on several",
    runs: "host",
    agentsMayCall: true,
    agentCall: { does: "writes", describe: ({ path, line }) => `Comment on ${oneLine(path, 80)}:${line}` },
    tool: commentTool,
    input: Schema.Struct({
      path: pathField,
      line: wholeNumber("The first line", 1, LAST_LINE),
      text: textField,
      endLine: Schema.optionalKey(wholeNumber("The last line", 1, LAST_LINE)),
      side: Schema.optionalKey(Side.annotate({ description: "old is for removed lines; by default, new" })),
      blob: Schema.optionalKey(
        objectId("The version that the lines count in; by default the file, or for old the base's"),
      ),
      ...checkoutFields,
    }),
    positionals: ["path", "line", "text"],
    stdin: "text",
    output: Thread,
    present: presentThreadHeading,
  }),
  defineCommand({
    name: "review reply",
    help: "Reply to a thread. On one from GitHub, the reply is posted there",
    runs: "host",
    agentsMayCall: true,
    usesEnvironment: true,
    agentCall: { does: "writes", describe: ({ thread }) => `Reply to the comment ${oneLine(thread, 40)}` },
    tool: replyTool,
    input: Schema.Struct({
      thread: threadField,
      text: textField,
      resolve: flag("Resolve it too"),
      ...checkoutFields,
    }),
    positionals: ["thread", "text"],
    stdin: "text",
    output: Thread,
    present: presentThreadHeading,
  }),
  defineCommand({
    name: "review resolve",
    help: "Mark a thread as dealt with",
    runs: "host",
    agentsMayCall: true,
    usesEnvironment: true,
    agentCall: { does: "writes", describe: ({ thread }) => `Resolve the comment ${oneLine(thread, 40)}` },
    input: Schema.Struct({ thread: threadField, ...checkoutFields }),
    positionals: ["thread"],
    output: Thread,
    present: presentThreadHeading,
  }),
  defineCommand({
    name: "review reopen",
    help: "Open a resolved thread again",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({ thread: threadField, ...checkoutFields }),
    positionals: ["thread"],
    output: Thread,
    present: presentThreadHeading,
  }),
  defineCommand({
    name: "review edit",
    help: "Change a comment that you wrote in Ember",
    runs: "host",
    input: Schema.Struct({ comment: commentField, text: textField, ...checkoutFields }),
    positionals: ["comment", "text"],
    stdin: "text",
    output: Thread,
    present: presentThreadHeading,
  }),
  defineCommand({
    name: "review delete",
    help: "Delete a comment that was written in Ember, or by a thread's id all of that thread",
    runs: "host",
    destroys: true,
    input: Schema.Struct({ comment: commentField, ...checkoutFields }),
    positionals: ["comment"],
    output: Nothing,
  }),
  defineCommand({
    name: "review send",
    help: "Send the open comments to the agent, as one brief",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      threads: optionalTextList("Only these threads"),
      to: recipientField,
      ...checkoutFields,
    }),
    positionals: ["threads"],
    output: Schema.Struct({ receipt: Receipt, threads: Schema.Array(Schema.String) }),
    present: ({ receipt, threads }) => `${counted(threads.length, "comment")} as ${presentReceipt(receipt)}`,
  }),
] as const;
