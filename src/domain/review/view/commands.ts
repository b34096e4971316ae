import * as Schema from "effect/Schema";
import { Nothing, optionalText, wholeNumber } from "../../commands/fields.ts";
import { defineCommand, type KeyBinding } from "../../commands/spec.ts";
import { pathField } from "../changeCommands.ts";
import { DiffSource } from "../diff.ts";

export const ReviewTab = Schema.Literals(["files", "changes", "checks"]);
export type ReviewTab = typeof ReviewTab.Type;

export const DiffLayout = Schema.Literals(["unified", "split"]);
export type DiffLayout = typeof DiffLayout.Type;

export const Stop = Schema.Literals(["change", "file", "comment"]);
export type Stop = typeof Stop.Type;

export const RowAction = Schema.Literals(["comment", "resolve", "fold", "edit", "discard"]);
export type RowAction = typeof RowAction.Type;

function onPage(key: string, input: KeyBinding["input"] = {}): KeyBinding {
  return { key, input, when: "review" };
}

const inWindow = { runs: "window", output: Nothing } as const;

/** All but the first act on the checkout that the Review page shows, and open the page if need be. */
export const reviewViewCommands = [
  defineCommand({
    ...inWindow,
    name: "review",
    help: "Open the Review page",
    keys: [{ key: "Mod+R" }],
    input: Schema.Struct({
      workspace: optionalText("A workspace's name or id; by default, the shown session's repository"),
    }),
    positionals: ["workspace"],
  }),
  defineCommand({
    ...inWindow,
    name: "review tab",
    help: "Show the Review page's files, changes or checks",
    keys: ReviewTab.literals.map((tab, index) => onPage(String(index + 1), { tab })),
    input: Schema.Struct({ tab: ReviewTab }),
    positionals: ["tab"],
  }),
  defineCommand({
    ...inWindow,
    name: "review view",
    help: "Show a file on the Review page",
    input: Schema.Struct({
      path: pathField,
      line: Schema.optionalKey(wholeNumber("Counted from 1", 1, 10_000_000)),
    }),
    positionals: ["path", "line"],
  }),
  defineCommand({
    ...inWindow,
    name: "review source",
    help: "Choose what the Review page compares",
    input: Schema.Struct({ source: DiffSource, at: optionalText("The checkpoint of a turn, or a commit") }),
    positionals: ["source", "at"],
  }),
  defineCommand({
    ...inWindow,
    name: "review layout",
    help: "Show diffs unified or side by side; with neither, switch",
    keys: [onPage("S")],
    input: Schema.Struct({ layout: Schema.optionalKey(DiffLayout) }),
    positionals: ["layout"],
  }),
  defineCommand({
    ...inWindow,
    name: "review whitespace",
    help: "Hide or show a diff's changes to blanks alone",
    keys: [onPage("W")],
    input: Nothing,
  }),
  defineCommand({
    ...inWindow,
    name: "review next",
    help: "Go to the diff's next change, file or open comment",
    keys: [onPage("N", { stop: "change" }), onPage("]", { stop: "file" }), onPage(".", { stop: "comment" })],
    input: Schema.Struct({ stop: Stop }),
    positionals: ["stop"],
  }),
  defineCommand({
    ...inWindow,
    name: "review previous",
    help: "Go to the diff's previous change, file or open comment",
    keys: [onPage("P", { stop: "change" }), onPage("[", { stop: "file" }), onPage(",", { stop: "comment" })],
    input: Schema.Struct({ stop: Stop }),
    positionals: ["stop"],
  }),
  defineCommand({
    ...inWindow,
    name: "review ship",
    help: "Show or hide the steps from a commit to a merge",
    keys: [onPage("4")],
    input: Nothing,
  }),
  defineCommand({
    ...inWindow,
    name: "review filter",
    help: "Filter the Review page's tree of files",
    keys: [onPage("/")],
    input: Nothing,
  }),
  defineCommand({
    ...inWindow,
    name: "review cursor",
    help: "Move the Review page's cursor by a row",
    keys: [onPage("J", { direction: "down" }), onPage("K", { direction: "up" })],
    input: Schema.Struct({ direction: Schema.Literals(["down", "up"]) }),
    positionals: ["direction"],
  }),
  defineCommand({
    ...inWindow,
    name: "review row",
    help: "Act on the line, thread or file at the Review page's cursor",
    keys: [
      onPage("C", { action: "comment" }),
      onPage("R", { action: "resolve" }),
      onPage("X", { action: "fold" }),
      onPage("O", { action: "edit" }),
      onPage("Delete", { action: "discard" }),
    ],
    input: Schema.Struct({ action: RowAction }),
    positionals: ["action"],
  }),
  defineCommand({
    ...inWindow,
    name: "review take-back",
    help: "Undo the discard or restore that the Review page last made",
    keys: [onPage("U")],
    input: Nothing,
  }),
] as const;
