/** What Pi has for the pickers. */
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type { ChatOffer } from "../../../domain/chat/capabilities.ts";
import type { ChatEvent } from "../../../domain/chat/events.ts";
import { RuntimeFailed } from "../../../domain/chat/runtime.ts";
import { maybe, maybeText, shape } from "../../../domain/json/shape.ts";
import type { Call } from "./rpc.ts";

export const REWIND = "ember-rewind";
export const COMPACT = "compact";

const Model = Schema.Struct({
  id: Schema.String,
  provider: Schema.String,
  name: maybeText,
  contextWindow: maybe(Schema.Number),
});

const state = shape({
  model: maybe(Model),
  thinkingLevel: maybeText,
  sessionId: Schema.String,
  messageCount: Schema.Number,
});
const models = shape({ models: Schema.Array(Model) });
const levels = shape({ levels: Schema.Array(Schema.String) });
const commands = shape({
  commands: Schema.Array(
    Schema.Struct({ name: Schema.String, description: maybeText, source: Schema.String }),
  ),
});

function idOf({ provider, id }: typeof Model.Type): string {
  return `${provider}/${id}`;
}

/** Asks for everything, since a command or a new model can change any of it. */
export const survey = Effect.fnUntraced(function* (call: Call) {
  const now = state(yield* call("get_state"));
  if (!now) {
    return yield* new RuntimeFailed({ message: "Ember cannot read this Pi's state. Update Pi, and retry." });
  }
  const available = models(yield* call("get_available_models"))?.models ?? [];
  const thinking = levels(yield* call("get_available_thinking_levels"))?.levels ?? [];
  const listed = commands(yield* call("get_commands"))?.commands ?? [];

  const offer: ChatOffer = {
    models: available.map((model) => ({
      id: idOf(model),
      name: model.name ?? model.id,
      description: model.provider,
    })),
    model: now.model ? idOf(now.model) : null,
    thinkingLevels: thinking.length > 1 ? thinking.map((id) => ({ id, name: id })) : [],
    thinking: now.thinkingLevel ?? null,
    commands: [
      { name: COMPACT, description: "Sum up the conversation to free context", hint: "what to keep" },
      ...listed
        .filter(({ name }) => name !== REWIND && name !== COMPACT)
        .map(({ name, description }) => ({ name, description: description ?? "" })),
    ],
  };
  const events: ChatEvent[] = [{ type: "offer", offer }];
  if (now.model) {
    const { id, name, contextWindow } = now.model;
    events.push(
      { type: "metered", finding: { kind: "model", id, name } },
      { type: "metered", finding: { kind: "context", sizeTokens: contextWindow } },
    );
  }

  return {
    events,
    conversation: now.sessionId,
    isEmpty: now.messageCount === 0,
    hasModels: available.length > 0,
    /** The commands that run an extension's code. The others only stand for a prompt. */
    programs: listed.filter(({ source }) => source === "extension").map(({ name }) => name),
  };
});
