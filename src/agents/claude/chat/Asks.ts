/** What Claude Code asks of Ember: leave for a tool, an answer to a question, a verdict on a plan. */
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type { ChatStart, Decision, PlanDecision, RuntimeFailed, Wire } from "../../../domain/chat/runtime.ts";
import type { Answers, Choice } from "../../../domain/chat/tool.ts";
import { refusalMessage } from "../../../domain/chat/wording.ts";
import { maybe, maybeText, shape } from "../../../domain/json/shape.ts";
import type { Calls } from "./Calls.ts";
import type { Control } from "./Control.ts";
import type { PlanMode } from "./PlanMode.ts";
import { draftsPlan, isEmbersTool } from "./planRules.ts";

const requestLine = shape({ request_id: Schema.String, request: Schema.Unknown });
const cancelLine = shape({ request_id: Schema.String });
const anyRequest = shape({ subtype: Schema.String, mcp_server_name: maybeText });

const permissionRequest = shape({
  tool_name: Schema.String,
  tool_use_id: Schema.String,
  input: Schema.Record(Schema.String, Schema.Unknown),
  agent_id: maybeText,
});
type PermissionRequest = NonNullable<ReturnType<typeof permissionRequest>>;

const hookRequest = shape({
  input: Schema.Struct({ tool_name: Schema.String, tool_input: maybe(Schema.Unknown) }),
});

const planInput = shape({ plan: Schema.String });

const questionsInput = shape({
  questions: Schema.NonEmptyArray(
    Schema.Struct({
      question: Schema.String,
      multiSelect: maybe(Schema.Boolean),
      options: maybe(Schema.Array(Schema.Struct({ label: Schema.String, description: maybeText }))),
    }),
  ),
});

function choicesIn(input: unknown): ReadonlyArray<Choice> {
  return (questionsInput(input)?.questions ?? []).map(({ question, options, multiSelect }) => ({
    text: question,
    options: (options ?? []).map(({ label, description }) => ({
      label,
      ...(description && { description }),
    })),
    takesSeveral: multiSelect === true,
    takesOwnWords: true,
  }));
}

export interface AskParts {
  readonly wire: Wire;
  readonly start: ChatStart;
  readonly control: Control;
  readonly calls: Calls;
  readonly planMode: PlanMode;
  /** A model that has written no plan file gives the plan in its reply. */
  lastReply(): string;
}

export class Asks {
  readonly #parts: AskParts;
  /** The input of each call that waits for the user. */
  readonly #waiting = new Map<string, PermissionRequest["input"]>();

  constructor(parts: AskParts) {
    this.#parts = parts;
  }

  readRequest(line: unknown): void {
    const fields = requestLine(line);
    if (!fields) {
      return;
    }

    const { control, wire } = this.#parts;
    const { request_id: id, request } = fields;
    const about = anyRequest(request);
    const permission = about?.subtype === "can_use_tool" ? permissionRequest(request) : undefined;
    if (permission) {
      this.#readPermission(id, permission);
    } else if (about?.subtype === "hook_callback") {
      control.reply(id, this.#gate(request));
    } else if (about?.subtype === "elicitation") {
      const server = about.mcp_server_name ?? "An MCP server";
      wire.emit({ type: "notice", text: `${server} asked for a form, which only a terminal can show.` });
      control.reply(id, { action: "decline" });
    } else {
      control.reject(id, "Ember does not know this request.");
    }
  }

  readCancel(line: unknown): void {
    const request = cancelLine(line)?.request_id;
    if (request !== undefined && this.#waiting.delete(request)) {
      this.#parts.wire.emit({ type: "withdrawn", request });
    }
  }

  decide(request: string, decision: Decision): void {
    if (decision.allow) {
      this.#allow(request, {});
    } else {
      this.#deny(request, refusalMessage(decision.reason ?? "").trim());
    }
  }

  answer(request: string, answers: Answers | null): void {
    if (answers === null) {
      this.#deny(request, "I would rather not answer that.");
      return;
    }
    const choices = choicesIn(this.#waiting.get(request));
    const pairs = choices.map(({ text }, index) => [text, answers[index]?.join(", ") ?? ""]);
    this.#allow(request, { answers: Object.fromEntries(pairs) });
  }

  decidePlan(request: string, decision: PlanDecision): Effect.Effect<void, RuntimeFailed> {
    if (!decision.approve) {
      return Effect.sync(() => this.#deny(request, decision.feedback));
    }

    // An approval has no place for words but the plan itself.
    const { plan, isEdited, comment } = decision;
    const whole = comment === null ? plan : `${plan}\n\n## The user's comment\n\n${comment}`;
    const changes = isEdited || comment !== null ? { plan: whole } : {};
    return Effect.map(this.#parts.planMode.release(), () => this.#allow(request, changes));
  }

  /** An empty answer leaves the call to the user's own rules. */
  #gate(request: unknown): object {
    const call = hookRequest(request)?.input;
    const refusal = this.#parts.planMode.refusalOf(call?.tool_name ?? "", call?.tool_input);
    if (refusal === null) {
      return {};
    }
    const verdict = { permissionDecision: "deny", permissionDecisionReason: refusal };
    return { hookSpecificOutput: { hookEventName: "PreToolUse", ...verdict } };
  }

  #readPermission(request: string, asked: PermissionRequest): void {
    const { wire, start, calls, planMode, lastReply } = this.#parts;
    const { tool_name: name, tool_use_id: call, input } = asked;
    this.#waiting.set(request, input);

    const refusal = planMode.refusalOf(name, input);
    const questions = name === "AskUserQuestion" ? choicesIn(input) : [];
    if (refusal !== null) {
      this.#deny(request, refusal);
    } else if (planMode.isOn && (draftsPlan(name, input, start) || isEmbersTool(name, start))) {
      this.#allow(request, {});
    } else if (questions.length > 0) {
      wire.emit({ type: "questionAsked", request, questions });
    } else if (name === "ExitPlanMode") {
      wire.emit({ type: "planProposed", request, text: planInput(input)?.plan || lastReply() });
    } else {
      const tool = calls.describeForApproval(call, name, input, asked.agent_id);
      wire.emit({ type: "approvalAsked", request, call, tool });
    }
  }

  #allow(request: string, changes: object): void {
    this.#settle(request, { behavior: "allow", updatedInput: { ...this.#waiting.get(request), ...changes } });
  }

  #deny(request: string, message: string): void {
    this.#settle(request, { behavior: "deny", message });
  }

  #settle(request: string, response: object): void {
    if (this.#waiting.delete(request)) {
      this.#parts.control.reply(request, response);
    }
  }
}
