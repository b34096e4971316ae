import * as Schema from "effect/Schema";

/** The part of JSON Schema that Ember's own schemas come out as. */
export interface JsonSchema {
  readonly type?: string;
  readonly description?: string;
  readonly enum?: ReadonlyArray<string>;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly title?: string;
  readonly pattern?: string;
  readonly minLength?: number;
  readonly maxItems?: number;
  readonly items?: JsonSchema;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly additionalProperties?: JsonSchema | boolean;
  readonly required?: ReadonlyArray<string>;
}

export function toJsonSchema(schema: Schema.Top): JsonSchema {
  return Schema.toJsonSchemaDocument(schema).schema as JsonSchema;
}
