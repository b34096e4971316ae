/** An agent's models and thinking levels: among its config options, or in the older `models` field. */
import * as Schema from "effect/Schema";
import type { ChatOffer } from "../chat/capabilities.ts";
import { maybe, maybeText, shape } from "../json/shape.ts";

const Named = { name: Schema.String, description: maybeText };
const Value = Schema.Struct({ value: Schema.String, ...Named });

const select = shape({
  id: Schema.String,
  category: Schema.String,
  currentValue: Schema.String,
  options: Schema.Array(Schema.Union([Value, Schema.Struct({ options: Schema.Array(Value) })])),
});

const settings = shape({
  configOptions: maybe(Schema.Array(Schema.Unknown)),
  models: maybe(
    Schema.Struct({
      currentModelId: Schema.String,
      availableModels: Schema.Array(Schema.Struct({ modelId: Schema.String, ...Named })),
    }),
  ),
});

interface Picker {
  /** Null for the older list, which `session/set_model` chooses from. */
  readonly configId: string | null;
  readonly current: string;
  readonly choices: ChatOffer["models"];
}

export interface Pickers {
  readonly model: Picker | null;
  readonly thinking: Picker | null;
}

function choice(
  id: string,
  { name, description }: Omit<typeof Value.Type, "value">,
): Picker["choices"][number] {
  return { id, name, ...(description ? { description } : {}) };
}

/** From any response or update. What it does not speak of stays as it was `before`. */
export function pickersIn(message: unknown, before: Pickers): Pickers {
  const { configOptions, models } = settings(message) ?? {};

  function among(category: string): Picker | null {
    const option = configOptions?.map(select).find((each) => each?.category === category);
    const values = option?.options.flatMap((each) => ("options" in each ? each.options : [each])) ?? [];
    const choices = values.map((each) => choice(each.value, each));
    return option ? { configId: option.id, current: option.currentValue, choices } : null;
  }

  const listed = models && {
    configId: null,
    current: models.currentModelId,
    choices: models.availableModels.map((each) => choice(each.modelId, each)),
  };
  return {
    model: among("model") ?? listed ?? before.model,
    thinking: configOptions ? among("thought_level") : before.thinking,
  };
}

export function offerOf({ model, thinking }: Pickers): Partial<ChatOffer> {
  return {
    models: model?.choices ?? [],
    model: model?.current ?? null,
    thinkingLevels: thinking?.choices ?? [],
    thinking: thinking?.current ?? null,
  };
}
