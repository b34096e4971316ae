import type { PaneFeature } from "../openPane.ts";

/** A private part of xterm.js, whose version is pinned. */
interface Viewport {
  _sync(line?: number): void;
  scrollLines(count: number): void;
  scrollToLine(line: number, disableSmoothScroll?: boolean): void;
}

/**
 * xterm.js updates its scrollbar, and resets a timer, for every line that scrolls, which is most of
 * what short lines cost it. This leaves one update, after all the lines that arrived together.
 */
export const batchedScrolling: PaneFeature = ({ terminal }) => {
  const viewport = (terminal as unknown as { _core: { _viewport: Viewport } })._core._viewport;
  const sync = viewport._sync.bind(viewport);
  const scrollLines = viewport.scrollLines.bind(viewport);
  const scrollToLine = viewport.scrollToLine.bind(viewport);
  let isStale = false;

  function catchUp(): void {
    if (isStale) {
      isStale = false;
      sync();
    }
  }

  viewport._sync = (line) => {
    if (line !== undefined) {
      sync(line);
    } else if (!isStale) {
      isStale = true;
      queueMicrotask(catchUp);
    }
  };
  viewport.scrollLines = (count) => {
    catchUp();
    scrollLines(count);
  };
  viewport.scrollToLine = (line, disableSmoothScroll) => {
    catchUp();
    scrollToLine(line, disableSmoothScroll);
  };

  return () => {
    isStale = false;
  };
};
