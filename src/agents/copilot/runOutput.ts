import * as Schema from "effect/Schema";
import { maybe } from "../../domain/json/shape.ts";
import { usageEvent } from "../../domain/run/events.ts";
import type { OutputReader, Reading } from "../../domain/run/headless.ts";
import { count, on, readerOf } from "../../domain/run/lineShapes.ts";

const Call = Schema.Struct({
  toolCallId: Schema.String,
  toolName: Schema.String,
  arguments: maybe(Schema.Unknown),
});

const Completion = Schema.Struct({
  toolCallId: Schema.String,
  success: Schema.Boolean,
  result: maybe(Schema.Struct({ content: maybe(Schema.String) })),
  error: maybe(Schema.Struct({ message: Schema.String })),
});

const Tokens = Schema.Struct({
  inputTokens: Schema.Number,
  outputTokens: count,
  cacheReadTokens: count,
  cacheWriteTokens: count,
});

const isUsageReport = Schema.is(
  Schema.Struct({ modelMetrics: Schema.Record(Schema.String, Schema.Struct({ usage: Tokens })) }),
);

/** Tokens are only in the file of `--usage-output-file`, where input includes what was cached. */
function readUsageReport(report: unknown): ReadonlyArray<Reading> {
  if (!isUsageReport(report)) {
    return [];
  }
  return Object.values(report.modelMetrics).map(({ usage }) => {
    const cached = (usage.cacheReadTokens ?? 0) + (usage.cacheWriteTokens ?? 0);
    return usageEvent({ ...usage, inputTokens: usage.inputTokens - cached });
  });
}

export function reader(): OutputReader {
  let lastMessage = "";
  let hasFailed = false;

  return readerOf(
    on("assistant.message_delta", { data: Schema.Struct({ deltaContent: Schema.String }) }, ({ data }) => [
      { kind: "text", text: data.deltaContent },
    ]),
    on("assistant.message", { data: Schema.Struct({ content: Schema.String }) }, ({ data }) => {
      lastMessage = data.content;
      hasFailed = false;
      return [];
    }),
    on("tool.execution_start", { data: Call }, ({ data }) => [
      { kind: "toolCall", id: data.toolCallId, name: data.toolName, input: data.arguments },
    ]),
    on("tool.execution_complete", { data: Completion }, ({ data }) => {
      const output = data.error?.message ?? data.result?.content ?? "";
      return [{ kind: "toolResult", id: data.toolCallId, output, failed: !data.success }];
    }),
    on(
      "session.error",
      { data: Schema.Struct({ message: Schema.String, statusCode: count }) },
      ({ data }) => {
        hasFailed = true;
        return [{ kind: "failure", message: data.message, status: data.statusCode ?? undefined }];
      },
    ),
    on("result", { exitCode: Schema.Literal(0) }, () =>
      hasFailed ? [] : [{ kind: "reply", text: lastMessage }],
    ),
    readUsageReport,
  );
}
