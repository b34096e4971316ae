import "./chat.css";
import { effect, untracked } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SessionId } from "../../../domain/session/session.ts";
import { EmptyState } from "../../kit/EmptyState.tsx";
import { useLasting } from "../../kit/useLasting.ts";
import { type ShownChat, shownChat, wantedEntry } from "../../state/chats.ts";
import { takeEarlyWords } from "../../state/earlyWords.ts";
import { t } from "../../state/translate.ts";
import { type ChatModel, modelOf } from "./ChatModel.ts";
import { Composer } from "./composer/Composer.tsx";
import { attachImages } from "./composer/images.tsx";
import { Queue } from "./composer/Queue.tsx";
import { Standing } from "./Standing.tsx";
import { TurnDialogs } from "./TurnDialogs.tsx";
import { Timeline } from "./timeline/Timeline.tsx";

const LINE_HEIGHT = 20;
const SLOW_LOAD_MS = 600;

/** Where the keyboard is in use, a chat that appears must not take it. */
const HOLDS_KEYBOARD = "input, dialog";

function controlsOf(chat: ChatModel, view: HTMLElement): ShownChat {
  const { scroller, entries, session } = chat;
  return {
    session,
    focus: () => chat.focusComposer(),
    goToAsking: () => chat.goToAsking(),
    scrollLines: (lines) => scroller.scrollBy(lines * LINE_HEIGHT),
    scrollPages: (pages) => scroller.scrollPages(pages),
    scrollToEnd: (end) => (end === "top" ? scroller.scrollToTop() : scroller.follow()),
    async stepTurn(direction) {
      const message = await entries.messageBeside(scroller.place(direction), direction);
      if (message !== undefined) {
        scroller.goTo(message, "start");
      } else if (direction === 1) {
        scroller.follow();
        chat.focusComposer();
      }
    },
    openPicker(setting) {
      const button = view.querySelector<HTMLElement>(`.chat-picker-${setting}:enabled`);
      if (button === null) {
        throw new Error(t("{agent} offers no such choice now.", { agent: chat.agentName.peek() }));
      }
      button.click();
    },
  };
}

async function reveal(chat: ChatModel, id: number): Promise<void> {
  wantedEntry.value = null;
  await chat.entries.need(id - 20, id + 20);
  chat.kept(id, "open", false).value = true;
  chat.scroller.goTo(id, "start");
}

/** Only the chat on show is watched. Gives the function that ends it. */
function show(chat: ChatModel, view: HTMLElement): () => void {
  const controls = controlsOf(chat, view);
  shownChat.value = controls;
  const words = takeEarlyWords();
  if (words !== "") {
    chat.composer.change({ text: chat.composer.draft.peek().text + words });
  }
  if (!document.activeElement?.closest(HOLDS_KEYBOARD)) {
    chat.focusComposer();
  }

  // The keyboard falls to the body when a button that had it goes, as when the inbox answers its card.
  function rescueKeyboard({ target, key, ctrlKey, metaKey }: KeyboardEvent): void {
    if (target === document.body && !ctrlKey && !metaKey && /^(?:.|Escape)$/u.test(key)) {
      chat.focusComposer();
    }
  }
  window.addEventListener("keydown", rescueKeyboard);
  const stopWatching = chat.watch();
  const stopRevealing = effect(() => {
    const wanted = wantedEntry.value;
    if (wanted?.session === chat.session && wanted.entry <= chat.entries.count.value) {
      void untracked(() => reveal(chat, wanted.entry));
    }
  });

  return () => {
    window.removeEventListener("keydown", rescueKeyboard);
    stopWatching();
    stopRevealing();
    chat.composer.save();
    chat.dialog.value = null;
    if (shownChat.peek() === controls) {
      shownChat.value = null;
    }
  };
}

function Beginning({ chat }: { readonly chat: ChatModel }) {
  const state = chat.state.value;
  const isSlow = useLasting(state === null, SLOW_LOAD_MS);
  if (state === null) {
    return isSlow ? <EmptyState pose="idle" title={t("Loading…")} text="" /> : null;
  }

  const agent = chat.agentName.value;
  return state.planning ? (
    <EmptyState
      pose="idle"
      title={t("Plan with {agent}", { agent })}
      text={t("Say what you want. It reads and proposes a plan, and writes nothing until you approve.")}
    />
  ) : (
    <EmptyState
      pose="idle"
      title={t("Chat with {agent}", { agent })}
      text={t("Say what you want done. Type `@` to name a file or `/` for a command, or paste an image.")}
    />
  );
}

export function ChatView({ session, isShown }: { readonly session: SessionId; readonly isShown: boolean }) {
  const [chat] = useState(() => modelOf(session));
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (isShown ? show(chat, element.current as HTMLElement) : undefined), [isShown]);

  function onDrop(event: DragEvent): void {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) {
      event.preventDefault();
      void attachImages(chat, files);
      chat.focusComposer();
    }
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keyboard has paste, and a button
    <div
      ref={element}
      class="chat"
      onDragOver={(event) => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
      onDrop={onDrop}
    >
      <div class="chat-above">
        {chat.entries.count.value === 0 ? <Beginning chat={chat} /> : <Timeline chat={chat} />}
      </div>
      <div class="chat-dock">
        <Standing chat={chat} />
        <Queue chat={chat} />
        <Composer chat={chat} />
      </div>
      <TurnDialogs chat={chat} />
    </div>
  );
}
