/** What Pi's extensions ask: Ember's own (`resources/attach/pi/chat.js`), and the user's. */
import * as Schema from "effect/Schema";
import type { ChatStart, Decision, Wire } from "../../../domain/chat/runtime.ts";
import type { Answers, Choice } from "../../../domain/chat/tool.ts";
import { REFUSED_WHILE_PLANNING } from "../../../domain/chat/wording.ts";
import { jsonIn } from "../../../domain/json/jsonIn.ts";
import { maybe, maybeText, shape } from "../../../domain/json/shape.ts";
import { paragraphs } from "../../../domain/text/paragraphs.ts";
import { needsNoApproval, toolCall } from "./tools.ts";

const PREFIX = "ember:";
const YES = "Yes";

export const dialog = shape({
  type: Schema.Literal("extension_ui_request"),
  id: Schema.String,
  method: Schema.Literals(["select", "confirm", "input", "editor"]),
  title: Schema.String,
  message: maybeText,
  prefill: maybeText,
  options: maybe(Schema.Array(Schema.String)),
  timeout: maybe(Schema.Number),
});
type Dialog = NonNullable<ReturnType<typeof dialog>>;

const toolRequest = shape({
  kind: Schema.Literal("tool"),
  call: Schema.String,
  name: Schema.String,
  input: Schema.Unknown,
  isKnown: Schema.Boolean,
});

const questionsRequest = shape({
  kind: Schema.Literal("questions"),
  questions: Schema.Array(
    Schema.Struct({
      question: Schema.String,
      options: Schema.Array(Schema.String),
      multiple: maybe(Schema.Boolean),
    }),
  ),
});

function choiceOf({ method, title, message, prefill, options }: Dialog): Choice {
  const labels = method === "confirm" ? [YES, "No"] : (options ?? []);
  return {
    text: paragraphs(title, message, prefill),
    options: labels.map((label) => ({ label })),
    takesSeveral: false,
    takesOwnWords: labels.length === 0,
    forPeopleOnly: true,
  };
}

export class Dialogs {
  isPlanning: boolean;
  readonly #wire: Wire;
  readonly #start: ChatStart;
  readonly #open = new Map<string, { readonly method: string; readonly timer?: NodeJS.Timeout }>();

  constructor(wire: Wire, start: ChatStart) {
    this.#wire = wire;
    this.#start = start;
    this.isPlanning = start.planning;
  }

  /** Outside a turn there is nowhere to ask, and Pi would wait for ever. */
  receive(asked: Dialog, isInTurn: boolean): void {
    if (!isInTurn) {
      this.#respond(asked.id, { cancelled: true });
    } else if (asked.title.startsWith(PREFIX)) {
      this.#receiveOwn(asked.id, jsonIn(asked.title.slice(PREFIX.length)));
    } else {
      this.#receiveOther(asked);
    }
  }

  decide(request: string, decision: Decision): void {
    const reason = decision.allow ? null : `The user refused this tool call. ${decision.reason ?? ""}`.trim();
    this.#respond(request, { value: JSON.stringify({ allow: decision.allow, reason }) });
  }

  answer(request: string, answers: Answers | null): void {
    const method = this.#open.get(request)?.method;
    const first = answers?.[0]?.[0];
    if (first === undefined) {
      this.#respond(request, { cancelled: true });
    } else if (method === "questions") {
      this.#respond(request, { value: JSON.stringify(answers) });
    } else {
      this.#respond(request, method === "confirm" ? { confirmed: first === YES } : { value: first });
    }
  }

  cancelAll(): void {
    for (const request of [...this.#open.keys()]) {
      this.#respond(request, { cancelled: true });
    }
  }

  #receiveOwn(request: string, body: unknown): void {
    const asked = questionsRequest(body);
    if (asked) {
      const questions = asked.questions.map(({ question, options, multiple }) => ({
        text: question,
        options: options.map((label) => ({ label })),
        takesSeveral: multiple === true,
        takesOwnWords: true,
      }));
      this.#open.set(request, { method: "questions" });
      this.#wire.emit({ type: "questionAsked", request, questions });
      return;
    }

    const called = toolRequest(body);
    if (!called) {
      this.#respond(request, { cancelled: true });
    } else if (needsNoApproval(called.name, called.isKnown, this.#start.tools.server.harmlessTools)) {
      this.decide(request, { allow: true });
    } else if (this.isPlanning) {
      this.#respond(request, { value: JSON.stringify({ allow: false, reason: REFUSED_WHILE_PLANNING }) });
    } else {
      const tool = toolCall(called.name, called.input, this.#start);
      this.#open.set(request, { method: "tool" });
      this.#wire.emit({ type: "approvalAsked", request, call: called.call, tool });
    }
  }

  /** Pi does not say when a dialog's time has run out. */
  #receiveOther(asked: Dialog): void {
    const { id: request, method, timeout } = asked;
    const withdraw = () => {
      this.#open.delete(request);
      this.#wire.emit({ type: "withdrawn", request });
    };
    this.#open.set(request, timeout ? { method, timer: setTimeout(withdraw, timeout).unref() } : { method });
    this.#wire.emit({ type: "questionAsked", request, questions: [choiceOf(asked)] });
  }

  #respond(id: string, fields: object): void {
    clearTimeout(this.#open.get(id)?.timer);
    this.#open.delete(id);
    this.#wire.send(JSON.stringify({ type: "extension_ui_response", id, ...fields }));
  }
}
