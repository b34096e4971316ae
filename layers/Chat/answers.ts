/** How a person answers what a chat asks: a tool call, a question or a plan. */

import * as Effect from "effect/Effect";
import type { OpenChat } from "../../services/Chat.ts";
import type { Asking } from "../../src/domain/chat/inbox.ts";
import { cleanMessage, objectionToAnswers, objectionToSize } from "../../src/domain/chat/input.ts";
import type { Conversation } from "./Conversation.ts";
import { refuse, refuseIf } from "./refusals.ts";

const ASKING_NAMES = { tool: "tool call", question: "question", plan: "plan" } as const;

const ONLY_ONCE = "That call can only be allowed once. Leave out --always.";

function checkWords(text: string | undefined) {
  return Effect.map(
    refuseIf(objectionToSize({ text: text ?? "", images: [] })),
    () => cleanMessage(text ?? "") || null,
  );
}

export function answersOf(
  conversation: Conversation,
): Pick<OpenChat, "allow" | "refuse" | "answer" | "decidePlan"> {
  const { journal, requests } = conversation;
  const { timeline } = journal;

  /** Finds the entry and acts on it in one step, so that two answers cannot both be taken. */
  function settle<Kind extends Asking["kind"]>(
    kind: Kind,
    id: number | undefined,
    act: (entry: Extract<Asking, { kind: Kind }>) => void,
    objectTo?: (entry: Extract<Asking, { kind: Kind }>) => string | undefined,
  ) {
    return Effect.suspend(() => {
      const asking = timeline
        .asking()
        .filter((entry) => entry.kind === kind && entry.id === (id ?? entry.id));
      const [entry, another] = asking as Extract<Asking, { kind: Kind }>[];
      if (entry === undefined) {
        return refuse(`No such ${ASKING_NAMES[kind]} is waiting in that chat. Run \`ember inbox\`.`);
      }
      if (another !== undefined) {
        return refuse(`Several are waiting. Give --entry one of: ${asking.map((one) => one.id).join(", ")}.`);
      }
      const objection = objectTo?.(entry);
      if (objection !== undefined) {
        return refuse(objection);
      }
      journal.together(() => {
        act(entry);
        conversation.advance();
      });
      return journal.save;
    });
  }

  return {
    allow: (id, forSession) =>
      settle(
        "tool",
        id,
        (entry) => requests.allow(entry, forSession),
        ({ approval }) => (forSession && approval?.covers === null ? ONLY_ONCE : undefined),
      ),
    refuse: (id, reason) =>
      Effect.flatMap(checkWords(reason), (words) =>
        settle("tool", id, (entry) => requests.refuse(entry, words)),
      ),
    answer: (id, answers) =>
      settle(
        "question",
        id,
        (entry) => requests.answer(entry, answers),
        ({ questions }) => (answers === null ? undefined : objectionToAnswers(questions, answers)),
      ),
    decidePlan: Effect.fnUntraced(function* (id, verdict) {
      const edited = yield* checkWords(verdict.plan);
      const comment = yield* checkWords(verdict.comment);
      yield* refuseIf(
        verdict.plan !== undefined && edited === null && "The plan is empty. Write one, or keep the agent's.",
      );
      yield* settle("plan", id, (entry) => {
        const isEdited = edited !== null && edited !== cleanMessage(entry.text);
        requests.decidePlan(entry, verdict.approve, {
          plan: isEdited ? edited : entry.text,
          isEdited,
          comment,
        });
      });
    }),
  };
}
