import type { JsonSchema } from "../commands/jsonSchema.ts";
import { valueAt } from "./paths.ts";
import { CONFIG_VERSION, defaultSettings } from "./settings.ts";
import { type SettingPath, settingsShape } from "./shape.ts";

/** The JSON Schema that `config.json` points editors to. */
export function editorSchema(): object {
  const { properties } = forEditors(settingsShape, []);
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Ember settings",
    // VS Code reads these two, and then accepts comments in a file that ends in .json.
    allowComments: true,
    allowTrailingCommas: true,
    type: "object",
    properties: {
      $schema: { type: "string" },
      version: { const: CONFIG_VERSION, description: "The format of this file" },
      ...properties,
    },
    additionalProperties: false,
  };
}

function forEditors(shape: JsonSchema, path: SettingPath): JsonSchema & { default?: unknown } {
  if (!shape.properties) {
    return { ...shape, default: valueAt(defaultSettings, path) };
  }
  const members = Object.entries(shape.properties).map(([key, member]) => [
    key,
    forEditors(member, [...path, key]),
  ]);
  return { ...shape, properties: Object.fromEntries(members), additionalProperties: false };
}
