import * as Schema from "effect/Schema";

/** What a runtime can do. A chat offers nothing that is false here. */
export const ChatCapabilities = Schema.Struct({
  images: Schema.Boolean,
  /** Code, and not a prompt, can keep it from writing. */
  plan: Schema.Boolean,
  /** It takes up its conversation in a new process. If not, the new process is told the timeline. */
  resume: Schema.Boolean,
  /** Where it can copy its own conversation from. Elsewhere, the branch is told the timeline. */
  branch: Schema.Literals(["anyTurn", "lastTurn", "never"]),
  /** Such a copy may run in another folder than the original. */
  branchElsewhere: Schema.Boolean,
  /** A refusal carries its reason to the model. If not, the reason follows as the next message. */
  refusalReason: Schema.Boolean,
  /** `Attach.resume` opens a chat's conversation in the CLI's own interface. */
  terminal: Schema.Boolean,
});
export type ChatCapabilities = typeof ChatCapabilities.Type;

const Offered = Schema.Struct({
  id: Schema.String,
  name: Schema.String,
  description: Schema.optionalKey(Schema.String),
});

/** What a runtime reports for the pickers. An empty list hides its picker. */
export const ChatOffer = Schema.Struct({
  models: Schema.Array(Offered),
  /** One of the models' ids, if it is among them. */
  model: Schema.NullOr(Schema.String),
  thinkingLevels: Schema.Array(Offered),
  thinking: Schema.NullOr(Schema.String),
  /** Without the slash. One is run by sending `/name arguments` as a message. */
  commands: Schema.Array(
    Schema.Struct({
      name: Schema.String,
      description: Schema.String,
      hint: Schema.optionalKey(Schema.String),
    }),
  ),
});
export type ChatOffer = typeof ChatOffer.Type;

export const noOffer: ChatOffer = {
  models: [],
  model: null,
  thinkingLevels: [],
  thinking: null,
  commands: [],
};
