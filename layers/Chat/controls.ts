/** What a person may do to an open chat. All that they give is checked here. */
import { createHash } from "node:crypto";
import * as Effect from "effect/Effect";
import { ChatRefused, type OpenChat } from "../../services/Chat.ts";
import { imageType } from "../../src/domain/chat/image.ts";
import type { Asking } from "../../src/domain/chat/inbox.ts";
import {
  cleanMessage,
  findOffered,
  objectionToAnswers,
  objectionToSize,
} from "../../src/domain/chat/input.ts";
import type { Draft } from "../../src/domain/chat/state.ts";
import { describeBytes, limits } from "../../src/domain/limits.ts";
import { newId } from "../../src/domain/session/newId.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import type { Conversation } from "./Conversation.ts";
import { newsOf } from "./news.ts";
import type { ChatAgent } from "./startCli.ts";
import type { Tables } from "./tables.ts";

const ASKING_NAMES = { tool: "tool call", question: "question", plan: "plan" } as const;

const ONLY_ONCE = "That call can only be allowed once. Leave out --always.";

export function refuse(message: string): Effect.Effect<never, ChatRefused> {
  return Effect.fail(new ChatRefused({ message }));
}

function refuseIf(objection: string | false | undefined): Effect.Effect<void, ChatRefused> {
  return objection ? refuse(objection) : Effect.void;
}

export function checkPlanning({ name, chat }: ChatAgent, planning: boolean) {
  return refuseIf(
    planning &&
      !chat.capabilities.plan &&
      `${name} cannot be held to plan mode, so it is not offered. \`ember chat agents\` shows those that can.`,
  );
}

export function controlsOf(conversation: Conversation, tables: Tables): OpenChat {
  const { agent, journal, requests, runner } = conversation;
  const { timeline } = journal;
  const takesNoImages =
    !agent.chat.capabilities.images && `${agent.name} takes no images. Name a file instead.`;
  let draftEdition = 0;

  const image = (id: string) =>
    Effect.flatMap(tables.image(journal.id, id), (found) =>
      found ? Effect.succeed(found) : refuse(`This chat has no image "${oneLine(id, 40)}". Paste it again.`),
    );

  const checkWords = (text: string | undefined) =>
    Effect.map(
      refuseIf(objectionToSize({ text: text ?? "", images: [] })),
      () => cleanMessage(text ?? "") || null,
    );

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

  const send = Effect.fnUntraced(function* (given: Draft) {
    yield* refuseIf(objectionToSize(given) ?? (given.images.length > 0 && takesNoImages));
    const message = { text: cleanMessage(given.text), images: given.images };
    yield* refuseIf(
      message.text === "" &&
        message.images.length === 0 &&
        "The message is empty. Say what the agent is to do.",
    );
    yield* Effect.forEach(message.images, image);
    yield* refuseIf(
      conversation.holder !== null &&
        `This chat goes on in the terminal ${conversation.holder}. Say it there, or close that first.`,
    );
    yield* refuseIf(
      journal.record.queue.length >= limits.chatQueue &&
        `The queue holds at most ${limits.chatQueue} messages. Wait for some to go, or take some out.`,
    );

    const id = newId();
    conversation.enqueue(message, "composer", id);
    const isQueued = conversation.turn?.message?.id !== id;
    yield* journal.save;
    return { id, isQueued };
  });

  const keepDraft = Effect.fnUntraced(function* (draft: Draft) {
    yield* refuseIf(objectionToSize(draft));
    journal.update({ draft });
    yield* journal.flush;
  });

  const attach = Effect.fnUntraced(function* (base64: string) {
    yield* refuseIf(takesNoImages);
    const bytes = Buffer.from(base64, "base64");
    const mediaType = imageType(bytes);
    yield* refuseIf(
      bytes.length > limits.chatImageBytes &&
        `The image is over the limit of ${describeBytes(limits.chatImageBytes)}. Crop it, or scale it down.`,
    );
    if (mediaType === undefined) {
      return yield* refuse("That is not a PNG, JPEG, GIF or WebP image. Convert it to one of those.");
    }
    const id = createHash("sha256").update(bytes).digest("hex").slice(0, 32);
    yield* tables.keepImage(journal.id, id, { mediaType, data: bytes.toString("base64") });
    return id;
  });

  /** During a turn, or with no process, the next turn does it. */
  const applySettings = Effect.suspend(() =>
    conversation.turn === null && runner.running !== null ? conversation.warmUp() : Effect.void,
  ).pipe(Effect.uninterruptible, Effect.andThen(journal.save));

  const setPlanning = Effect.fnUntraced(function* (planning: boolean) {
    yield* checkPlanning(agent, planning);
    if (planning === journal.record.planning) {
      return;
    }
    yield* refuseIf(conversation.turn !== null && "The mode changes between turns. Stop this one, or wait.");
    yield* refuseIf(conversation.holder !== null && "This chat goes on in a terminal. Close that first.");
    journal.together(() => {
      journal.update({ planning, plansFor: null });
      timeline.settleAll(false);
      conversation.advance();
    });
    yield* applySettings;
  });

  const choose = Effect.fnUntraced(function* (setting: "model" | "thinking", typed: string) {
    const { offer } = journal.record;
    const id = findOffered(setting === "model" ? offer.models : offer.thinkingLevels, typed);
    if (id === undefined) {
      return yield* refuse(`${agent.name} offers no "${oneLine(typed, 60)}". Run \`ember chat ${setting}\`.`);
    }
    journal.update({ [setting]: id, offer: { ...offer, [setting]: id } });
    yield* applySettings;
  });

  const endOf = Effect.fnUntraced(function* (turn: number | undefined) {
    yield* journal.flush;
    const end = yield* tables.end(journal.id, turn ?? 0, turn ?? timeline.turn);
    const ended = timeline.turn - (conversation.turn === null ? 0 : 1);
    const next = ended === 0 ? "Wait for the first to end." : `Choose one from 1 to ${ended}.`;
    return end ?? (yield* refuse(`No such turn has ended in that chat. ${next}`));
  });

  return {
    state: () => conversation.state(),
    offer: () => journal.record.offer,
    news: newsOf({ journal, state: () => conversation.state(), draftEdition: () => draftEdition }),
    entries: (before, count) => journal.page(before, count),
    endOf,

    send,
    unqueue: (id) =>
      Effect.suspend(() => {
        const message = conversation.remove(id);
        return message === undefined
          ? refuse("That message is no longer in the queue: it may have been sent.")
          : Effect.as(journal.save, { text: message.text, images: message.images });
      }),
    stop: Effect.sync(() => conversation.stop()),
    retry: Effect.suspend(() => {
      const { error, isQueueHeld } = conversation.state();
      return error === null && !isQueueHeld
        ? refuse("Nothing has failed in that chat, and no message is held. Send one.")
        : Effect.sync(() => conversation.retry());
    }),
    keepDraft,
    attach,
    image,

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

    setPlanning,
    choose,
    tell(notice, toModel) {
      timeline.notice(notice);
      journal.update({ untold: [...journal.record.untold, toModel] });
    },
    insert: Effect.fnUntraced(function* (text) {
      const { draft } = journal.record;
      const joined = { ...draft, text: /\S$/.test(draft.text) ? `${draft.text} ${text}` : draft.text + text };
      yield* refuseIf(objectionToSize(joined));
      draftEdition += 1;
      yield* keepDraft(joined);
    }),
  };
}
