/** The commands that start, keep and find chats. Those of one conversation are in `turnCommands.ts`. */
import * as Schema from "effect/Schema";
import { Restored } from "../checkpoint/checkpoint.ts";
import { presentRestored } from "../checkpoint/present.ts";
import { flag, Nothing, optionalText, sessionField, text, wholeNumber } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { cleanBrief } from "../delivery/typing.ts";
import { onMachine } from "../remote/place.ts";
import { Changes } from "../review/diff.ts";
import { presentChanges } from "../review/present.ts";
import { SessionId } from "../session/session.ts";
import { oneLine } from "../text/oneLine.ts";
import { formatTable } from "../text/table.ts";
import { ChatCapabilities } from "./capabilities.ts";
import { ChatHit } from "./state.ts";
import { turnCommands } from "./turnCommands.ts";

const Identified = Schema.Struct({ id: SessionId });

const turnField = Schema.optionalKey(wholeNumber("A turn's number, from 1; by default, the last", 1, 1e9));

export const ListedChat = Schema.Struct({
  id: SessionId,
  name: Schema.String,
  agent: Schema.String,
  cwd: Schema.String,
  turns: Schema.Int,
  isOpen: Schema.Boolean,
  updatedAt: Schema.Finite,
});
export type ListedChat = typeof ListedChat.Type;

function presentChats(chats: ReadonlyArray<ListedChat>): string {
  const rows = chats.map(({ id, name, agent, turns, isOpen, cwd }) => [
    id,
    oneLine(name, 40),
    agent,
    String(turns),
    isOpen ? "open" : "closed",
    oneLine(cwd),
  ]);
  return rows.length === 0
    ? "No chats. Start one with `ember chat new`."
    : formatTable([["ID", "NAME", "AGENT", "TURNS", "STATE", "FOLDER"], ...rows]);
}

function presentHits(hits: ReadonlyArray<ChatHit>): string {
  const rows = hits.map(({ session, name, excerpt }) => [session, oneLine(name, 32), oneLine(excerpt)]);
  return rows.length === 0 ? "No chat has that." : formatTable([["CHAT", "NAME", "TEXT"], ...rows]);
}

export const chatCommands = [
  defineCommand({
    name: "chat new",
    help: "Start a chat with an agent",
    runs: "host",
    agentsMayCall: true,
    agentCall: {
      does: "spawns",
      describe: ({ agent, dir }) => `Start a chat with ${agent ?? "an agent"}${onMachine(undefined, dir)}`,
      whilePlanning: () => true,
    },
    usesEnvironment: true,
    keys: [{ key: "Ctrl+Alt+C" }],
    input: Schema.Struct({
      dir: optionalText("The folder to start in"),
      agent: optionalText("An id from `ember chat agents`; by default, the first that is installed"),
      name: optionalText("What to call it"),
      plan: flag("Write nothing until you have approved a plan"),
      model: optionalText("A model's id, as the agent names it"),
    }),
    positionals: ["dir"],
    output: Identified,
    present: ({ id }) => id,
  }),
  defineCommand({
    name: "chat agents",
    help: "List the agents that can hold a chat",
    runs: "host",
    agentsMayCall: true,
    agentCall: { does: "reads" },
    usesEnvironment: true,
    input: Nothing,
    output: Schema.Array(
      Schema.Struct({
        id: Schema.String,
        name: Schema.String,
        installed: Schema.Boolean,
        capabilities: ChatCapabilities,
      }),
    ),
    present: (agents) =>
      formatTable([
        ["ID", "NAME", "INSTALLED", "PLAN MODE"],
        ...agents.map(({ id, name, installed, capabilities }) => [
          id,
          name,
          installed ? "yes" : "no",
          capabilities.plan ? "yes" : "no",
        ]),
      ]),
  }),
  defineCommand({
    name: "chat list",
    aliases: ["chats"],
    help: "List the chats, closed ones too, the latest first",
    runs: "host",
    input: Nothing,
    output: Schema.Array(ListedChat),
    present: presentChats,
  }),
  defineCommand({
    name: "chat reopen",
    help: "Bring back a closed chat",
    runs: "host",
    input: Schema.Struct({ chat: text("An id from `ember chat list`") }),
    positionals: ["chat"],
    output: Identified,
    present: ({ id }) => id,
  }),
  defineCommand({
    name: "chat delete",
    help: "Erase a closed chat's timeline",
    runs: "host",
    destroys: true,
    input: Schema.Struct({ chat: text("An id from `ember chat list`") }),
    positionals: ["chat"],
    output: Nothing,
  }),
  defineCommand({
    name: "chat search",
    help: "Find words in every chat's timeline, the latest first",
    runs: "host",
    input: Schema.Struct({
      query: text("Words, or pieces of words, that must all be there"),
      in: optionalText("Only this chat"),
    }),
    positionals: ["query"],
    output: Schema.Array(ChatHit),
    present: presentHits,
  }),
  defineCommand({
    name: "chat export",
    help: "Print a chat's timeline as Markdown",
    runs: "host",
    agentsMayCall: true,
    agentCall: { does: "reads" },
    input: Schema.Struct({ session: sessionField }),
    positionals: ["session"],
    output: Schema.Struct({ name: Schema.String, markdown: Schema.String }),
    present: ({ markdown }) => cleanBrief(markdown),
  }),
  defineCommand({
    name: "chat branch",
    help: "Go on from the end of a turn in a new chat",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      session: sessionField,
      turn: turnField,
      name: optionalText("What to call it"),
      workspace: optionalText("Make a workspace of this name for it, with the files as that turn left them"),
    }),
    positionals: ["session"],
    output: Identified,
    present: ({ id }) => id,
  }),
  defineCommand({
    name: "chat diff",
    help: "List the files that a turn changed",
    runs: "host",
    input: Schema.Struct({ session: sessionField, turn: turnField }),
    positionals: ["session"],
    output: Changes,
    present: presentChanges,
  }),
  defineCommand({
    name: "chat restore",
    help: "Put the files back as they were before a turn, after saving the present",
    runs: "host",
    destroys: true,
    input: Schema.Struct({ session: sessionField, turn: turnField }),
    positionals: ["session"],
    output: Restored,
    present: presentRestored,
  }),
  defineCommand({
    name: "chat terminal",
    help: "Continue a chat in its agent's own interface, until that is closed",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({ session: sessionField }),
    positionals: ["session"],
    output: Identified,
    present: ({ id }) => id,
  }),
  ...turnCommands,
] as const;
