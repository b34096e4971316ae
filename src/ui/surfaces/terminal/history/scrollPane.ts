import type { Terminal } from "@xterm/xterm";
import type { Pane } from "../../../state/panes.ts";
import { perPane } from "./perPane.ts";
import { Scroller } from "./Scroller.ts";

export interface Scrolled {
  /** The end that the pane has reached, in the direction in which it was asked to go. */
  readonly end: "top" | "bottom" | null;
}

export const scrollerOf = perPane((pane) => new Scroller(pane));

/** Scrolls by whole rows, negative for up, through the terminal's buffer and the history on disk. */
export function scrollPane(pane: Pane, lines: number): Scrolled {
  return { end: lines === 0 ? null : scrollerOf(pane).scrollBy(lines) };
}

/** The pane's own terminal, or the history view while that covers it. The selection is this one's. */
export function shownTerminal(pane: Pane): Terminal {
  return scrollerOf(pane).shown.terminal;
}

/** Whether scrolling moves through the output, and is not a full-screen program's to handle. */
export function isScrollable(pane: Pane): boolean {
  return shownTerminal(pane).buffer.active.type === "normal";
}
