/** What every runtime is mapped onto. All text in these is untrusted, and the host cuts it to its limits. */
import type { Finding } from "../usage/meter.ts";
import type { ChatOffer } from "./capabilities.ts";
import type { Choice, ToolCall } from "./tool.ts";

export type ChatEvent =
  /** The id by which it resumes. Said again whenever it changes. */
  | { readonly type: "conversation"; readonly id: string }
  /** What it leaves out stays as it was. */
  | { readonly type: "offer"; readonly offer: Partial<ChatOffer> }
  /** Only for a turn that no prompt began, as when a job in the background ends. */
  | { readonly type: "turnStarted" }
  /** The next piece. It joins the piece before, unless another entry came between or `block` differs. */
  | { readonly type: "text" | "thinking"; readonly text: string; readonly block?: string | undefined }
  /** Said again, it replaces the call's description. `parent` is the call of the sub-agent that makes it. */
  | {
      readonly type: "tool";
      readonly call: string;
      readonly tool: ToolCall;
      readonly parent?: string | undefined;
    }
  /** All of its output so far. */
  | { readonly type: "toolOutput"; readonly call: string; readonly output: string }
  /** With no `output`, what it has stays. */
  | {
      readonly type: "toolEnded";
      readonly call: string;
      readonly failed: boolean;
      /** It never ran: plan mode, a rule or a hook kept it from that. */
      readonly refused?: boolean | undefined;
      readonly output?: string | undefined;
    }
  /** The host answers with `decide`. It remembers "for this session" itself. */
  | {
      readonly type: "approvalAsked";
      readonly request: string;
      readonly call: string;
      readonly tool: ToolCall;
    }
  /** The host answers with `answer`. */
  | { readonly type: "questionAsked"; readonly request: string; readonly questions: ReadonlyArray<Choice> }
  /**
   * The host answers with `decidePlan`. A runtime need not say this: when a turn in plan mode ends
   * without it, the last reply is put to the user as the plan.
   */
  | { readonly type: "planProposed"; readonly request: string; readonly text: string }
  /** It no longer waits for that answer. The end of a turn withdraws them all. */
  | { readonly type: "withdrawn"; readonly request: string }
  /** Tokens, cost, context and plan limits. Only of this process: never what a resumed conversation had used. */
  | {
      readonly type: "metered";
      readonly finding: Extract<Finding, { kind: "bill" | "spent" | "context" | "model" | "windows" }>;
    }
  /** Something for the user that is not the model's words: a retry, a compaction, a command's result. */
  | { readonly type: "notice"; readonly text: string }
  /** Exactly one for each turn. `mark` is what a branch needs to keep the conversation up to here. */
  | {
      readonly type: "turnEnded";
      readonly outcome: "done" | "stopped" | "failed";
      readonly error?: string | undefined;
      readonly mark?: string | undefined;
    };
