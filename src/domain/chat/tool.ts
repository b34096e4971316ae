/** A tool call, in the words that every runtime is mapped onto. */
import * as Schema from "effect/Schema";

export const ToolKind = Schema.Literals(["command", "edit", "read", "search", "fetch", "subagent", "other"]);
export type ToolKind = typeof ToolKind.Type;

/** `fileEdit` in `fileEdit.ts` makes one from two texts. */
export const FileEdit = Schema.Struct({
  path: Schema.String,
  /** Unified hunks, from the first `@@` line on. Its line numbers are the file's only if `isPlaced`. */
  patch: Schema.String,
  isPlaced: Schema.Boolean,
  linesAdded: Schema.Int,
  linesRemoved: Schema.Int,
});
export type FileEdit = typeof FileEdit.Type;

export const ToolCall = Schema.Struct({
  /** What the CLI calls the tool. */
  name: Schema.String,
  kind: ToolKind,
  /** What it acts on: the whole command, the path, the pattern, the URL or the sub-agent's task. May be empty. */
  subject: Schema.String,
  /** The rest of its input as text, where `subject` and `edits` do not say it all. */
  detail: Schema.optionalKey(Schema.String),
  edits: Schema.optionalKey(Schema.Array(FileEdit)),
});
export type ToolCall = typeof ToolCall.Type;

/** One of the questions that a model puts at once. */
export const Choice = Schema.Struct({
  text: Schema.String,
  options: Schema.Array(
    Schema.Struct({ label: Schema.String, description: Schema.optionalKey(Schema.String) }),
  ),
  takesSeveral: Schema.Boolean,
  takesOwnWords: Schema.Boolean,
  /** It is not the model's, so it may be a permission prompt by another name. */
  forPeopleOnly: Schema.optionalKey(Schema.Boolean),
});
export type Choice = typeof Choice.Type;

/** For each question, the labels that were chosen, or the user's own words. */
export const Answers = Schema.Array(Schema.Array(Schema.String));
export type Answers = typeof Answers.Type;
