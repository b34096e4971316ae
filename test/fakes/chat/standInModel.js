/**
 * How a chat's stand-in asks the scripted model, so that one script drives it and the real CLI alike. Every
 * stand-in uses Anthropic's wire format. The tool calls that come back have the names of the CLI it plays.
 */
import { request } from "node:http";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";

export class ModelRefused extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const userSays = (text) => ({ role: "user", content: [{ type: "text", text }] });

export const toolSays = (id, text, failed = false) => ({
  role: "user",
  content: [{ type: "tool_result", tool_use_id: id, content: text, is_error: failed }],
});

function post(body, signal) {
  return new Promise((resolve, reject) => {
    request(`${process.env.STAND_IN_MODEL}/v1/messages`, { method: "POST", signal }, resolve)
      .on("error", reject)
      .end(JSON.stringify(body));
  });
}

/**
 * Gives `{ message, text, call, usage }`. `message` goes on the end of `messages`, and `call` is
 * `{ id, name, input }` or undefined. It rejects with `ModelRefused`, and when `signal` aborts.
 */
export async function askModel(messages, { model = "stand-in", signal, onText, onThinking, onEvent } = {}) {
  const response = await post({ model, messages }, signal);
  if (response.statusCode !== 200) {
    throw new ModelRefused(response.statusCode, (await json(response)).error.message);
  }

  const content = [];
  let usage;
  for await (const line of createInterface({ input: response, signal })) {
    if (!line.startsWith("data: ")) {
      continue;
    }
    const event = JSON.parse(line.slice("data: ".length));
    const { delta, index } = event;
    usage = event.usage ?? usage;
    if (event.content_block) {
      content[index] = { ...event.content_block };
    } else if (delta?.type === "text_delta") {
      content[index].text += delta.text;
      onText?.(delta.text);
    } else if (delta?.type === "thinking_delta") {
      content[index].thinking += delta.thinking;
      onThinking?.(delta.thinking);
    } else if (delta?.type === "input_json_delta") {
      content[index].input = JSON.parse(delta.partial_json);
    }
    onEvent?.(event, content[index]);
  }
  signal?.throwIfAborted();

  return {
    message: { role: "assistant", content },
    text: content.find(({ type }) => type === "text")?.text ?? "",
    call: content.find(({ type }) => type === "tool_use"),
    usage,
  };
}
