import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Terminal } from "@xterm/xterm";
import type { PaneId, SessionId } from "../../domain/session/session.ts";
import { activeCard } from "./sessions.ts";

export interface SnapshotMark {
  /** The host's absolute number for line 0 of the terminal's buffer, as the snapshot left it. */
  readonly firstLine: number;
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

/** For each session, the pane that last had the keyboard. */
export const chosenPanes = signal<ReadonlyMap<SessionId, PaneId>>(new Map());

/** While true, no pane asks for a new size. Set it for the length of a drag or a motion. */
export const isFitHeld = signal(false);

export const focusedPane = computed<Pane | null>(() => {
  const card = activeCard.value;
  const chosen = card && chosenPanes.value.get(card.id);
  const id = chosen && card.panes.includes(chosen) ? chosen : card?.panes[0];
  return openPanes.value.find((pane) => pane.id === id) ?? null;
});

export function choosePane(session: SessionId, pane: PaneId): void {
  if (chosenPanes.peek().get(session) !== pane) {
    chosenPanes.value = new Map(chosenPanes.peek()).set(session, pane);
  }
}

export function focusTerminal(): void {
  focusedPane.peek()?.terminal.focus();
}
