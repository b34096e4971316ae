import "./Stage.css";
import { effect, useComputed } from "@preact/signals";
import { Plus } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { LinkBar } from "../../frame/remote/LinkBar.tsx";
import { Button } from "../../kit/Button.tsx";
import { EmptyState } from "../../kit/EmptyState.tsx";
import { Keys } from "../../kit/Keys.tsx";
import { useLasting } from "../../kit/useLasting.ts";
import { covers } from "../../state/covers.ts";
import { chordFor } from "../../state/keyboard.ts";
import { browsedSession, focusedPane } from "../../state/panes.ts";
import { recentCards, shownSessionId } from "../../state/sessions.ts";
import { t } from "../../state/translate.ts";
import { ChatSurface } from "../chat/ChatSurface.tsx";
import { CoverView } from "../cover/CoverView.tsx";
import { followSwitches, SessionSlide } from "./motion/SessionSlide.tsx";
import { SessionView } from "./SessionView.tsx";

/** These keep their terminal while hidden, so going back to one is instant and finds it as it was. */
const KEPT_SESSIONS = 6;

/** Long enough for the session that a new window starts to arrive. */
const EMPTY_DELAY_MS = 300;

/** Where the keyboard is in use, a pane that appears must not take it. */
const HOLDS_KEYBOARD = "input, dialog";

function followFocusedPane(): void {
  const pane = focusedPane.value;
  const isBrowsed = pane?.session === browsedSession.peek() && document.activeElement?.matches(".card-name");
  if (pane?.visible.value && !isBrowsed && !document.activeElement?.closest(HOLDS_KEYBOARD)) {
    pane.terminal.focus();
  }
}

function NoSessions() {
  const text = t("Start one and run your agent in it. Its card will tell you when it needs you.");
  return (
    <EmptyState pose="idle" title={t("No sessions")} text={text}>
      <Button label={t("New session")} icon={Plus} tone="primary" command="new">
        {t("New session")}
      </Button>
      <Keys chord={chordFor("new")} />
    </EmptyState>
  );
}

export function Stage() {
  // In a fixed order: moving a terminal's element would lose its focus and its scroll position.
  const kept = useComputed(() =>
    recentCards.value.slice(0, KEPT_SESSIONS).sort((left, right) => left.id.localeCompare(right.id)),
  ).value;
  const isEmpty = useLasting(kept.length === 0, EMPTY_DELAY_MS);

  // Not `useSignalEffect`, which waits for a frame: the next key must reach the new pane.
  useLayoutEffect(() => effect(followFocusedPane), []);
  useLayoutEffect(followSwitches, []);

  return (
    <div class="stage">
      {kept.map((card) => {
        const isShown = card.id === shownSessionId.value;
        const cover = covers.value.get(card.id);
        return (
          <SessionSlide key={card.id} isShown={isShown}>
            {card.chat ? (
              <ChatSurface session={card.id} isShown={isShown && !cover} />
            ) : (
              <SessionView card={card} isShown={isShown && !cover} />
            )}
            {isShown && !cover && <LinkBar card={card} />}
            {isShown && cover && <CoverView session={card.id} cover={cover} />}
          </SessionSlide>
        );
      })}
      {isEmpty && <NoSessions />}
    </div>
  );
}
