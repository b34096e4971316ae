import * as Effect from "effect/Effect";
import { Sessions } from "../../services/Sessions.ts";
import { Terminals } from "../../services/Terminals.ts";
import { nameOf } from "../../src/domain/chat/record.ts";
import type { Caller } from "../../src/domain/commands/caller.ts";
import type { HostedChat } from "./hostChat.ts";
import { refuse } from "./refusals.ts";

/** Hands a chat's conversation to its CLI in a terminal, or gives the terminal that has it. */
export const openInTerminal = Effect.fnUntraced(function* (chat: HostedChat, caller: Caller) {
  const sessions = yield* Sessions;
  const terminals = yield* Terminals;
  const { conversation } = chat;
  const { agent, journal, holder } = conversation;
  const { id } = journal;
  const { cwd, planning, conversation: held } = journal.record;
  const present = (yield* sessions.list).find((session) => session.id === holder && holder !== id);
  if (present !== undefined) {
    return present;
  }
  if (!agent.chat.capabilities.terminal || agent.attach.resume === undefined) {
    return yield* refuse(`${agent.name} cannot open a chat's conversation in a terminal. Go on in the chat.`);
  }
  if (conversation.turn !== null || conversation.holder !== null) {
    return yield* refuse("The chat is at work. Stop its turn, or wait for the end.");
  }
  if (planning) {
    return yield* refuse("A terminal would end plan mode. Approve a plan, or turn plan mode off, first.");
  }
  if (held === null) {
    return yield* refuse(`${agent.name} has no conversation to open yet. Send a message first.`);
  }

  conversation.setHolder(id);
  yield* conversation.runner.sleep;
  const program = { kind: "agent", agent, args: [] } as const;
  const terminal = yield* terminals
    .create({ program, conversation: held, folder: cwd, name: nameOf(journal.record), caller })
    .pipe(Effect.onError(() => Effect.sync(() => conversation.setHolder(null))));
  chat.handedTo = terminal.id;
  journal.timeline.notice("Continued in a terminal.", terminal.id);
  conversation.setHolder(terminal.id);
  return terminal;
}, Effect.uninterruptible);
