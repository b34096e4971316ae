import type { ToolCall } from "../script.ts";
import { type Entry, openEventStream, TITLE, textsOf, type WireFormat } from "./format.ts";

function entriesOf(item): Entry[] {
  if (item.role === "user" || item.role === "assistant") {
    return textsOf(item.content).map((text) => ({ kind: item.role, text }));
  }
  if (item.type?.endsWith("_output")) {
    return [{ kind: "result", text: textsOf(item.output).join("\n") }];
  }
  return item.type?.endsWith("_call") ? [{ kind: "call", text: item.name ?? item.type }] : [];
}

function namesOf(tool): string[] {
  if (tool.type === "namespace") {
    return tool.tools.map((inner) => `${tool.name}__${inner.name}`);
  }
  return [tool.name ?? tool.type];
}

function callItem(id: string, { name, input, namespace }: ToolCall) {
  const common = { id: `fc_${id}`, call_id: `call_${id}`, name, namespace };
  if (typeof input === "string") {
    return { type: "custom_tool_call", ...common, input };
  }
  return { type: "function_call", ...common, arguments: JSON.stringify(input) };
}

export const openaiResponses: WireFormat = {
  matches: (path) => path.endsWith("/v1/responses"),

  read: (body) => ({
    entries: body.input.flatMap(entriesOf),
    tools: (body.tools ?? []).flatMap(namesOf),
    sideAnswer: body.text?.format?.schema?.properties?.title ? JSON.stringify({ title: TITLE }) : undefined,
  }),

  async write(response, { id, text, call, bill }) {
    const stream = openEventStream(response);
    const send = (type: string, fields: object) => stream({ type, ...fields }, type);
    const message = { type: "message", id: `msg_${id}`, role: "assistant" };
    send("response.created", { response: { id: `resp_${id}` } });

    let whole = "";
    for await (const delta of text) {
      if (whole === "") {
        send("response.output_item.added", { output_index: 0, item: { ...message, content: [] } });
      }
      whole += delta;
      send("response.output_text.delta", { item_id: message.id, output_index: 0, content_index: 0, delta });
    }
    if (whole !== "") {
      const content = [{ type: "output_text", text: whole }];
      send("response.output_item.done", { output_index: 0, item: { ...message, content } });
    }

    if (call) {
      send("response.output_item.done", { output_index: whole === "" ? 0 : 1, item: callItem(id, call) });
    }

    const input = bill.inputTokens + bill.cacheReadTokens;
    const usage = {
      input_tokens: input,
      input_tokens_details: { cached_tokens: bill.cacheReadTokens },
      output_tokens: bill.outputTokens,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: input + bill.outputTokens,
    };
    send("response.completed", { response: { id: `resp_${id}`, usage } });
  },

  errorBody: (failure, message) => ({ error: { message, type: "scripted_error", ...failure.error } }),
};
