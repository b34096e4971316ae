import "./timeline.css";
import { ArrowDown } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { describeDuration } from "../../../../domain/blocks/duration.ts";
import { Button } from "../../../kit/Button.tsx";
import { Cinder } from "../../../kit/Cinder.tsx";
import { cardOf } from "../../../state/panes.ts";
import { locale, t } from "../../../state/translate.ts";
import type { ChatModel } from "../ChatModel.ts";
import { EntryView } from "./EntryView.tsx";
import { onTimelineKey } from "./timelineKeys.ts";

/** Shorter than this, a turn's time is not worth a redraw. */
const TIMED_FROM_SECONDS = 10;

function Elapsed({ since }: { readonly since: number }) {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.floor((Date.now() - since) / 1000);
  return seconds < TIMED_FROM_SECONDS ? null : <span>{describeDuration(seconds * 1000, locale.value)}</span>;
}

function Activity({ chat }: { readonly chat: ChatModel }) {
  const { phase, asking = [] } = chat.state.value ?? {};
  const since = cardOf(chat.session)?.status.since;
  const words = { starting: t("Starting…"), working: t("Working…"), stopping: t("Stopping…") }[
    phase as string
  ];
  if (words === undefined || asking.length > 0) {
    return null;
  }
  return (
    <div class="chat-activity chat-column">
      <Cinder pose="working" size={20} />
      {words}
      {phase === "working" && since !== undefined && <Elapsed since={since} />}
    </div>
  );
}

function BackToEnd({ chat }: { readonly chat: ChatModel }) {
  if (chat.scroller.isFollowing.value) {
    return null;
  }
  const [asking] = chat.state.value?.asking ?? [];
  const { startIndex = 0, endIndex = 0 } = chat.scroller.list.range ?? {};
  void chat.scroller.version.value;
  if (asking !== undefined && asking > startIndex && asking <= endIndex + 1) {
    return null;
  }

  const label = asking === undefined ? t("Go to the latest") : t("Waiting for you");
  return (
    <Button
      class={`chat-to-end ${asking === undefined ? "" : "needs-you"}`}
      label={label}
      icon={ArrowDown}
      tone="plain"
      command={asking === undefined ? "scroll bottom" : "approvals"}
      onClick={() => {
        if (!chat.goToAsking()) {
          chat.scroller.follow();
          chat.focusComposer();
        }
      }}
    >
      {label}
    </Button>
  );
}

/** Draws only the rows in view. */
export function Timeline({ chat }: { readonly chat: ChatModel }) {
  const { scroller, entries } = chat;
  const element = useRef<HTMLElement>(null);
  const rows = scroller.rows();
  void entries.arrivals.value;

  useLayoutEffect(() => scroller.attach(element.current as HTMLElement), []);
  useLayoutEffect(() => scroller.settle());

  function onFocusIn({ target }: FocusEvent): void {
    const id = (target as HTMLElement).closest<HTMLElement>("[data-entry]")?.dataset.entry;
    scroller.cursor.value = id === undefined ? null : Number(id);
  }

  function onFocusOut({ relatedTarget }: FocusEvent): void {
    if (relatedTarget === chat.field.current) {
      scroller.cursor.value = null;
    }
  }

  /** As in a terminal, a click that selects nothing leaves the keyboard ready to type. */
  function onClick({ target }: MouseEvent): void {
    const isOnControl = (target as Element).closest("button, a, input, textarea, label, .chat-asking");
    if (!isOnControl && document.getSelection()?.isCollapsed !== false) {
      chat.focusComposer();
    }
  }

  return (
    <>
      <section
        ref={element}
        class="chat-timeline"
        aria-label={t("Timeline")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        onScroll={() => scroller.onScroll()}
        onKeyDown={(event) => onTimelineKey(chat, event)}
        onFocusIn={onFocusIn}
        onFocusOut={onFocusOut}
        onClick={onClick}
      >
        <div class="chat-rows" style={{ height: `${scroller.list.getTotalSize()}px` }}>
          {rows.map(({ index, start }) => {
            const entry = entries.signalOf(index + 1);
            return entry === undefined ? (
              <div
                key={`missing ${index}`}
                class="chat-row chat-column"
                aria-busy="true"
                style={{ top: `${start}px` }}
              />
            ) : (
              <article
                key={index}
                ref={scroller.list.measureElement}
                class="chat-row chat-column"
                data-index={index}
                data-entry={index + 1}
                tabIndex={-1}
                style={{ top: `${start}px` }}
              >
                <EntryView chat={chat} entry={entry} />
              </article>
            );
          })}
          <div role="status">
            <Activity chat={chat} />
          </div>
        </div>
      </section>
      <BackToEnd chat={chat} />
    </>
  );
}
