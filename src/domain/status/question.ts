import * as Schema from "effect/Schema";

export const QuestionKind = Schema.Literals(["permission", "choice", "trust", "login"]);
export type QuestionKind = typeof QuestionKind.Type;

export const QuestionOption = Schema.Struct({
  label: Schema.String,
  /** Key names as `ember key` takes them. They hold only while the highlight stays where it is. */
  keys: Schema.Array(Schema.String),
});
export type QuestionOption = typeof QuestionOption.Type;

/** What a program is asking. `options` is empty when the screen does not show them. */
export const Question = Schema.Struct({
  kind: QuestionKind,
  text: Schema.String,
  /** The rows above the options, such as the command or the change that is to be approved. */
  detail: Schema.String,
  options: Schema.Array(QuestionOption),
});
export type Question = typeof Question.Type;

export const isSameQuestion = Schema.toEquivalence(Schema.NullOr(Question));

/** Whether a brief could be typed right now. Only `ready` means yes. */
export const PromptState = Schema.Literals(["ready", "starting", "busy", "dialog", "draft", "absent"]);
export type PromptState = typeof PromptState.Type;
