/** What the agent is waiting for the user to answer. */
import type {
  CreateElicitationResponse,
  RequestPermissionRequest,
  RequestPermissionResponse,
} from "@agentclientprotocol/sdk";
import type { ChatEvent } from "../chat/events.ts";
import type { Answers, ToolCall } from "../chat/tool.ts";
import type { Form } from "./form.ts";

export type Reply = { readonly allow: boolean } | { readonly answers: Answers | null } | "cancelled";

/** Never "always": the CLI would save that in its own settings, and Ember remembers for the session itself. */
export function permissionResponse(
  { options }: RequestPermissionRequest,
  reply: Reply,
): RequestPermissionResponse {
  const isDecided = reply !== "cancelled" && "allow" in reply;
  const option =
    isDecided && options.find(({ kind }) => kind === (reply.allow ? "allow_once" : "reject_once"));
  return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
}

export class Requests {
  readonly #emit: (event: ChatEvent) => void;
  readonly #open = new Map<string, (reply: Reply) => void>();
  #count = 0;

  constructor(emit: (event: ChatEvent) => void) {
    this.#emit = emit;
  }

  async permission(
    asked: RequestPermissionRequest,
    tool: ToolCall,
    signal: AbortSignal,
  ): Promise<RequestPermissionResponse> {
    const call = asked.toolCall.toolCallId;
    const reply = await this.#ask(signal, (request) => ({ type: "approvalAsked", request, call, tool }));
    return permissionResponse(asked, reply);
  }

  async form({ questions, respond }: Form, signal: AbortSignal): Promise<CreateElicitationResponse> {
    const reply = await this.#ask(signal, (request) => ({ type: "questionAsked", request, questions }));
    return reply !== "cancelled" && "answers" in reply ? respond(reply.answers) : { action: "cancel" };
  }

  reply(request: string, reply: Reply): void {
    this.#open.get(request)?.(reply);
    this.#open.delete(request);
  }

  cancelAll(): void {
    for (const request of [...this.#open.keys()]) {
      this.reply(request, "cancelled");
    }
  }

  #ask(signal: AbortSignal, event: (request: string) => ChatEvent): Promise<Reply> {
    this.#count += 1;
    const request = String(this.#count);
    signal.addEventListener("abort", () => {
      if (this.#open.has(request)) {
        this.reply(request, "cancelled");
        this.#emit({ type: "withdrawn", request });
      }
    });
    return new Promise((resolve) => {
      this.#open.set(request, resolve);
      this.#emit(event(request));
    });
  }
}
