import "./composer.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { describeBytes, limits } from "../../../../domain/limits.ts";
import { OPTIONS_ID, Options } from "../../../frame/palette/Picker.tsx";
import { MessageField } from "../../../kit/MessageField.tsx";
import { callHost, describeFailure, runCommand } from "../../../state/commands.ts";
import { showToast } from "../../../state/toasts.ts";
import { t } from "../../../state/translate.ts";
import type { ChatModel } from "../ChatModel.ts";
import { attachImages, Thumbnails } from "./images.tsx";
import { takeBack } from "./Queue.tsx";
import { Toolbar } from "./Toolbar.tsx";
import { useCompletions } from "./useCompletions.ts";
import { useHistory } from "./useHistory.ts";

function placeholderOf(chat: ChatModel): string {
  const { asking = [], planning = false } = chat.state.value ?? {};
  const agent = chat.agentName.value;
  if (asking.length > 0) {
    return t("{agent} is waiting for you. Press Enter to go there.", { agent });
  }
  if (chat.isBusy.value) {
    return t("Queue a message, or press Esc to stop");
  }
  return planning ? t("Say what to plan") : t("Message {agent}", { agent });
}

/** The composer empties at once. A message that does not get through comes back to it. */
async function send(chat: ChatModel): Promise<void> {
  if (new Blob([chat.composer.draft.peek().text]).size > limits.briefBytes) {
    const limit = describeBytes(limits.briefBytes);
    const message = t("A message may be {limit}. Put the text in a file, and name that with @.", { limit });
    showToast({ tone: "error", message });
    return;
  }

  const message = chat.composer.take();
  chat.scroller.follow();
  try {
    await callHost("chat send", { session: chat.session, ...message });
  } catch (failure) {
    chat.composer.putBack(message);
    showToast({ tone: "error", message: describeFailure(failure) });
  }
  // Only now, since the host empties its draft as it takes the message.
  chat.composer.bringBack();
}

export function Composer({ chat }: { readonly chat: ChatModel }) {
  const { composer, field, scroller, session } = chat;
  const history = useHistory(chat);
  const { images } = composer.draft.value;
  const text = history.recalled ?? composer.draft.value.text;
  const isEmpty = text.trim() === "" && images.length === 0;

  const [caret, setCaret] = useState<number | null>(null);
  const wantedCaret = useRef<number | null>(null);
  const completions = useCompletions(chat, text, history.recalled === null ? caret : null, (next, place) => {
    wantedCaret.current = place;
    setCaret(place);
    composer.change({ text: next });
  });
  useLayoutEffect(() => {
    if (wantedCaret.current !== null) {
      field.current?.setSelectionRange(wantedCaret.current, wantedCaret.current);
      wantedCaret.current = null;
    }
  });

  const readCaret = () => setCaret(field.current?.selectionStart ?? null);
  function write(next: string): void {
    if (history.recalled !== null) {
      composer.setAside();
    }
    history.leave();
    composer.change({ text: next });
    if (next === "" && images.length === 0) {
      composer.bringBack();
    }
    readCaret();
  }

  function onSend(): void {
    if (isEmpty) {
      chat.goToAsking();
    } else if (chat.uploads.peek() === 0) {
      write(text);
      void send(chat);
    }
  }

  /** Up and Down are the caret's, unless it has nowhere to go or an earlier message is on show. */
  function onArrow(event: KeyboardEvent, direction: 1 | -1): void {
    const { selectionEnd = 0 } = field.current ?? {};
    const isWalking = history.recalled !== null && selectionEnd === text.length;
    const queued = chat.state.peek()?.queue.findLast(({ from }) => from === "composer");
    if (direction === 1 && isEmpty && queued !== undefined) {
      event.preventDefault();
      void takeBack(chat, queued);
    } else if (isWalking || (direction === 1 && selectionEnd === 0)) {
      event.preventDefault();
      void history.step(direction);
    }
  }

  function onKey(event: KeyboardEvent): void {
    const { key } = event;
    completions.onKey(event);
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) {
      return;
    }

    if (key === "ArrowUp" || key === "ArrowDown") {
      onArrow(event, key === "ArrowUp" ? 1 : -1);
    } else if (key === "PageUp" || key === "PageDown") {
      event.preventDefault();
      scroller.scrollPages(key === "PageUp" ? -1 : 1);
    } else if (key === "Escape" && history.recalled !== null) {
      history.leave();
    } else if (key === "Escape" && !event.repeat && chat.canStop.peek()) {
      void runCommand("chat stop", { session });
    }
  }

  function onPaste(event: ClipboardEvent): void {
    const files = [...(event.clipboardData?.files ?? [])];
    // A spreadsheet or a word processor puts a picture of the text beside the text.
    const types = event.clipboardData?.types ?? [];
    if (files.length > 0 && !(types.includes("text/plain") && types.includes("text/html"))) {
      event.preventDefault();
      void attachImages(chat, files);
    }
  }

  function removeImage(image: string): void {
    composer.change({ images: images.filter((other) => other !== image) });
    chat.focusComposer();
  }

  const { options, selected, note } = completions;
  return (
    <div class="chat-composer">
      {(options.length > 0 || note !== null) && (
        <div class="chat-completions">
          <Options
            label={completions.isFile ? t("Files") : t("Commands")}
            options={options}
            selected={selected}
            onSelect={completions.select}
            onChoose={completions.choose}
          />
          {note !== null && <p role="status">{note}</p>}
        </div>
      )}
      <Thumbnails chat={chat} images={images} onRemove={removeImage} />
      <MessageField
        field={field}
        label={t("Message")}
        placeholder={placeholderOf(chat)}
        text={text}
        canSend
        onText={write}
        onSend={onSend}
        onKey={onKey}
        attributes={{
          "aria-autocomplete": "list",
          "aria-controls": options.length > 0 ? OPTIONS_ID : undefined,
          "aria-activedescendant": options.length > 0 ? `${OPTIONS_ID}-${selected}` : undefined,
          onPaste,
          onKeyUp: ({ key }) => /^(?:Arrow|Home|End)/.test(key) && readCaret(),
          onClick: readCaret,
          onBlur: () => {
            setCaret(null);
            composer.save();
          },
        }}
      />
      <Toolbar chat={chat} isEmpty={isEmpty} onSend={onSend} />
    </div>
  );
}
