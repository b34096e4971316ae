/** Pi's events as Ember's. It also knows whether a turn is running, and how the last one went. */
import * as Schema from "effect/Schema";
import type { ChatEvent } from "../../../domain/chat/events.ts";
import type { ChatStart } from "../../../domain/chat/runtime.ts";
import type { ToolCall } from "../../../domain/chat/tool.ts";
import { REFUSED_WHILE_PLANNING } from "../../../domain/chat/wording.ts";
import { maybe, maybeText, shape } from "../../../domain/json/shape.ts";
import { Content, textOf } from "../../../domain/run/lineShapes.ts";
import { promptTokens } from "../../../domain/usage/totals.ts";
import { Counted, tokensOf } from "../meter.ts";
import { placedEdit, QUESTION_TOOL, toolCall } from "./tools.ts";

const Result = Schema.Struct({
  content: maybe(Content),
  details: maybe(Schema.Unknown),
  usage: maybe(Counted),
  estimatedTokensAfter: maybe(Schema.Number),
});

const event = shape({
  type: Schema.String,
  assistantMessageEvent: maybe(
    Schema.Struct({ type: Schema.String, contentIndex: maybe(Schema.Number), delta: maybeText }),
  ),
  toolCallId: maybeText,
  parentToolCallId: maybeText,
  toolName: maybeText,
  args: maybe(Schema.Unknown),
  partialResult: maybe(Result),
  result: maybe(Result),
  isError: maybe(Schema.Boolean),
  aborted: maybe(Schema.Boolean),
  attempt: maybe(Schema.Number),
  maxAttempts: maybe(Schema.Number),
  errorMessage: maybeText,
  error: maybeText,
  extensionPath: maybeText,
});
type PiEvent = NonNullable<ReturnType<typeof event>>;

const ended = shape({
  message: Schema.Struct({
    role: Schema.String,
    content: maybe(Content),
    display: maybe(Schema.Boolean),
    usage: maybe(Counted),
    stopReason: maybeText,
    errorMessage: maybeText,
  }),
});
type Message = NonNullable<ReturnType<typeof ended>>["message"];

const shown = shape({
  method: Schema.String,
  message: maybeText,
  statusKey: maybeText,
  statusText: maybeText,
});

export class Events {
  isInTurn = false;
  /** False in a turn that a command took for itself. */
  isModelRunning = false;
  isStopping = false;
  mark: string | undefined;
  readonly #start: ChatStart;
  readonly #emit: (event: ChatEvent) => void;
  readonly #tools = new Map<string, ToolCall>();
  #lastReply: Message | undefined;
  #messages = 0;
  #bills = 0;

  constructor(start: ChatStart, emit: (event: ChatEvent) => void) {
    this.#start = start;
    this.#emit = emit;
  }

  begin(): void {
    this.isInTurn = true;
    this.isStopping = false;
    this.#lastReply = undefined;
  }

  end(error?: string): void {
    if (!this.isInTurn) {
      return;
    }
    this.isInTurn = false;
    this.isModelRunning = false;
    this.#tools.clear();
    if (this.isStopping) {
      this.#emit({ type: "turnEnded", outcome: "stopped", mark: this.mark });
    } else {
      this.#emit({ type: "turnEnded", outcome: error ? "failed" : "done", error, mark: this.mark });
    }
  }

  receive(record: unknown): void {
    const fields = event(record);
    switch (fields?.type) {
      case "agent_start":
        if (!this.isInTurn) {
          this.begin();
          this.#emit({ type: "turnStarted" });
        }
        this.isModelRunning = true;
        return;
      case "message_update":
        this.#readPiece(fields);
        return;
      case "message_end":
        this.#readMessage(ended(record)?.message);
        return;
      case "tool_execution_start":
      case "tool_execution_update":
      case "tool_execution_end":
        this.#readTool(fields);
        return;
      case "auto_retry_start":
        this.#notice(`Trying again (${fields.attempt} of ${fields.maxAttempts}): ${fields.errorMessage}`);
        return;
      case "compaction_end":
        this.#readCompaction(fields);
        return;
      case "extension_error":
        this.#notice(`The extension ${fields.extensionPath} failed: ${fields.error}`);
        return;
      case "extension_ui_request":
        this.#readShown(shown(record));
        return;
      case "agent_settled": {
        const reason = this.#lastReply?.stopReason;
        this.isStopping = fields.aborted === true || reason === "aborted";
        this.end(reason === "error" ? (this.#lastReply?.errorMessage ?? "The request failed.") : undefined);
      }
    }
  }

  #readPiece({ assistantMessageEvent: piece }: PiEvent): void {
    if (piece?.delta && (piece.type === "text_delta" || piece.type === "thinking_delta")) {
      const type = piece.type === "text_delta" ? "text" : "thinking";
      this.#emit({ type, text: piece.delta, block: `${this.#messages} ${piece.contentIndex}` });
    }
  }

  #readMessage(message: Message | undefined): void {
    this.#messages += 1;
    this.#bill(message?.usage);
    if (message?.role === "custom" && message.display) {
      this.#notice(textOf(message.content));
    }
    if (message?.role !== "assistant") {
      return;
    }

    this.#lastReply = message;
    const usedTokens = message.usage && promptTokens(tokensOf(message.usage));
    if (usedTokens) {
      this.#emit({ type: "metered", finding: { kind: "context", usedTokens } });
    }
    if (message.stopReason === "length") {
      this.#notice("The reply reached the model's limit, and was cut off.");
    }
  }

  /** A question has an entry of its own. */
  #readTool({ type, toolCallId: call, toolName, ...fields }: PiEvent): void {
    if (!call || !toolName || toolName === QUESTION_TOOL) {
      return;
    }
    const parent = fields.parentToolCallId ?? undefined;
    if (type === "tool_execution_start") {
      const tool = toolCall(toolName, fields.args, this.#start);
      this.#tools.set(call, tool);
      this.#emit({ type: "tool", call, tool, parent });
    } else if (type === "tool_execution_update") {
      this.#emit({ type: "toolOutput", call, output: textOf(fields.partialResult?.content) });
    } else {
      const started = this.#tools.get(call);
      this.#tools.delete(call);
      const placed = started && placedEdit(started, fields.result?.details);
      if (placed) {
        this.#emit({ type: "tool", call, tool: placed, parent });
      }
      const output = textOf(fields.result?.content);
      const failed = fields.isError === true;
      this.#emit({
        type: "toolEnded",
        call,
        failed,
        refused: failed && output === REFUSED_WHILE_PLANNING,
        output,
      });
    }
  }

  #readCompaction({ result }: PiEvent): void {
    if (result) {
      this.#bill(result.usage);
      this.#emit({ type: "metered", finding: { kind: "context", usedTokens: result.estimatedTokensAfter } });
      this.#notice("The conversation was compacted.");
    }
  }

  #readShown(fields: ReturnType<typeof shown>): void {
    if (fields?.method === "notify" && fields.message) {
      this.#notice(fields.message);
    } else if (fields?.statusKey === "ember-mark") {
      this.mark = fields.statusText ?? undefined;
    }
  }

  /** Pi says that a model with no known price cost 0. */
  #bill(usage: Message["usage"]): void {
    if (usage && usage.input + usage.output > 0) {
      this.#bills += 1;
      const id = `${this.#start.newId} ${this.#bills}`;
      const costUsd = usage.cost?.total || null;
      this.#emit({ type: "metered", finding: { kind: "bill", id, tokens: tokensOf(usage), costUsd } });
    }
  }

  #notice(text: string): void {
    this.#emit({ type: "notice", text });
  }
}
