import * as Schema from "effect/Schema";
import { maybe } from "../../domain/json/shape.ts";
import type { Headless, OutputReader, Reading } from "../../domain/run/headless.ts";
import { Content, on, readerOf, textOf } from "../../domain/run/lineShapes.ts";

/** Keyed by the tool's name, such as `readToolCall`. */
const ToolCall = Schema.Record(
  Schema.String,
  Schema.Struct({ args: maybe(Schema.Unknown), result: maybe(Schema.Record(Schema.String, Schema.Unknown)) }),
);

function reader(): OutputReader {
  let lastMessage: string | undefined;

  return readerOf(
    on("assistant", { message: Schema.Struct({ content: Content }) }, ({ message }) => {
      lastMessage = textOf(message.content);
      return [{ kind: "text", text: lastMessage }];
    }),
    on("tool_call", { subtype: Schema.String, call_id: Schema.String, tool_call: ToolCall }, (line) =>
      Object.entries(line.tool_call).map(([name, { args, result }]): Reading => {
        if (line.subtype === "started") {
          return { kind: "toolCall", id: line.call_id, name, input: args };
        }
        const output = JSON.stringify(result ?? {});
        return { kind: "toolResult", id: line.call_id, output, failed: result?.success === undefined };
      }),
    ),
    on("result", { is_error: maybe(Schema.Boolean), result: Schema.String }, ({ is_error, result }) => [
      is_error ? { kind: "failure", message: result } : { kind: "reply", text: lastMessage ?? result },
    ]),
  );
}

/** Never run. Only edit runs get this far: its capabilities refuse the other modes. */
export const headless: Headless = {
  reader,
  toolName: (server, tool) => `${server}:${tool}`,

  plan({ access }) {
    // No flag allows single commands. Without `--force`, the user's own allow rules decide.
    const force = access.mode === "edit" && access.commands === "any" ? ["--force"] : [];
    return { args: ["--print", "--output-format", "stream-json", "--trust", ...force] };
  },
};
