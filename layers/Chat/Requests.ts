import type { Approval, PlanEntry, QuestionEntry, ToolEntry } from "../../src/domain/chat/entry.ts";
import type { ChatEvent } from "../../src/domain/chat/events.ts";
import { leaveFor } from "../../src/domain/chat/leave.ts";
import type { Decision } from "../../src/domain/chat/runtime.ts";
import type { Answers } from "../../src/domain/chat/tool.ts";
import {
  approvalMessage,
  ONLY_PARENT_PLANS,
  type PlanResponse,
  REFUSED_WHILE_PLANNING,
  refusalMessage,
  revisionMessage,
} from "../../src/domain/chat/wording.ts";
import type { Journal } from "./Journal.ts";
import type { Runner } from "./Runner.ts";
import { realPathOf } from "./realPathOf.ts";
import type { ChatAgent } from "./startCli.ts";

type EventOf<Type extends ChatEvent["type"]> = Extract<ChatEvent, { type: Type }>;

export interface RequestsParts {
  readonly agent: ChatAgent;
  readonly journal: Journal;
  readonly runner: Runner;
  /** Sends a message in Ember's words, ahead of the queue. */
  sayNext(text: string): void;
}

/** What a CLI asks of the user, and the way back for each answer. */
export class Requests {
  readonly #parts: RequestsParts;
  /** By entry. A plan that is not here has outlasted its turn, so its answer is a message. */
  readonly #requests = new Map<number, string>();
  /** What "for this session" has covered. Like the gate's grants, they end with the host. */
  readonly #leaves = new Set<string>();

  constructor(parts: RequestsParts) {
    this.#parts = parts;
  }

  take(event: EventOf<"approvalAsked" | "questionAsked" | "planProposed" | "withdrawn">): void {
    const { journal, runner } = this.#parts;
    const { request } = event;
    if (event.type === "approvalAsked") {
      this.#askApproval(event);
    } else if (event.type === "withdrawn") {
      for (const [entry] of [...this.#requests].filter(([, known]) => known === request)) {
        this.#requests.delete(entry);
        journal.timeline.withdraw(entry);
      }
    } else if (event.type === "questionAsked" && event.questions.length === 0) {
      runner.reply((connection) => connection.answer?.(request, null));
    } else if (event.type === "questionAsked") {
      this.#requests.set(journal.timeline.askQuestions(event.questions).id, request);
    } else if (journal.record.plansFor !== null) {
      const decision = { approve: false, feedback: ONLY_PARENT_PLANS } as const;
      runner.reply((connection) => connection.decidePlan?.(request, decision));
    } else {
      this.#requests.set(journal.timeline.proposePlan(event.text).id, request);
    }
  }

  forgetAll(): void {
    this.#requests.clear();
  }

  allow(entry: ToolEntry, forSession: boolean): void {
    const key = forSession ? this.#leaveFor(entry)?.key : undefined;
    this.#decide(entry, key === undefined ? "once" : "session", null);
    if (key === undefined) {
      return;
    }

    this.#leaves.add(key);
    for (const other of this.#parts.journal.timeline.asking()) {
      if (other.kind === "tool" && this.#leaveFor(other)?.key === key) {
        this.#decide(other, "remembered", null);
      }
    }
  }

  refuse(entry: ToolEntry, reason: string | null): void {
    if (reason !== null && !this.#parts.agent.chat.capabilities.refusalReason) {
      this.#parts.sayNext(refusalMessage(reason));
    }
    this.#decide(entry, "refused", reason);
  }

  /** Null declines. With fewer answers than questions, it goes on asking. */
  answer(entry: QuestionEntry, answers: Answers | null): void {
    const { journal, runner } = this.#parts;
    if (answers !== null && answers.length < entry.questions.length) {
      journal.timeline.put({ ...entry, answers });
      return;
    }

    const request = this.#takeRequest(entry.id);
    journal.timeline.put({ ...entry, status: answers ? "answered" : "declined", answers: answers ?? [] });
    if (request !== undefined) {
      runner.reply((connection) => connection.answer?.(request, answers));
    }
  }

  decidePlan(entry: PlanEntry, approve: boolean, given: PlanResponse): void {
    const { journal, runner, sayNext } = this.#parts;
    // In a branch, the plan may hold edits that only the original's model was told of.
    const response = { ...given, isEdited: given.isEdited || entry.isEdited };
    const { plan: text, isEdited, comment } = response;
    const request = this.#takeRequest(entry.id);
    journal.timeline.put({ ...entry, text, isEdited, comment, status: approve ? "approved" : "revised" });
    if (approve) {
      journal.update({ planning: false });
    }

    if (request === undefined || runner.running === null) {
      sayNext(approve ? approvalMessage(response) : revisionMessage(response));
    } else if (approve) {
      runner.running.settings = { ...runner.running.settings, planning: false };
      runner.reply((connection) => connection.decidePlan?.(request, { approve, ...response }));
    } else {
      const feedback = revisionMessage(response);
      runner.reply((connection) => connection.decidePlan?.(request, { approve, feedback }));
    }
  }

  #askApproval(event: EventOf<"approvalAsked">): void {
    const { timeline, record } = this.#parts.journal;
    const leave = this.#leaveFor(event);
    const entry = timeline.askApproval(event, {
      status: "asked",
      covers: leave?.covers ?? null,
      reason: null,
    });
    this.#requests.set(entry.id, event.request);

    if (record.planning && (event.tool.kind === "command" || event.tool.kind === "edit")) {
      this.#decide(entry, "refused", REFUSED_WHILE_PLANNING);
    } else if (leave !== null && this.#leaves.has(leave.key)) {
      this.#decide(entry, "remembered", null);
    }
  }

  /** Leave to use a tool that may write does not reach into plan mode. */
  #leaveFor({ tool }: Pick<ToolEntry, "tool">) {
    const { cwd, planning } = this.#parts.journal.record;
    return planning && tool.kind === "other" ? null : leaveFor(tool, cwd, realPathOf);
  }

  #decide(entry: ToolEntry, status: Approval["status"], reason: string | null): void {
    const request = this.#takeRequest(entry.id);
    const decision: Decision = status === "refused" ? { allow: false, reason } : { allow: true };
    this.#parts.journal.timeline.decide(entry, { status, covers: entry.approval?.covers ?? null, reason });
    if (request !== undefined) {
      this.#parts.runner.reply((connection) => connection.decide(request, decision));
    }
  }

  #takeRequest(entry: number): string | undefined {
    const request = this.#requests.get(entry);
    this.#requests.delete(entry);
    return request;
  }
}
