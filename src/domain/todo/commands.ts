import * as Schema from "effect/Schema";
import { flag, Nothing, textList } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { limits } from "../limits.ts";
import { counted } from "../text/counted.ts";
import { oneLine } from "../text/oneLine.ts";
import { Edit } from "./edits.ts";
import { ListedItem, presentItems } from "./listing.ts";
import { RowReference } from "./reference.ts";

const EMPTY_LIST = 'Nothing to do. Add an item with: todo add "Renew the certificate"';

const OneItem = Schema.Struct({ text: Schema.String, done: Schema.Boolean });

export const todoCommands = [
  defineCommand({
    name: "todo",
    aliases: ["t"],
    help: "Show the todo list: over this session at an Ember prompt, and elsewhere as text",
    runs: "local",
    agentsMayCall: true,
    keys: [{ key: "Mod+D" }],
    input: Nothing,
    output: Schema.Array(ListedItem),
    present: (items) => presentItems(items, EMPTY_LIST),
  }),
  defineCommand({
    name: "todo add",
    help: "Add an item to the todo list, unless it is open already",
    runs: "local",
    agentsMayCall: true,
    agentCall: { does: "writes", describe: ({ text }) => `Add a todo: ${oneLine(text.join(" "), 80)}` },
    input: Schema.Struct({ text: textList("One imperative line") }),
    positionals: ["text"],
    stdin: "text",
    output: Schema.Struct({ ...OneItem.fields, added: Schema.Boolean }),
    present: ({ text, added }) => `${added ? "Added" : "Already open"}: ${text}`,
  }),
  defineCommand({
    name: "todo done",
    help: "Tick the open item that has these words",
    runs: "local",
    agentsMayCall: true,
    agentCall: {
      does: "writes",
      describe: ({ words }) => `Tick a todo: ${oneLine(words.join(" "), 80)}`,
    },
    input: Schema.Struct({ words: textList("Enough of its words to tell it from the others") }),
    positionals: ["words"],
    output: OneItem,
    present: ({ text }) => `Done: ${oneLine(text)}`,
  }),
  defineCommand({
    name: "todo reopen",
    help: "Open a ticked or archived item again",
    runs: "local",
    agentsMayCall: true,
    agentCall: {
      does: "writes",
      describe: ({ words }) => `Reopen a todo: ${oneLine(words.join(" "), 80)}`,
    },
    input: Schema.Struct({ words: textList("Enough of its words to tell it from the others") }),
    positionals: ["words"],
    output: OneItem,
    present: ({ text }) => `Open: ${oneLine(text)}`,
  }),
  defineCommand({
    name: "todo list",
    help: "List the open todo items",
    runs: "local",
    agentsMayCall: true,
    input: Schema.Struct({ all: flag("The ticked ones too") }),
    output: Schema.Array(ListedItem),
    present: (items) => presentItems(items, EMPTY_LIST),
  }),
  defineCommand({
    name: "todo clear done",
    help: "Move the ticked items to the archive",
    runs: "local",
    agentsMayCall: true,
    agentCall: { does: "writes" },
    input: Nothing,
    output: Schema.Struct({ archived: Schema.Int, kept: Schema.Int }),
    present({ archived, kept }) {
      const moved = archived === 0 ? "Nothing to archive." : `Archived ${counted(archived, "item")}.`;
      return kept === 0 ? moved : `${moved} Kept ${kept} with open items nested under.`;
    },
  }),
  defineCommand({
    name: "todo archive",
    help: "Show the archived items, the latest day first",
    runs: "local",
    agentsMayCall: true,
    input: Nothing,
    output: Schema.Array(ListedItem),
    present: (items) => presentItems(items, "The archive is empty. `todo clear done` fills it."),
  }),
  defineCommand({
    name: "todo read",
    help: "Give the text of the list or the archive, for the page",
    runs: "local",
    hidden: true,
    input: Schema.Struct({ archive: flag("The archive") }),
    output: Schema.Struct({ text: Schema.String }),
  }),
  defineCommand({
    name: "todo edit",
    help: "Apply the page's edits to the list as it is now",
    runs: "local",
    hidden: true,
    input: Schema.Struct({ edits: Schema.Array(Edit).check(Schema.isMaxLength(limits.todoEdits)) }),
    output: Schema.Struct({ text: Schema.String, missed: Schema.Int }),
  }),
  defineCommand({
    name: "todo restore",
    help: "Reopen the archived item that the page points at",
    runs: "local",
    hidden: true,
    input: Schema.Struct({ item: RowReference }),
    output: Nothing,
  }),
] as const;
