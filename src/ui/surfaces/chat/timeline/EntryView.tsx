import "./cards.css";
import "./messages.css";
import type { ReadonlySignal } from "@preact/signals";
import { Brain, Info } from "lucide-preact";
import type { Entry, NoticeEntry, TextEntry, UserEntry } from "../../../../domain/chat/entry.ts";
import { CopyButton } from "../../../kit/CopyButton.tsx";
import { Markdown } from "../../../kit/Markdown.tsx";
import { Prose } from "../../../kit/Prose.tsx";
import { t, tReceived } from "../../../state/translate.ts";
import { PlanCard } from "../asking/PlanCard.tsx";
import { QuestionCard } from "../asking/QuestionCard.tsx";
import { Thumbnails } from "../composer/images.tsx";
import { foldOf, Heading, ICON, type RowProps, SessionLink } from "./pieces.tsx";
import { ToolCard } from "./ToolCard.tsx";
import { TurnEnd } from "./TurnEnd.tsx";

/** A message with a pasted log is folded to about this much. */
const MESSAGE = { lines: 14, characters: 1400 };
const THOUGHT_PREVIEW_CHARACTERS = 200;

function Message({ chat, entry }: RowProps<UserEntry>) {
  const { text, images, from } = entry;
  const fold = foldOf(chat, entry.id);
  const start = text.slice(0, MESSAGE.characters).split("\n").slice(0, MESSAGE.lines).join("\n");
  const sender = { composer: null, brief: t("Sent as a brief"), ember: t("Said for you by Ember") }[from];

  return (
    <div class="chat-message" data-from={from}>
      {sender === null ? <span class="visually-hidden">{t("You said:")}</span> : <small>{sender}</small>}
      {text !== "" && <p>{fold.isOpen || start === text ? text : `${start}…`}</p>}
      {start !== text && (
        <button
          type="button"
          class="chat-more"
          data-key="Enter"
          aria-expanded={fold.isOpen}
          onClick={fold.toggle}
        >
          {fold.isOpen ? t("Show less") : t("Show all")}
        </button>
      )}
      <Thumbnails chat={chat} images={images} />
    </div>
  );
}

function Reply({ entry }: RowProps<TextEntry>) {
  return (
    <div class="chat-reply">
      <Markdown text={entry.text} offersCopy />
      {!entry.isStreaming && <CopyButton label={t("Copy as Markdown")} text={entry.text} />}
    </div>
  );
}

function Thinking({ chat, entry }: RowProps<TextEntry>) {
  const fold = foldOf(chat, entry.id);
  const preview = entry.text.slice(0, THOUGHT_PREVIEW_CHARACTERS).replaceAll("**", "");
  return (
    <div class="chat-step chat-thinking">
      <Heading fold={fold}>
        <Brain {...ICON} />
        <b>{entry.isStreaming ? t("Thinking…") : t("Thought")}</b>
        {!fold.isOpen && <span class="truncate">{preview}</span>}
      </Heading>
      {fold.isOpen && <Markdown class="chat-step-body" text={entry.text} />}
    </div>
  );
}

function Notice({ entry }: RowProps<NoticeEntry>) {
  return (
    <div class="chat-notice">
      <Info {...ICON} />
      <p>
        <Prose text={tReceived(entry.text)} />
      </p>
      <SessionLink session={entry.session} />
    </div>
  );
}

/** It reads a signal, so scrolling past it does not draw it again. */
export function EntryView({ chat, entry: { value: entry } }: RowProps<ReadonlySignal<Entry>>) {
  switch (entry.kind) {
    case "user":
      return <Message chat={chat} entry={entry} />;
    case "text":
      return <Reply chat={chat} entry={entry} />;
    case "thinking":
      return <Thinking chat={chat} entry={entry} />;
    case "tool":
      return <ToolCard chat={chat} entry={entry} />;
    case "question":
      return <QuestionCard chat={chat} entry={entry} />;
    case "plan":
      return <PlanCard chat={chat} entry={entry} />;
    case "notice":
      return <Notice chat={chat} entry={entry} />;
    case "end":
      return <TurnEnd chat={chat} entry={entry} />;
  }
}
