import * as Schema from "effect/Schema";
import { QuestionKind } from "./question.ts";

/** What a hook or a transcript says happened, in the same words for every agent. Its text is untrusted. */
export const AgentEvent = Schema.Union([
  /** The prompt is up. Not for a hook that fires only with the first prompt. */
  Schema.Struct({ type: Schema.Literal("sessionStarted") }),
  Schema.Struct({ type: Schema.Literal("turnStarted") }),
  /** `summary` is fit for a card: "Writing out.txt". */
  Schema.Struct({ type: Schema.Literal("toolStarted"), summary: Schema.String }),
  Schema.Struct({ type: Schema.Literal("toolFinished") }),
  Schema.Struct({ type: Schema.Literal("asked"), kind: QuestionKind, text: Schema.String }),
  Schema.Struct({ type: Schema.Literal("answered") }),
  Schema.Struct({
    type: Schema.Literal("turnFinished"),
    reply: Schema.NullOr(Schema.String),
    /** Jobs that it started are still running, so more is coming. */
    background: Schema.Boolean,
  }),
  /** The turn failed for good. Not for an attempt that will be retried. */
  Schema.Struct({ type: Schema.Literal("failed"), message: Schema.String }),
  Schema.Struct({ type: Schema.Literal("interrupted") }),
  /** The conversation ended. The agent may go on with another, as after `/clear`. */
  Schema.Struct({ type: Schema.Literal("ended") }),
]);
export type AgentEvent = typeof AgentEvent.Type;
