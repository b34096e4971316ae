import type { Pane } from "../../../state/panes.ts";

export interface Scrolled {
  /** The end that the pane has reached, in the direction in which it was asked to go. */
  readonly end: "top" | "bottom" | null;
}

/** Scrolls by whole rows, negative for up, through the terminal's buffer and the history on disk. */
export function scrollPane({ terminal }: Pane, lines: number): Scrolled {
  terminal.scrollLines(lines);
  const { viewportY, baseY } = terminal.buffer.active;
  if (lines < 0) {
    return { end: viewportY === 0 ? "top" : null };
  }
  return { end: lines > 0 && viewportY === baseY ? "bottom" : null };
}
