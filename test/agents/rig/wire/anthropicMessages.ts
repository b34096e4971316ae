import { type Entry, openEventStream, TITLE, textsOf, type WireFormat } from "./format.ts";

const ERROR_TYPES = { 400: "invalid_request_error", 401: "authentication_error", 429: "rate_limit_error" };

function entriesOf(message): Entry[] {
  if (message.role === "system") {
    return [];
  }

  const blocks = typeof message.content === "string" ? [{ text: message.content }] : message.content;
  return blocks.flatMap((block) => {
    if (block.type === "tool_use") {
      return [{ kind: "call", text: block.name }];
    }
    if (block.type === "tool_result") {
      return [{ kind: "result", text: textsOf(block.content).join("\n") }];
    }
    return block.text === undefined ? [] : [{ kind: message.role, text: block.text }];
  });
}

export const anthropicMessages: WireFormat = {
  matches: (path) => path.endsWith("/v1/messages"),

  read(body) {
    const tools = (body.tools ?? []).map((tool) => tool.name);
    const wantsTitle = tools.length === 0 && body.output_config?.format?.schema?.properties?.title;
    return {
      entries: body.messages.flatMap(entriesOf),
      tools,
      sideAnswer: wantsTitle ? JSON.stringify({ title: TITLE }) : undefined,
    };
  },

  async write(response, { id, thinking, text, call, bill }, body) {
    const stream = openEventStream(response);
    const send = (type: string, fields = {}) => stream({ type, ...fields }, type);
    const usage = {
      input_tokens: bill.inputTokens,
      cache_read_input_tokens: bill.cacheReadTokens,
      cache_creation_input_tokens: 0,
      output_tokens: bill.outputTokens,
    };
    const message = { id: `msg_${id}`, type: "message", role: "assistant", model: body.model, content: [] };
    send("message_start", { message: { ...message, usage: { ...usage, output_tokens: 1 } } });

    let index = 0;
    if (thinking) {
      send("content_block_start", {
        index,
        content_block: { type: "thinking", thinking: "", signature: "" },
      });
      for (const piece of thinking.split(/(?<= )/)) {
        send("content_block_delta", { index, delta: { type: "thinking_delta", thinking: piece } });
      }
      send("content_block_delta", { index, delta: { type: "signature_delta", signature: id } });
      send("content_block_stop", { index: index++ });
    }

    let hasText = false;
    for await (const piece of text) {
      if (!hasText) {
        send("content_block_start", { index, content_block: { type: "text", text: "" } });
        hasText = true;
      }
      send("content_block_delta", { index, delta: { type: "text_delta", text: piece } });
    }
    if (hasText) {
      send("content_block_stop", { index: index++ });
    }

    if (call) {
      const block = { type: "tool_use", id: `toolu_${id}`, name: call.name, input: {} };
      const delta = { type: "input_json_delta", partial_json: JSON.stringify(call.input) };
      send("content_block_start", { index, content_block: block });
      send("content_block_delta", { index, delta });
      send("content_block_stop", { index });
    }

    send("message_delta", { delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage });
    send("message_stop");
  },

  errorBody: (failure, message) => ({
    type: "error",
    error: { type: ERROR_TYPES[failure.status] ?? "api_error", message, ...failure.error },
  }),
};
