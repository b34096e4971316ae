/** The commands of one conversation: what its composer and its cards do. */
import * as Schema from "effect/Schema";
import {
  flag,
  Nothing,
  optionalText,
  optionalTextList,
  sessionField,
  text,
  wholeNumber,
} from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { limits } from "../limits.ts";
import { oneLine } from "../text/oneLine.ts";
import { ChatOffer } from "./capabilities.ts";
import { Entry } from "./entry.ts";
import { ChatState, Draft } from "./state.ts";
import { Answers } from "./tool.ts";

const entryField = Schema.optionalKey(wholeNumber("The entry that asks; by default, the only one", 1, 1e9));

const imagesField = optionalTextList("An id from `chat attach`");

function presentOffered(offered: ChatOffer["models"], chosen: string | null): string {
  const lines = offered.map(({ id, name }) => `${id === chosen ? "*" : " "} ${oneLine(`${id}  ${name}`)}`);
  return lines.join("\n") || "The agent offers no choice.";
}

export const turnCommands = [
  defineCommand({
    name: "chat send",
    help: "Send a message as the composer does: it waits in the queue while the agent works",
    runs: "host",
    input: Schema.Struct({
      session: sessionField,
      text: text("What to say, or - to read it from standard input"),
      images: imagesField,
    }),
    positionals: ["session", "text"],
    stdin: "text",
    /** From a window, it clears the draft. */
    output: Schema.Struct({ id: Schema.String, isQueued: Schema.Boolean }),
  }),
  defineCommand({
    name: "chat unqueue",
    help: "Take a message out of the queue",
    runs: "host",
    hidden: true,
    input: Schema.Struct({ session: sessionField, message: text("A queued message's id") }),
    output: Draft,
  }),
  defineCommand({
    name: "chat stop",
    help: "Stop a chat's turn, and hold its queue",
    runs: "host",
    input: Schema.Struct({ session: sessionField }),
    positionals: ["session"],
    output: Nothing,
  }),
  defineCommand({
    name: "chat retry",
    help: "Try a chat's failed turn again, or let its held queue go on",
    runs: "host",
    input: Schema.Struct({ session: sessionField }),
    positionals: ["session"],
    output: Nothing,
  }),
  defineCommand({
    name: "chat allow",
    help: "Let a chat's tool call go ahead",
    runs: "host",
    input: Schema.Struct({
      session: sessionField,
      entry: entryField,
      always: flag("Also those like it, for this session"),
    }),
    positionals: ["session"],
    output: Nothing,
  }),
  defineCommand({
    name: "chat refuse",
    help: "Refuse a chat's tool call",
    runs: "host",
    input: Schema.Struct({
      session: sessionField,
      entry: entryField,
      reason: optionalText("Why, or what to do instead"),
    }),
    positionals: ["session"],
    output: Nothing,
  }),
  defineCommand({
    name: "chat answer",
    help: "Answer all of a chat's questions at once; with no answers, decline",
    runs: "host",
    hidden: true,
    input: Schema.Struct({ session: sessionField, entry: entryField, answers: Schema.optionalKey(Answers) }),
    output: Nothing,
  }),
  defineCommand({
    name: "chat approve",
    help: "Approve a chat's plan, which ends plan mode",
    runs: "host",
    input: Schema.Struct({
      session: sessionField,
      entry: entryField,
      plan: optionalText("The plan as you have edited it, or - to read it from standard input"),
      comment: optionalText("What else the agent should know"),
    }),
    positionals: ["session"],
    stdin: "plan",
    output: Nothing,
  }),
  defineCommand({
    name: "chat revise",
    help: "Send a chat's plan back, with a comment or your edits",
    runs: "host",
    input: Schema.Struct({
      session: sessionField,
      entry: entryField,
      plan: optionalText("The plan as you have edited it, or - to read it from standard input"),
      comment: optionalText("What should change"),
    }),
    positionals: ["session"],
    stdin: "plan",
    output: Nothing,
  }),
  defineCommand({
    name: "chat mode",
    help: "Turn a chat's plan mode on or off, between turns",
    runs: "host",
    input: Schema.Struct({
      session: sessionField,
      mode: Schema.Literals(["plan", "act"]).annotate({ description: "In plan, nothing is written" }),
    }),
    positionals: ["session", "mode"],
    output: Nothing,
  }),
  defineCommand({
    name: "chat model",
    help: "List a chat's models, or choose one for its next turn",
    runs: "host",
    input: Schema.Struct({ session: sessionField, use: optionalText("A model's id") }),
    positionals: ["session"],
    output: ChatOffer,
    present: ({ models, model }) => presentOffered(models, model),
  }),
  defineCommand({
    name: "chat thinking",
    help: "List a chat's levels of thinking, or choose one for its next turn",
    runs: "host",
    input: Schema.Struct({ session: sessionField, use: optionalText("A level's id") }),
    positionals: ["session"],
    output: ChatOffer,
    present: ({ thinkingLevels, thinking }) => presentOffered(thinkingLevels, thinking),
  }),
  defineCommand({
    name: "chat entries",
    help: "Give a page of a chat's timeline, oldest first, and its state",
    runs: "host",
    hidden: true,
    input: Schema.Struct({
      session: sessionField,
      before: Schema.optionalKey(wholeNumber("Only entries before this one; by default, the last", 1, 1e9)),
      count: Schema.optionalKey(wholeNumber("How many", 1, limits.chatPageEntries)),
    }),
    positionals: ["session"],
    output: Schema.Struct({ entries: Schema.Array(Entry), state: ChatState }),
  }),
  defineCommand({
    name: "chat draft",
    help: "Keep what is in a chat's composer",
    runs: "host",
    hidden: true,
    input: Schema.Struct({ session: sessionField, text: text("All of it"), images: imagesField }),
    output: Nothing,
  }),
  defineCommand({
    name: "chat history",
    help: "Give what was sent from a chat's composer, and then from the others, the latest first",
    runs: "host",
    hidden: true,
    input: Schema.Struct({ session: sessionField }),
    output: Schema.Array(Schema.String),
  }),
  defineCommand({
    name: "chat files",
    help: "Find files in a chat's folder by a fuzzy name, the best first",
    runs: "host",
    hidden: true,
    input: Schema.Struct({ session: sessionField, query: text("What follows the @") }),
    /** From the chat's folder, with forward slashes. */
    output: Schema.Array(Schema.String),
  }),
  defineCommand({
    name: "chat attach",
    help: "Keep a pasted image for a chat's message",
    runs: "host",
    hidden: true,
    input: Schema.Struct({ session: sessionField, data: text("A PNG, JPEG, GIF or WebP, in base64") }),
    output: Schema.Struct({ id: Schema.String }),
  }),
  defineCommand({
    name: "chat image",
    help: "Give one of a chat's images, in base64",
    runs: "host",
    hidden: true,
    input: Schema.Struct({ session: sessionField, image: text("An id from `chat attach`") }),
    output: Schema.Struct({ mediaType: Schema.String, data: Schema.String }),
  }),
] as const;
