import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { browsedSession, focusTerminal } from "../../state/panes.ts";
import { activeSessionId, cards, showSession } from "../../state/sessions.ts";
import { cardRows, visibleCards } from "../project/cardRows.ts";
import { ProjectBar } from "../project/ProjectBar.tsx";
import { Heading } from "../workspace/Heading.tsx";
import { CardView } from "./CardView.tsx";
import { Highlight } from "./Highlight.tsx";
import { keepInView } from "./keepInView.ts";

/** With the keyboard on a card, the arrows show its neighbours and Esc returns to the terminal. */
function onKeyDown(event: KeyboardEvent): void {
  if (!(event.target instanceof Element) || !event.target.matches(".card-name")) {
    return;
  }
  if (event.key === "Escape") {
    focusTerminal();
    return;
  }

  const current = visibleCards.value.findIndex((card) => card.id === activeSessionId.value);
  const last = visibleCards.value.length - 1;
  const index = { ArrowDown: current + 1, ArrowUp: current - 1, Home: 0, End: last }[event.key];
  const card = index === undefined ? undefined : visibleCards.value[index];
  if (card) {
    event.preventDefault();
    browsedSession.value = card.id;
    showSession(card.id);
    // After a chat or a cover has been drawn, since it takes the keyboard as it appears.
    queueMicrotask(() => cardElement(card.id)?.querySelector<HTMLElement>(".card-name")?.focus());
  }
}

function cardElement(id: string | null): HTMLElement | null {
  return document.querySelector(`.card[data-session="${CSS.escape(id ?? "")}"]`);
}

export function CardList() {
  const list = useRef<HTMLUListElement>(null);
  const keeper = useRef<ReturnType<typeof keepInView>>(null);
  useLayoutEffect(() => {
    keeper.current = keepInView(list.current as HTMLElement, () => cardElement(activeSessionId.peek()));
    return keeper.current.stop;
  }, []);
  useSignalEffect(() => {
    if (activeSessionId.value !== null) {
      keeper.current?.reveal();
    }
  });

  // A card springs to its place when its index changes, so the index counts every row that takes room.
  let index = 0;
  const rows = cardRows.value.map((row) => {
    switch (row.kind) {
      case "card":
        return <CardView key={row.key} card={row.card} index={index++} depth={row.depth} />;
      case "workspace":
        index++;
        return <Heading key={row.key} workspace={row.workspace} depth={row.depth} />;
      case "heading":
        index++;
        return (
          <li key={row.key} class="card-group truncate">
            {row.name}
          </li>
        );
      default:
        // It keeps its place unseen, so that a card that is dragged lands at the right position.
        return <li key={row.key} class="card card-filtered" />;
    }
  });

  return (
    <>
      <ProjectBar hiddenCount={cards.value.length - visibleCards.value.length} />
      <ul ref={list} class="card-list" onKeyDown={onKeyDown}>
        <Highlight />
        {rows}
      </ul>
    </>
  );
}
