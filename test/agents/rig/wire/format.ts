import type { ServerResponse } from "node:http";
import type { HttpFailure, ToolCall } from "../script.ts";

/** One part of the conversation that a request carries. */
export interface Entry {
  kind: "user" | "assistant" | "call" | "result";
  text: string;
}

interface Conversation {
  entries: Entry[];
  /** The names of the tools that the model was offered. */
  tools: string[];
  /** Set for a request that is no part of the turn, such as one for a title: what to answer. */
  sideAnswer?: string;
}

/** `inputTokens` leaves out what was read from the cache. */
export interface Bill {
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
}

interface Answer {
  id: string;
  thinking?: string;
  text: AsyncIterable<string>;
  call: ToolCall | undefined;
  bill: Bill;
}

export interface WireFormat {
  matches(path: string): boolean;
  read(body, path: string): Conversation;
  write(response: ServerResponse, answer: Answer, body, path: string): Promise<void>;
  errorBody(failure: HttpFailure, message: string): unknown;
}

export const TITLE = "Scripted task";

export function openEventStream(response: ServerResponse) {
  response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-cache" });
  response.flushHeaders();
  return (data: unknown, name?: string) => {
    const heading = name ? `event: ${name}\n` : "";
    response.write(`${heading}data: ${JSON.stringify(data)}\n\n`);
  };
}

/** The texts of a message's content, which is a string or a list of parts in every format. */
export function textsOf(content): string[] {
  if (typeof content === "string") {
    return [content];
  }
  return (content ?? []).map((part) => part.text).filter((text) => typeof text === "string");
}
