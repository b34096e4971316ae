import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Terminal } from "@xterm/xterm";
import { withActive } from "../../domain/pane/arrange.ts";
import type { PaneSummary } from "../../domain/pane/summary.ts";
import type { Card, Layout, PaneId, SessionId } from "../../domain/session/session.ts";
import { shownChat } from "./chats.ts";
import { callHost } from "./commands.ts";
import { isShownCovered } from "./covers.ts";
import { foreseeLayout, layoutOf } from "./layouts.ts";
import { activeCard, cards, shownSessionId } from "./sessions.ts";

export interface SnapshotMark {
  /** The host's absolute number for line 0 of the terminal's buffer, as the snapshot left it. */
  readonly firstLine: number;
  readonly startsInsideLine: boolean;
  readonly complete: boolean;
}

/** A pane that has a terminal in this window, shown or not. */
export interface Pane {
  readonly id: PaneId;
  readonly session: SessionId;
  readonly terminal: Terminal;
  /** The `[data-pane]` element: positioned, and the terminal's padding is inside it. */
  readonly element: HTMLElement;
  readonly visible: ReadonlySignal<boolean>;
  /** Set each time a snapshot has replaced the buffer, before any later byte is parsed. */
  readonly snapshot: ReadonlySignal<SnapshotMark | null>;
  /** Sends text to the program as it is, without `terminal.onData` hearing of it. */
  send(text: string): void;
}

export const openPanes = signal<ReadonlyArray<Pane>>([]);

/** While true, no pane asks for a new size. Set it for the length of a drag or a motion. */
export const isFitHeld = signal(false);

/** Null under a cover, so that nothing is pasted into a shell that cannot be seen. */
export const focusedPane = computed<Pane | null>(() => {
  const card = isShownCovered.value ? null : activeCard.value;
  const id = card && layoutOf(card)?.active;
  return openPanes.value.find((pane) => pane.id === id) ?? null;
});

/** The session on screen, if it has more than one pane. */
export const shownSplit = computed<{ readonly card: Card; readonly layout: Layout } | null>(() => {
  const card = shownSessionId.value === null || isShownCovered.value ? null : activeCard.value;
  const layout = card && layoutOf(card);
  return card && layout && card.panes.length > 1 ? { card, layout } : null;
});

export function cardOf(session: SessionId): Card | undefined {
  return cards.value.find((card) => card.id === session);
}

export function summaryOf(pane: Pane): PaneSummary | undefined {
  return cardOf(pane.session)?.paneSummaries?.find((summary) => summary.id === pane.id);
}

/** Gives a pane the keyboard: here at once, and then in the host, whose word is the one that lasts. */
export async function choosePane(session: SessionId, pane: PaneId): Promise<void> {
  const card = cardOf(session);
  const layout = card && layoutOf(card);
  if (card && layout && layout.active !== pane) {
    await foreseeLayout(card, withActive(layout, pane), () =>
      callHost("pane focus", { where: pane, session }),
    );
  }
}

/** The session whose card the arrows have reached. Its pane may appear late, and leaves them the keyboard. */
export const browsedSession = signal<SessionId | null>(null);

/** Or the view that covers it, or a chat's composer. */
export function focusTerminal(): void {
  browsedSession.value = null;
  const cover = document.querySelector<HTMLElement>(".cover");
  const typedIn =
    cover?.querySelector<HTMLElement>("[contenteditable], .early-field") ??
    cover?.querySelector<HTMLElement>('input:not([type="checkbox"])');
  (typedIn ?? cover ?? focusedPane.peek()?.terminal ?? shownChat.peek())?.focus();
}
