import * as Schema from "effect/Schema";
import { maybe } from "../../domain/json/shape.ts";
import { usageEvent } from "../../domain/run/events.ts";
import type { OutputReader } from "../../domain/run/headless.ts";
import { Content, count, on, readerOf, textOf } from "../../domain/run/lineShapes.ts";

/** A subagent's lines name the tool call that started it. They are no part of the reply. */
const ownLine = { parent_tool_use_id: Schema.optionalKey(Schema.Null) };
const messageLine = { ...ownLine, message: Schema.Struct({ content: Schema.Array(Schema.Unknown) }) };

const readDelta = on("text_delta", { text: Schema.String }, ({ text }) => [{ kind: "text", text }]);

const readBlock = readerOf(
  on("tool_use", { id: Schema.String, name: Schema.String, input: Schema.Unknown }, (call) => [
    { kind: "toolCall", ...call },
  ]),
  on(
    "tool_result",
    { tool_use_id: Schema.String, content: maybe(Content), is_error: maybe(Schema.Boolean) },
    ({ tool_use_id, content, is_error }) => [
      { kind: "toolResult", id: tool_use_id, output: textOf(content), failed: is_error === true },
    ],
  ),
);

const Limit = Schema.Struct({ status: Schema.String, resetsAt: Schema.Number });

const resultLine = {
  // An API error has the subtype "success" too.
  is_error: Schema.Boolean,
  result: maybe(Schema.String),
  errors: maybe(Schema.Array(Schema.String)),
  api_error_status: count,
  total_cost_usd: count,
  usage: maybe(
    Schema.Struct({
      input_tokens: count,
      output_tokens: count,
      cache_read_input_tokens: count,
      cache_creation_input_tokens: count,
    }),
  ),
};

export function reader(): OutputReader {
  let resetsAt: number | undefined;

  return readerOf(
    on("stream_event", { ...ownLine, event: Schema.Struct({ delta: Schema.Unknown }) }, ({ event }) =>
      readDelta(event.delta),
    ),
    on("assistant", messageLine, ({ message }) => message.content.flatMap(readBlock)),
    on("user", messageLine, ({ message }) => message.content.flatMap(readBlock)),
    on("rate_limit_event", { rate_limit_info: Limit }, ({ rate_limit_info: limit }) => {
      resetsAt = limit.status === "rejected" ? limit.resetsAt * 1000 : undefined;
      return [];
    }),
    on("result", resultLine, (line) => {
      const usage = usageEvent({
        inputTokens: line.usage?.input_tokens,
        outputTokens: line.usage?.output_tokens,
        cacheReadTokens: line.usage?.cache_read_input_tokens,
        cacheWriteTokens: line.usage?.cache_creation_input_tokens,
        costUsd: line.total_cost_usd,
      });
      const text = line.result ?? line.errors?.join(" ") ?? "";
      if (line.is_error) {
        return [
          usage,
          { kind: "failure", message: text, status: line.api_error_status ?? undefined, resetsAt },
        ];
      }
      return [usage, { kind: "reply", text }];
    }),
  );
}
