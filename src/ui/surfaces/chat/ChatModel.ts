import { computed, type Signal, signal } from "@preact/signals";
import { noOffer } from "../../../domain/chat/capabilities.ts";
import type { ChatState } from "../../../domain/chat/state.ts";
import type { SessionId } from "../../../domain/session/session.ts";
import { cardOf } from "../../state/panes.ts";
import { cards } from "../../state/sessions.ts";
import { watchTopic } from "../../state/watchTopic.ts";
import { DraftKeeper } from "./composer/DraftKeeper.ts";
import { Entries } from "./Entries.ts";
import { Scroller } from "./timeline/Scroller.ts";

export interface OpenDialog {
  readonly kind: "branch" | "restore";
  readonly turn: number;
}

/** All that this window knows of one chat. It outlasts the view, so that coming back finds it as it was. */
export class ChatModel {
  readonly session: SessionId;
  readonly entries: Entries;
  readonly scroller: Scroller;
  readonly composer: DraftKeeper;
  /** Null until the host has answered. */
  readonly state = signal<ChatState | null>(null);
  readonly offer = signal(noOffer);
  readonly dialog = signal<OpenDialog | null>(null);
  readonly folder = computed(() => cardOf(this.session)?.cwd ?? "");
  readonly agentName = computed(() => cardOf(this.session)?.agent?.name ?? "");
  readonly isBusy = computed(() => /^(?:working|stopping)$/.test(this.state.value?.phase ?? ""));
  readonly canStop = computed(() => /^(?:starting|working)$/.test(this.state.value?.phase ?? ""));
  /** Images that are on their way to the host. The message waits for them. */
  readonly uploads = signal(0);
  /** The composer's field, while the view is there. */
  readonly field: { current: HTMLTextAreaElement | null } = { current: null };

  readonly #kept = new Map<string, Signal<unknown>>();

  constructor(session: SessionId) {
    this.session = session;
    this.entries = new Entries(session);
    this.scroller = new Scroller(this.entries);
    this.composer = new DraftKeeper(session);
  }

  /** Gives the function that ends it. */
  watch(): () => void {
    return watchTopic({ topic: "chat", session: this.session }, (event) => {
      if (event.topic !== "chat") {
        return;
      }
      const { news } = event;
      this.entries.receive(news);
      this.state.value = news.state ?? this.state.peek();
      this.offer.value = news.offer ?? this.offer.peek();
      if (news.draft !== undefined) {
        this.composer.receive(news.draft, news.isFresh);
      }
    });
  }

  /** A row's own state, such as a half-written comment. A row is drawn anew each time it comes into view. */
  kept<Value>(entry: number, name: string, initial: Value): Signal<Value> {
    const key = `${entry} ${name}`;
    const value = this.#kept.get(key) ?? signal(initial);
    this.#kept.set(key, value);
    return value as Signal<Value>;
  }

  focusComposer(): void {
    this.field.current?.focus({ preventScroll: true });
  }

  /** Gives the keyboard to the oldest entry that waits for the user, other than `except`. */
  goToAsking(except?: number): boolean {
    const id = this.state.peek()?.asking.find((asking) => asking !== except);
    if (id !== undefined) {
      this.scroller.goTo(id);
    }
    return id !== undefined;
  }
}

const models = new Map<SessionId, ChatModel>();

cards.subscribe((open) => {
  for (const session of models.keys()) {
    if (!open.some(({ id }) => id === session)) {
      models.delete(session);
    }
  }
});

export function modelOf(session: SessionId): ChatModel {
  const model = models.get(session) ?? new ChatModel(session);
  models.set(session, model);
  return model;
}
