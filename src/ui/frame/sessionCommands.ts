import type { Card } from "../../domain/session/session.ts";
import { callHost, type WindowCommands } from "../state/commands.ts";
import { focusedPane, focusTerminal } from "../state/panes.ts";
import { activeCard, cards, renamingId, shownSessionId, showSession } from "../state/sessions.ts";

function activeIndex(): number {
  return cards.value.findIndex((card) => card.id === activeCard.value?.id);
}

function show(card: Card | undefined): void {
  if (card) {
    showSession(card.id);
    focusTerminal();
  }
}

function cycle(step: number): void {
  show(cards.value.at((activeIndex() + step) % cards.value.length));
}

async function moveBy(step: number): Promise<void> {
  const index = activeIndex() + step;
  if (cards.value[index]) {
    await callHost("move", { position: index + 1 });
  }
}

/** htop and mc use F2 themselves. An agent's full screen does not. */
function isFullScreenProgramFocused(): boolean {
  const pane = focusedPane.value;
  const isFullScreen = pane?.terminal.buffer.active.type === "alternate";
  return isFullScreen && activeCard.value?.agent === null && pane.element.contains(document.activeElement);
}

function toggleCardFocus(): void {
  if (document.activeElement?.closest(".sidebar")) {
    focusTerminal();
  } else {
    document.querySelector<HTMLElement>('.card-name[tabindex="0"]')?.focus();
  }
}

export const sessionCommands: WindowCommands = {
  new: { run: async (input) => showSession((await callHost("new", input)).id) },
  close: {
    run: (input) => callHost("close", input),
    // The key closes what is on screen, and never a session that a page hides.
    takesKey: () => shownSessionId.value !== null,
  },
  next: { run: () => cycle(1) },
  previous: { run: () => cycle(-1) },
  jump: { run: ({ position }) => show(cards.value[position - 1]) },
  cards: { run: toggleCardFocus },
  "card up": { run: () => moveBy(-1) },
  "card down": { run: () => moveBy(1) },
  "card rename": {
    run() {
      renamingId.value = activeCard.value?.id ?? null;
    },
    takesKey: () => !isFullScreenProgramFocused(),
  },
};
