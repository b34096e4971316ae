/** What the model says. It comes in pieces, and again as a whole for each block. */
import * as Schema from "effect/Schema";
import type { Wire } from "../../../domain/chat/runtime.ts";
import { maybe, maybeText, shape } from "../../../domain/json/shape.ts";
import type { Calls } from "./Calls.ts";
import type { Spending } from "./Spending.ts";

const streamLine = shape({ event: Schema.Unknown, parent_tool_use_id: maybe(Schema.Null) });

const streamEvent = shape({
  type: Schema.String,
  delta: maybe(Schema.Struct({ text: maybeText, thinking: maybeText })),
});

const assistantLine = shape({
  parent_tool_use_id: maybeText,
  error: maybe(Schema.Unknown),
  message: Schema.Struct({
    content: Schema.Array(
      Schema.Struct({
        type: Schema.String,
        text: maybeText,
        thinking: maybeText,
        id: maybeText,
        name: maybeText,
        input: maybe(Schema.Unknown),
      }),
    ),
  }),
});

type Kind = "text" | "thinking";

export class Replies {
  readonly #wire: Wire;
  readonly #calls: Calls;
  readonly #spending: Spending;
  #blocks = 0;
  /** The pieces of the present block so far. */
  #streamed = "";
  #last = "";

  constructor(wire: Wire, calls: Calls, spending: Spending) {
    this.#wire = wire;
    this.#calls = calls;
    this.#spending = spending;
  }

  get last(): string {
    return this.#last;
  }

  readPiece(line: unknown): void {
    const event = streamLine(line)?.event;
    const fields = streamEvent(event);
    if (fields?.delta?.text) {
      this.#say("text", fields.delta.text);
    } else if (fields?.delta?.thinking) {
      this.#say("thinking", fields.delta.thinking);
    } else if (fields?.type === "content_block_start") {
      this.#nextBlock();
    } else if (fields?.type === "message_start") {
      this.#spending.readMessageStart(event);
    } else if (fields?.type === "message_delta") {
      this.#spending.readMessageDelta(event);
    }
  }

  readMessage(line: unknown): void {
    const fields = assistantLine(line);
    // An API error is worded as a reply, and then again as the turn's result.
    if (!fields || fields.error) {
      return;
    }

    const parent = fields.parent_tool_use_id ?? undefined;
    for (const { type, text, thinking, id, name, input } of fields.message.content) {
      if (type === "tool_use" && id && name) {
        this.#calls.announce(id, name, input, parent);
      } else if (parent !== undefined && text) {
        this.#wire.emit({ type: "toolOutput", call: parent, output: text });
      } else if (parent === undefined && (type === "text" || type === "thinking")) {
        this.#finishBlock(type, text ?? thinking ?? "");
      }
    }
  }

  /** A command's result has no pieces, nor has a request that was tried again without streaming. */
  #finishBlock(kind: Kind, whole: string): void {
    if (!whole.startsWith(this.#streamed) && whole.trim() !== this.#streamed.trim()) {
      this.#nextBlock();
    }
    const rest = whole.startsWith(this.#streamed) ? whole.slice(this.#streamed.length) : "";
    if (rest !== "") {
      this.#say(kind, rest);
    }

    this.#nextBlock();
    if (kind === "text") {
      this.#last = whole;
    }
  }

  #say(kind: Kind, text: string): void {
    this.#streamed += text;
    this.#wire.emit({ type: kind, text, block: String(this.#blocks) });
  }

  #nextBlock(): void {
    this.#blocks += 1;
    this.#streamed = "";
  }
}
