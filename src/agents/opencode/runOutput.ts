import * as Schema from "effect/Schema";
import { maybe } from "../../domain/json/shape.ts";
import { usageEvent } from "../../domain/run/events.ts";
import type { OutputReader } from "../../domain/run/headless.ts";
import { count, on, readerOf } from "../../domain/run/lineShapes.ts";

const ToolPart = Schema.Struct({
  callID: Schema.String,
  tool: Schema.String,
  state: Schema.Struct({
    status: Schema.String,
    input: maybe(Schema.Unknown),
    output: maybe(Schema.String),
    error: maybe(Schema.String),
  }),
});

const StepPart = Schema.Struct({
  reason: Schema.String,
  cost: count,
  tokens: maybe(
    Schema.Struct({
      input: count,
      output: Schema.Number,
      reasoning: count,
      cache: maybe(Schema.Struct({ read: count, write: count })),
    }),
  ),
});

const Problem = Schema.Struct({
  name: Schema.String,
  data: maybe(
    Schema.Struct({
      message: maybe(Schema.String),
      statusCode: count,
      responseHeaders: maybe(Schema.Record(Schema.String, Schema.String)),
    }),
  ),
});

/** There is no closing line: a turn has succeeded when its last step stops of its own accord. */
export function reader(): OutputReader {
  let lastMessage = "";

  return readerOf(
    on("step_start", {}, () => {
      lastMessage = "";
      return [];
    }),
    on("text", { part: Schema.Struct({ text: Schema.String }) }, ({ part }) => {
      lastMessage += part.text;
      return [{ kind: "text", text: part.text }];
    }),
    on("tool_use", { part: ToolPart }, ({ part: { callID: id, tool, state } }) => {
      // A call of a tool that was not offered is recorded as a successful call of "invalid".
      const failed = state.status !== "completed" || tool === "invalid";
      return [
        { kind: "toolCall", id, name: tool, input: state.input },
        { kind: "toolResult", id, output: state.error ?? state.output ?? "", failed },
      ];
    }),
    on("step_finish", { part: StepPart }, ({ part: { reason, tokens, cost } }) => {
      const usage = usageEvent({
        inputTokens: tokens?.input,
        outputTokens: tokens ? tokens.output + (tokens.reasoning ?? 0) : null,
        cacheReadTokens: tokens?.cache?.read,
        cacheWriteTokens: tokens?.cache?.write,
        // A model whose price OpenCode does not know costs 0.
        costUsd: cost || null,
      });
      return reason === "stop" ? [usage, { kind: "reply", text: lastMessage }] : [usage];
    }),
    on("error", { error: Problem }, ({ error: { name, data } }) => [
      {
        kind: "failure",
        message: /check server logs/i.test(data?.message ?? "") ? "" : (data?.message ?? name),
        status: name === "ProviderAuthError" ? 401 : (data?.statusCode ?? undefined),
        retryAfterSeconds: Number(data?.responseHeaders?.["retry-after"]) || undefined,
      },
    ]),
  );
}
