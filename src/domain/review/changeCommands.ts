/** The commands for files and diffs. */
import * as Schema from "effect/Schema";
import { flag, optionalText, text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { oneLine } from "../text/oneLine.ts";
import { paragraphs } from "../text/paragraphs.ts";
import { Changes, Commit, Content, DiffSource, FileList, Hunks } from "./diff.ts";
import { checkoutFields, objectId } from "./fields.ts";
import { presentChanges, presentCode, presentCommits, presentContent, presentState } from "./present.ts";
import { ReviewState } from "./state.ts";
import { diffTool } from "./tools.ts";

export const pathField = text("A file's path from the top of the repository");

const sourceFields = {
  source: Schema.optionalKey(DiffSource.annotate({ description: "By default, the whole branch" })),
  at: optionalText("The checkpoint of a turn, or a commit"),
};

export const changeCommands = [
  defineCommand({
    name: "review status",
    help: "Ask GitHub afresh, and say where a branch stands",
    runs: "host",
    agentsMayCall: true,
    usesEnvironment: true,
    input: Schema.Struct(checkoutFields),
    output: ReviewState,
    present: presentState,
  }),
  defineCommand({
    name: "review files",
    help: "List the working tree's files, without those that git ignores",
    runs: "host",
    input: Schema.Struct(checkoutFields),
    output: FileList,
    present: ({ paths }) => paths.map((path) => oneLine(path, 400)).join("\n"),
  }),
  defineCommand({
    name: "review file",
    help: "Print a file of the working tree",
    runs: "host",
    input: Schema.Struct({ path: pathField, ...checkoutFields }),
    positionals: ["path"],
    output: Content,
    present: presentContent,
  }),
  defineCommand({
    name: "review blob",
    help: "Give one version of a changed file, for the page",
    runs: "host",
    hidden: true,
    input: Schema.Struct({ blob: objectId("From `review changes`"), ...checkoutFields }),
    output: Content,
    present: presentContent,
  }),
  defineCommand({
    name: "review changes",
    help: "List the files that a diff changes",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct({ ...sourceFields, ...checkoutFields }),
    output: Changes,
    present: presentChanges,
  }),
  defineCommand({
    name: "review hunks",
    help: "Give one changed file's hunks, for the page",
    runs: "host",
    hidden: true,
    input: Schema.Struct({
      oldBlob: Schema.optionalKey(objectId("Left out for an added file")),
      newBlob: Schema.optionalKey(objectId("Left out for a deleted file")),
      ignoreWhitespace: flag("Leave out changes to blanks alone"),
      ...checkoutFields,
    }),
    output: Hunks,
  }),
  defineCommand({
    name: "review diff",
    help: "Print a diff as a patch",
    runs: "host",
    agentsMayCall: true,
    tool: diffTool,
    input: Schema.Struct({
      path: optionalText("Only this file or folder"),
      ...sourceFields,
      ...checkoutFields,
    }),
    positionals: ["path"],
    output: Schema.Struct({ text: Schema.String, leftOut: Schema.NullOr(Schema.String) }),
    present: (diff) => paragraphs(presentCode(diff.text) || "No changes.", diff.leftOut),
  }),
  defineCommand({
    name: "review commits",
    help: "List the branch's own commits, the newest first; on the base itself, the latest",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct(checkoutFields),
    output: Schema.Array(Commit),
    present: presentCommits,
  }),
  defineCommand({
    name: "review discard",
    help: "Throw away a file's uncommitted changes, after taking a checkpoint",
    runs: "host",
    destroys: true,
    input: Schema.Struct({ path: pathField, ...checkoutFields }),
    positionals: ["path"],
    /** `review undo` takes `checkpoint`. A renamed file has two `paths`. */
    output: Schema.Struct({ checkpoint: Schema.String, paths: Schema.Array(Schema.String) }),
    present: ({ checkpoint }) => `Discarded. Undo it with \`ember review undo ${checkpoint}\`.`,
  }),
  defineCommand({
    name: "review undo",
    help: "Bring back a discarded file, and leave the others as they are",
    runs: "host",
    input: Schema.Struct({
      checkpoint: optionalText("What `review discard` printed; by default, the last"),
      ...checkoutFields,
    }),
    positionals: ["checkpoint"],
    output: Schema.Struct({ paths: Schema.Array(Schema.String) }),
    present: ({ paths }) => `Brought back ${oneLine(paths.join(", "), 400)}.`,
  }),
] as const;
