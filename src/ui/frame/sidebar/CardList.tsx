import { useSignalEffect } from "@preact/signals";
import { focusTerminal } from "../../state/panes.ts";
import { activeSessionId, cards, showSession } from "../../state/sessions.ts";
import { CardView } from "./CardView.tsx";
import { arrangedCards } from "./dragCard.ts";
import { Highlight } from "./Highlight.tsx";

/** With the keyboard on a card, the arrows show its neighbours and Esc returns to the terminal. */
function onKeyDown(event: KeyboardEvent): void {
  if (!(event.target instanceof Element) || !event.target.matches(".card-name")) {
    return;
  }
  if (event.key === "Escape") {
    focusTerminal();
    return;
  }

  const current = cards.value.findIndex((card) => card.id === activeSessionId.value);
  const last = cards.value.length - 1;
  const index = { ArrowDown: current + 1, ArrowUp: current - 1, Home: 0, End: last }[event.key];
  const card = index === undefined ? undefined : cards.value[index];
  if (card) {
    event.preventDefault();
    showSession(card.id);
    // After the pane has been drawn, since it takes the keyboard as it appears.
    queueMicrotask(() => cardElement(card.id)?.querySelector<HTMLElement>(".card-name")?.focus());
  }
}

function cardElement(id: string | null): HTMLElement | null {
  return document.querySelector(`.card[data-session="${CSS.escape(id ?? "")}"]`);
}

export function CardList() {
  useSignalEffect(() => cardElement(activeSessionId.value)?.scrollIntoView({ block: "nearest" }));

  return (
    <ul class="card-list" onKeyDown={onKeyDown}>
      <Highlight />
      {arrangedCards.value.map((card, index) => (
        <CardView key={card.id} card={card} index={index} />
      ))}
    </ul>
  );
}
