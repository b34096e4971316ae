/** What a chat must know of other sessions: its own name, its sub-agents, its parent and its terminal. */
import type { Session } from "../../services/Sessions.ts";
import type { Card } from "../../src/domain/session/session.ts";
import type { HostedChat } from "./hostChat.ts";

export interface Neighbours {
  readonly cards: ReadonlyArray<Card>;
  readonly sessions: ReadonlyArray<Session>;
}

/** The call that starts a session is still under way when its card appears. */
function linkSubAgents({ conversation, children }: HostedChat, { cards }: Neighbours): void {
  const { id, timeline } = conversation.journal;
  for (const child of cards.filter((card) => card.parent === id && !children.has(card.id))) {
    children.add(child.id);
    const calls = timeline.running().filter(({ session }) => session === null);
    const call = calls.find(({ tool }) => tool.kind === "subagent") ?? calls.at(-1);
    if (call !== undefined) {
      timeline.put({ ...call, session: child.id });
    }
  }
}

/** Only an approval ends it. A parent that was closed has approved nothing. */
function followParent({ conversation }: HostedChat, { cards }: Neighbours): void {
  const { journal, turn } = conversation;
  const parent = cards.find(({ id }) => id === journal.record.plansFor);
  if (parent?.chat?.planning === false && turn === null) {
    journal.update({ planning: false, plansFor: null });
  }
}

/** Two processes that write to one conversation would each lose the other's turns. */
function followTerminal(chat: HostedChat, { sessions }: Neighbours): void {
  const { conversation } = chat;
  const { journal, agent, holder } = conversation;
  if (holder === journal.id || conversation.turn !== null || journal.record.conversation === null) {
    return;
  }

  const holds = ({ id, driver }: Session) =>
    id === chat.handedTo
      ? driver.state().status.state !== "exited"
      : driver
          .conversations?.()
          .some((held) => held.agent === agent.id && held.id === journal.record.conversation);
  const terminal = sessions.find((session) => session.id !== journal.id && holds(session))?.id ?? null;
  if (terminal === holder) {
    return;
  }
  if (terminal === null) {
    chat.handedTo = null;
    journal.timeline.notice(
      `Back from the terminal. ${agent.name} knows what was said there; this timeline does not.`,
    );
  }
  conversation.setHolder(terminal);
  if (terminal !== null) {
    chat.fork(conversation.runner.sleep);
  }
}

export function followNeighbours(chat: HostedChat, neighbours: Neighbours): void {
  const { journal } = chat.conversation;
  const own = neighbours.cards.find(({ id }) => id === journal.id);
  if (own === undefined) {
    return;
  }
  if (own.givenName !== journal.record.givenName) {
    journal.update({ givenName: own.givenName });
  }
  linkSubAgents(chat, neighbours);
  followParent(chat, neighbours);
  followTerminal(chat, neighbours);
}
