/** What the rest of the window may ask of the chat on show. */
import { signal } from "@preact/signals";
import type { SessionId } from "../../domain/session/session.ts";

export interface ShownChat {
  readonly session: SessionId;
  focus(): void;
  /** False if nothing in it waits for the user. */
  goToAsking(): boolean;
  scrollLines(lines: number): void;
  scrollPages(pages: number): void;
  scrollToEnd(end: "top" | "bottom"): void;
  stepTurn(direction: 1 | -1): void;
  openPicker(setting: "model" | "thinking"): void;
}

export const shownChat = signal<ShownChat | null>(null);

/** An entry to go to, as soon as its chat is on show. */
export const wantedEntry = signal<{ readonly session: SessionId; readonly entry: number } | null>(null);
