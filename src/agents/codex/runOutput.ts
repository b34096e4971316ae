import * as Schema from "effect/Schema";
import { maybe } from "../../domain/json/shape.ts";
import { usageEvent } from "../../domain/run/events.ts";
import type { OutputReader, Reading } from "../../domain/run/headless.ts";
import { Content, count, on, readerOf, textOf } from "../../domain/run/lineShapes.ts";

const Problem = Schema.Struct({ message: Schema.String });
const toolItem = { id: maybe(Schema.String), status: Schema.String };

const Usage = Schema.Struct({
  input_tokens: Schema.Number,
  output_tokens: count,
  cached_input_tokens: count,
  cache_write_input_tokens: count,
});

export function toolName(server: string, tool: string): string {
  return `mcp__${server}__${tool}`;
}

export function reader(): OutputReader {
  const started = new Set<string>();
  let lastMessage = "";

  /** An item is printed when it starts and when it ends, or only when it ends. */
  function readTool(
    item: { readonly id?: string | null; readonly status: string },
    call: { name: string; input: unknown },
    output: string,
  ): ReadonlyArray<Reading> {
    const id = item.id ?? call.name;
    const readings: Reading[] = started.has(id) ? [] : [{ kind: "toolCall", id, ...call }];
    if (item.status === "in_progress") {
      started.add(id);
      return readings;
    }

    started.delete(id);
    return [...readings, { kind: "toolResult", id, output, failed: item.status !== "completed" }];
  }

  const readToolItem = readerOf(
    on(
      "command_execution",
      { ...toolItem, command: Schema.String, aggregated_output: maybe(Schema.String) },
      (item) =>
        readTool(item, { name: "shell", input: { command: item.command } }, item.aggregated_output ?? ""),
    ),
    on("file_change", { ...toolItem, changes: Schema.Unknown }, (item) =>
      readTool(item, { name: "apply_patch", input: { changes: item.changes } }, ""),
    ),
    on(
      "mcp_tool_call",
      {
        ...toolItem,
        server: Schema.String,
        tool: Schema.String,
        arguments: maybe(Schema.Unknown),
        result: maybe(Schema.Struct({ content: Content })),
        error: maybe(Problem),
      },
      (item) => {
        const call = { name: toolName(item.server, item.tool), input: item.arguments };
        return readTool(item, call, item.error?.message ?? textOf(item.result?.content));
      },
    ),
  );

  const readMessage = on("agent_message", { text: Schema.String }, ({ text }) => {
    lastMessage = text;
    return [{ kind: "text", text }];
  });

  return readerOf(
    // This is printed for a retry too, and is then overruled by what follows.
    on("error", Problem.fields, ({ message }) => [{ kind: "failure", message }]),
    on("item.started", { item: Schema.Unknown }, ({ item }) => readToolItem(item)),
    on("item.completed", { item: Schema.Unknown }, ({ item }) => [
      ...readToolItem(item),
      ...readMessage(item),
    ]),
    on("turn.failed", { error: Problem }, ({ error }) => [{ kind: "failure", message: error.message }]),
    on("turn.completed", { usage: maybe(Usage) }, ({ usage }) => {
      const cached = (usage?.cached_input_tokens ?? 0) + (usage?.cache_write_input_tokens ?? 0);
      const spent = usageEvent({
        inputTokens: usage ? usage.input_tokens - cached : null,
        outputTokens: usage?.output_tokens,
        cacheReadTokens: usage?.cached_input_tokens,
        cacheWriteTokens: usage?.cache_write_input_tokens,
      });
      return [spent, { kind: "reply", text: lastMessage }];
    }),
  );
}
