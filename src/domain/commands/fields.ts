import * as Schema from "effect/Schema";

/** The input of a command that takes nothing, and the output of one that has nothing to tell. */
export const Nothing = Schema.Struct({});

export function text(description: string): Schema.String {
  return Schema.String.annotate({ description });
}

export function optionalText(description: string): Schema.optionalKey<Schema.String> {
  return Schema.optionalKey(text(description));
}

export function textList(description: string): Schema.$Array<Schema.String> {
  return Schema.Array(Schema.String).annotate({ description });
}

export function optionalTextList(description: string): Schema.optionalKey<Schema.$Array<Schema.String>> {
  return Schema.optionalKey(textList(description));
}

export function flag(description: string): Schema.optionalKey<Schema.Boolean> {
  return Schema.optionalKey(Schema.Boolean.annotate({ description }));
}

export function wholeNumber(description: string, minimum: number, maximum: number): Schema.Int {
  return Schema.Int.check(Schema.isBetween({ minimum, maximum })).annotate({ description });
}

export const sessionField = optionalText("An id, a position or a unique name; inside a session, that one");
