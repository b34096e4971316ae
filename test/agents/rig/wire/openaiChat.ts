import { type Entry, openEventStream, TITLE, textsOf, type WireFormat } from "./format.ts";

function entriesOf(message): Entry[] {
  const texts = textsOf(message.content);
  if (message.role === "tool") {
    return [{ kind: "result", text: texts.join("\n") }];
  }
  if (message.role !== "user" && message.role !== "assistant") {
    return [];
  }

  const calls = (message.tool_calls ?? []).map((call) => ({ kind: "call", text: call.function.name }));
  return [...texts.map((text) => ({ kind: message.role, text })), ...calls];
}

export const openaiChat: WireFormat = {
  matches: (path) => path.endsWith("/v1/chat/completions"),

  read(body) {
    const tools = (body.tools ?? []).map((tool) => tool.function?.name ?? tool.custom?.name);
    const instructions = textsOf(body.messages[0]?.content).join("\n");
    return {
      entries: body.messages.flatMap(entriesOf),
      tools,
      sideAnswer: tools.length === 0 && /title generator/i.test(instructions) ? TITLE : undefined,
    };
  },

  async write(response, { id, thinking, text, call, bill }, body) {
    const stream = openEventStream(response);
    const chunk = { id: `chatcmpl-${id}`, object: "chat.completion.chunk", created: 1, model: body.model };
    const send = (delta: object, finish_reason: string | null = null, usage?: object) => {
      stream({ ...chunk, choices: [{ index: 0, delta, finish_reason }], usage });
    };
    send({ role: "assistant" });
    if (thinking) {
      send({ reasoning_content: thinking });
    }

    for await (const content of text) {
      send({ content });
    }
    if (call) {
      const named = { name: call.name, arguments: JSON.stringify(call.input) };
      send({ tool_calls: [{ index: 0, id: `call_${id}`, type: "function", function: named }] });
    }

    const input = bill.inputTokens + bill.cacheReadTokens;
    send({}, call ? "tool_calls" : "stop", {
      prompt_tokens: input,
      prompt_tokens_details: { cached_tokens: bill.cacheReadTokens },
      completion_tokens: bill.outputTokens,
      total_tokens: input + bill.outputTokens,
    });
    response.write("data: [DONE]\n\n");
  },

  errorBody: (failure, message) => ({ error: { message, type: "scripted_error", ...failure.error } }),
};
