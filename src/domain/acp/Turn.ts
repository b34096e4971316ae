/** The updates of one turn, as Ember's events. */
import type { ContentChunk, PlanEntry, SessionUpdate, StopReason } from "@agentclientprotocol/sdk";
import type { ChatEvent } from "../chat/events.ts";
import type { Dialect } from "./dialect.ts";
import { ToolCalls } from "./ToolCalls.ts";

const CUT_SHORT: Readonly<Partial<Record<StopReason, string>>> = {
  max_tokens: "The reply reached the model's limit, and was cut off.",
  max_turn_requests: "The turn reached its limit of requests to the model.",
  refusal: "The model refused to go on.",
};

const BOXES = { pending: "[ ]", in_progress: "[~]", completed: "[x]" };

export class Turn {
  readonly calls: ToolCalls;
  isStopping = false;
  readonly #id: string;
  readonly #dialect: Dialect;
  readonly #emit: (event: ChatEvent) => void;
  /** Words that look like the CLI's report of an error. If more follows, they were the model's. */
  #suspect: { readonly chunk: string; readonly error: string } | null = null;
  #subagentsWords = "";
  #lists = 0;

  constructor(id: string, dialect: Dialect, emit: (event: ChatEvent) => void) {
    this.#id = id;
    this.#dialect = dialect;
    this.#emit = emit;
    this.calls = new ToolCalls(dialect, emit);
  }

  receive(update: SessionUpdate): void {
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        this.#clearSuspect();
        this.#readChunk("text", update);
        return;
      case "agent_thought_chunk":
        this.#clearSuspect();
        this.#readChunk("thinking", update);
        return;
      case "tool_call":
      case "tool_call_update":
        this.#clearSuspect();
        this.#subagentsWords = "";
        this.calls.receive(update);
        return;
      case "plan":
        this.#readList(update.entries);
    }
  }

  /** The sub-agent that the latest words and counts belong to, where a CLI does not tell them apart. */
  speakingSubagent(): string | undefined {
    return this.#dialect.mixesSubagentsIn ? this.calls.runningSubagent() : undefined;
  }

  end(ending: { readonly reason: StopReason } | { readonly error: string }): void {
    const reason = "reason" in ending ? ending.reason : undefined;
    const error = "error" in ending ? ending.error : this.#suspect?.error;
    const notice = reason && CUT_SHORT[reason];
    if (notice) {
      this.#emit({ type: "notice", text: notice });
    }

    if (this.isStopping || reason === "cancelled") {
      this.#emit({ type: "turnEnded", outcome: "stopped" });
    } else {
      this.#emit({ type: "turnEnded", outcome: error === undefined ? "done" : "failed", error });
    }
  }

  #readChunk(type: "text" | "thinking", { content, messageId }: ContentChunk): void {
    if (content.type !== "text") {
      return;
    }
    const { text } = content;
    const aside = type === "text" ? this.#dialect.readAside?.(text) : null;
    const subagent = this.speakingSubagent();

    if (aside?.kind === "error") {
      this.#suspect = { chunk: text, error: aside.text };
    } else if (aside?.kind === "notice") {
      this.#emit({ type: "notice", text: aside.text });
    } else if (!aside && subagent === undefined) {
      this.#emit({ type, text, block: messageId ?? undefined });
    } else if (!aside && subagent !== undefined && type === "text") {
      this.#subagentsWords += text;
      this.#emit({ type: "toolOutput", call: subagent, output: this.#subagentsWords });
    }
  }

  #clearSuspect(): void {
    if (this.#suspect) {
      this.#emit({ type: "text", text: this.#suspect.chunk });
      this.#suspect = null;
    }
  }

  /** The protocol's "plan" is the agent's to-do list, and nothing that the user approves. */
  #readList(entries: ReadonlyArray<PlanEntry>): void {
    this.#lists += 1;
    const call = `${this.#id} list ${this.#lists}`;
    const output = entries.map(({ status, content }) => `${BOXES[status]} ${content}`).join("\n");
    this.#emit({ type: "tool", call, tool: { name: "To-do list", kind: "other", subject: "" } });
    this.#emit({ type: "toolEnded", call, failed: false, output });
  }
}
