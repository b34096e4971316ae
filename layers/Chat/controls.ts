/** What a person may do to an open chat. All that they give is checked here. */
import { createHash } from "node:crypto";
import * as Effect from "effect/Effect";
import type { OpenChat } from "../../services/Chat.ts";
import { imageType } from "../../src/domain/chat/image.ts";
import { cleanMessage, findOffered, objectionToSize } from "../../src/domain/chat/input.ts";
import type { Draft } from "../../src/domain/chat/state.ts";
import { describeBytes, limits } from "../../src/domain/limits.ts";
import { newId } from "../../src/domain/session/newId.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { answersOf } from "./answers.ts";
import type { Conversation } from "./Conversation.ts";
import { newsOf } from "./news.ts";
import { checkPlanning, refuse, refuseIf } from "./refusals.ts";
import type { Tables } from "./tables.ts";

export function controlsOf(conversation: Conversation, tables: Tables): OpenChat {
  const { agent, journal, runner } = conversation;
  const { timeline } = journal;
  const takesNoImages =
    !agent.chat.capabilities.images && `${agent.name} takes no images. Name a file instead.`;
  let draftEdition = 0;

  const image = (id: string) =>
    Effect.flatMap(tables.image(journal.id, id), (found) =>
      found ? Effect.succeed(found) : refuse(`This chat has no image "${oneLine(id, 40)}". Paste it again.`),
    );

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

    ...answersOf(conversation),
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
