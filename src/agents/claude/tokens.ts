import * as Schema from "effect/Schema";
import { maybeAmount } from "../../domain/usage/records.ts";
import type { Tokens } from "../../domain/usage/usage.ts";

/** The same in the transcript and in the status line's input. */
export const RequestUsage = Schema.Struct({
  input_tokens: maybeAmount,
  output_tokens: maybeAmount,
  cache_read_input_tokens: maybeAmount,
  cache_creation_input_tokens: maybeAmount,
});

export function tokensOf(usage: typeof RequestUsage.Type): Tokens {
  return {
    inputTokens: usage.input_tokens ?? null,
    outputTokens: usage.output_tokens ?? null,
    cacheReadTokens: usage.cache_read_input_tokens ?? null,
    cacheWriteTokens: usage.cache_creation_input_tokens ?? null,
  };
}

/** The model of a message that Claude Code made up itself, such as the report of an API error. */
export const NO_MODEL = "<synthetic>";
