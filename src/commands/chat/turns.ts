/** The commands of one conversation. */
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { Chat, type OpenChat } from "../../../services/Chat.ts";
import type { Sessions } from "../../../services/Sessions.ts";
import { noDraft } from "../../domain/chat/state.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import { limits } from "../../domain/limits.ts";
import type { SessionId } from "../../domain/session/session.ts";
import type { Handlers } from "../handlers.ts";
import { resolveSession } from "../resolveSession.ts";

export const resolveChat = Effect.fnUntraced(function* (reference: string | undefined, caller: Caller) {
  const session = yield* resolveSession(reference, caller);
  return { session, chat: yield* (yield* Chat).find(session.id) };
});

/** A window may ask before the chat is restored, or just after it has closed. */
export const chatNews = Effect.fnUntraced(
  function* (id: SessionId) {
    const { session, chat } = yield* resolveChat(id, {
      rights: "person",
      via: "window",
      session: id,
      cwd: null,
    });
    return Stream.interruptWhen(chat.news, session.untilClosed);
  },
  Effect.orElseSucceed(() => Stream.empty),
);

function onChat<Input extends { readonly session?: string }, Output, Failure>(
  act: (chat: OpenChat, input: Input) => Effect.Effect<Output, Failure>,
) {
  return (input: Input, caller: Caller) =>
    Effect.flatMap(resolveChat(input.session, caller), ({ chat }) => act(chat, input));
}

const nothing = Effect.as({});

function choose(chat: OpenChat, setting: "model" | "thinking", id: string | undefined) {
  return Effect.map(id === undefined ? Effect.void : chat.choose(setting, id), () => chat.offer());
}

export const chatTurnHandlers: Handlers<Chat | Sessions> = {
  "chat send": Effect.fnUntraced(function* ({ session, text, images = [] }, caller) {
    const { chat } = yield* resolveChat(session, caller);
    const sent = yield* chat.send({ text, images });
    // A script's message must not wipe what someone is typing.
    yield* caller.via === "window" ? Effect.ignore(chat.keepDraft(noDraft)) : Effect.void;
    return sent;
  }),
  "chat unqueue": onChat((chat, { message }) => chat.unqueue(message)),
  "chat stop": onChat((chat) => nothing(chat.stop)),
  "chat retry": onChat((chat) => nothing(chat.retry)),

  "chat allow": onChat((chat, { entry, always = false }) => nothing(chat.allow(entry, always))),
  "chat refuse": onChat((chat, { entry, reason }) => nothing(chat.refuse(entry, reason))),
  "chat answer": onChat((chat, { entry, answers }) => nothing(chat.answer(entry, answers ?? null))),
  "chat approve": onChat((chat, input) => nothing(chat.decidePlan(input.entry, { ...input, approve: true }))),
  "chat revise": onChat((chat, input) => nothing(chat.decidePlan(input.entry, { ...input, approve: false }))),

  "chat mode": onChat((chat, { mode }) => nothing(chat.setPlanning(mode === "plan"))),
  "chat model": onChat((chat, { use }) => choose(chat, "model", use)),
  "chat thinking": onChat((chat, { use }) => choose(chat, "thinking", use)),

  // The state is read first, so that the entries which it names are there.
  "chat entries": onChat((chat, { before, count = limits.chatPageEntries }) => {
    const state = chat.state();
    return Effect.map(chat.entries(before, count), (entries) => ({ entries, state }));
  }),
  "chat draft": onChat((chat, { text, images = [] }) => nothing(chat.keepDraft({ text, images }))),
  "chat attach": onChat((chat, { data }) => Effect.map(chat.attach(data), (id) => ({ id }))),
  "chat image": onChat((chat, { image }) => chat.image(image)),
  "chat history": Effect.fnUntraced(function* (input, caller) {
    const { session } = yield* resolveChat(input.session, caller);
    return yield* (yield* Chat).history(session.id);
  }),
};
