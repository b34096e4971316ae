import * as Schema from "effect/Schema";
import { maybe } from "../../domain/json/shape.ts";
import { usageEvent } from "../../domain/run/events.ts";
import type { OutputReader, Reading } from "../../domain/run/headless.ts";
import { Content, count, on, readerOf, textOf } from "../../domain/run/lineShapes.ts";

const Message = Schema.Struct({
  role: Schema.Literal("assistant"),
  content: Content,
  stopReason: Schema.String,
  errorMessage: maybe(Schema.String),
  usage: maybe(
    Schema.Struct({
      input: count,
      output: count,
      cacheRead: count,
      cacheWrite: count,
      cost: maybe(Schema.Struct({ total: count })),
    }),
  ),
});

const readDelta = on("text_delta", { delta: Schema.String }, ({ delta }) => [{ kind: "text", text: delta }]);

/** Pi exits 0 after an API error. Only the last message tells. */
function readMessage({
  content,
  stopReason,
  errorMessage,
  usage,
}: typeof Message.Type): ReadonlyArray<Reading> {
  const spent = usageEvent({
    inputTokens: usage?.input,
    outputTokens: usage?.output,
    cacheReadTokens: usage?.cacheRead,
    cacheWriteTokens: usage?.cacheWrite,
    // A model whose price Pi does not know costs 0.
    costUsd: usage?.cost?.total || null,
  });

  if (stopReason === "toolUse") {
    return [spent];
  }
  if (stopReason === "stop") {
    return [spent, { kind: "reply", text: textOf(content) }];
  }
  return [spent, { kind: "failure", message: errorMessage ?? `The reply was cut short (${stopReason})` }];
}

export function reader(): OutputReader {
  return readerOf(
    on("message_update", { assistantMessageEvent: Schema.Unknown }, (line) =>
      readDelta(line.assistantMessageEvent),
    ),
    on("message_end", { message: Message }, ({ message }) => readMessage(message)),
    on(
      "tool_execution_start",
      { toolCallId: Schema.String, toolName: Schema.String, args: Schema.Unknown },
      (call) => [{ kind: "toolCall", id: call.toolCallId, name: call.toolName, input: call.args }],
    ),
    on(
      "tool_execution_end",
      { toolCallId: Schema.String, result: Schema.Struct({ content: Content }), isError: Schema.Boolean },
      ({ toolCallId, result, isError }) => [
        { kind: "toolResult", id: toolCallId, output: textOf(result.content), failed: isError },
      ],
    ),
  );
}
