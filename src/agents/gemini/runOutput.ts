import * as Schema from "effect/Schema";
import { maybe } from "../../domain/json/shape.ts";
import { usageEvent } from "../../domain/run/events.ts";
import type { OutputReader } from "../../domain/run/headless.ts";
import { count, on, readerOf } from "../../domain/run/lineShapes.ts";

const outcome = { status: Schema.String, error: maybe(Schema.Struct({ message: Schema.String })) };

/** `input` leaves out cached tokens. `output_tokens` leaves out thinking, which is billed as output. */
const Stats = Schema.Struct({ input: count, cached: count, input_tokens: count, total_tokens: count });

export function reader(): OutputReader {
  let lastMessage = "";
  let lastProblem = "";

  return readerOf(
    on("message", { role: Schema.Literal("assistant"), content: Schema.String }, ({ content }) => {
      lastMessage += content;
      return [{ kind: "text", text: content }];
    }),
    on(
      "tool_use",
      { tool_id: Schema.String, tool_name: Schema.String, parameters: Schema.Unknown },
      (call) => {
        lastMessage = "";
        return [{ kind: "toolCall", id: call.tool_id, name: call.tool_name, input: call.parameters }];
      },
    ),
    on("tool_result", { ...outcome, tool_id: Schema.String, output: maybe(Schema.String) }, (result) => {
      const output = result.error?.message ?? result.output ?? "";
      return [{ kind: "toolResult", id: result.tool_id, output, failed: result.status !== "success" }];
    }),
    on("error", { message: Schema.String }, ({ message }) => {
      lastProblem = message;
      return [];
    }),
    on("result", { ...outcome, stats: maybe(Stats) }, ({ status, error, stats }) => {
      const usage = usageEvent({
        inputTokens: stats?.input,
        outputTokens: stats?.total_tokens ? stats.total_tokens - (stats.input_tokens ?? 0) : null,
        cacheReadTokens: stats?.cached,
      });
      if (status !== "success") {
        return [usage, { kind: "failure", message: error?.message ?? lastProblem }];
      }
      return [usage, { kind: "reply", text: lastMessage }];
    }),
  );
}
