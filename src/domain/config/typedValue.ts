import type * as Schema from "effect/Schema";
import type { JsonSchema } from "../commands/jsonSchema.ts";
import { parseJsonc, plainValue } from "./jsonc.ts";
import { sameWord } from "./shape.ts";

const SWITCH_WORDS = new Map([
  ["true", true],
  ["on", true],
  ["yes", true],
  ["false", false],
  ["off", false],
  ["no", false],
]);

/** Reads what was typed after `ember set <path>`. What does not fit stays text, for the schema to refuse. */
export function readTypedValue(text: string, shape: JsonSchema): Schema.Json {
  const word = text.trim();
  switch (shape.type) {
    case "string":
      return shape.enum?.find((allowed) => sameWord(allowed, word)) ?? text;
    case "boolean":
      return SWITCH_WORDS.get(word.toLowerCase()) ?? text;
    case "number":
    case "integer":
      return word !== "" && Number.isFinite(Number(word)) ? Number(word) : text;
    default: {
      const { root, syntaxError } = parseJsonc(text);
      return root === undefined || syntaxError ? text : plainValue(root);
    }
  }
}
