import type { Pane } from "../../../state/panes.ts";
import { findInBuffer, findInHistory, type Landmark, takeLandmark } from "../history/landmark.ts";
import type { Place } from "../history/NumberedRows.ts";
import { scrollerOf } from "../history/scrollPane.ts";
import { holdPicture, setTopRow } from "../history/xtermInternals.ts";
import type { PaneFeature } from "../openPane.ts";

const ERASE_SCROLLBACK = 3;

const SEARCH_INTERVAL_MS = 30;
/** How long a program gets to draw its text again. */
const PATIENCE_MS = 1500;

/** Goes to a place, and until its lines have come from the host, goes on showing what was there. */
async function returnTo(pane: Pane, place: Place): Promise<boolean> {
  const scroller = scrollerOf(pane);
  const arrival = scroller.goTo(place);
  if (!scroller.isWaiting.peek()) {
    return arrival;
  }
  holdPicture(pane.terminal, true);
  // Each glimpse of a flood begins with a reset, which lets go of the picture.
  const holding = pane.terminal.onWriteParsed(() => holdPicture(pane.terminal, true));
  const isKept = await arrival;
  holding.dispose();
  holdPicture(pane.terminal, false);
  return isKept;
}

/** When the lines in view leave the top of a full buffer, the history view takes over. */
function holdThroughTrimming(pane: Pane): void {
  const scroller = scrollerOf(pane);
  const { live } = scroller;
  let trimmed: Place | undefined;
  let scrolls = live.scrolls;

  live.beforeViewTrimmed.listen(() => {
    trimmed ??= scroller.isInOwnTerminal ? live.firmPlaceAt(0) : undefined;
  });
  pane.terminal.onWriteParsed(() => {
    if (trimmed !== undefined) {
      void returnTo(pane, trimmed);
    } else if (live.scrolls !== scrolls && scroller.isInOwnTerminal && !scroller.isAtBottom) {
      scroller.prepare();
    }
    trimmed = undefined;
    scrolls = live.scrolls;
  });
}

/** xterm keeps the number of the top row through a reflow, and so shows other text there. */
function holdThroughResizing(pane: Pane): void {
  const scroller = scrollerOf(pane);
  let before: { readonly line: number; readonly cells: number } | undefined;

  scroller.live.beforeResize.listen(() => {
    const { live, top } = scroller;
    const isFirm = !scroller.isInOwnTerminal || live.hasStartOf(top.line);
    const { line, offset } = isFirm ? top : live.firmPlaceAt(live.topRow);
    before = scroller.isAtBottom ? undefined : { line, cells: offset * pane.terminal.cols };
  });
  scroller.live.afterResize.listen(() => {
    scroller.resizeHistory();
    if (before !== undefined) {
      void scroller.goTo({ line: before.line, offset: Math.trunc(before.cells / pane.terminal.cols) });
    }
  });
}

/**
 * After a snapshot, the place is found again by its number. A program that clears the scrollback and
 * prints it all again, as some agents do, gives it a new number, so then it is found by its text.
 */
function holdThroughReplacing(pane: Pane): () => void {
  const { terminal } = pane;
  const scroller = scrollerOf(pane);
  let landmark: Landmark | null = null;
  let search: ReturnType<typeof setTimeout> | undefined;
  let patience: ReturnType<typeof setTimeout> | undefined;

  function remember(isLost: boolean): false {
    if (landmark === null && isLost && !scroller.isAtBottom) {
      landmark = takeLandmark(pane);
    }
    if (landmark !== null) {
      clearTimeout(patience);
      patience = setTimeout(lookFurther, PATIENCE_MS);
    }
    return false;
  }

  function forget(): void {
    landmark = null;
    clearTimeout(patience);
  }

  function findByText(): boolean {
    search = undefined;
    const row = landmark ? findInBuffer(terminal.buffer.active, landmark) : undefined;
    if (row !== undefined) {
      forget();
      scroller.goToBottom();
      setTopRow(terminal, row);
    }
    return row !== undefined;
  }

  async function findByNumber(): Promise<void> {
    const lost = landmark;
    if (lost === null || lost.place.line < scroller.oldestLine) {
      return;
    }
    forget();
    if (!(await returnTo(pane, lost.place))) {
      landmark = lost;
      remember(true);
      findByText();
    }
  }

  async function lookFurther(): Promise<void> {
    const lost = landmark;
    if (lost === null || findByText()) {
      return;
    }
    const place = await findInHistory(pane, lost).catch(() => undefined);
    if (landmark !== lost) {
      return;
    }
    forget();
    if (place === undefined) {
      scroller.goToBottom();
    } else {
      await scroller.goTo(place);
    }
  }

  // Registered after the numbering's own, these run before them, while the old numbers still hold.
  terminal.parser.registerEscHandler({ final: "c" }, () => remember(scroller.isInOwnTerminal));
  terminal.parser.registerCsiHandler({ final: "J" }, ([part]) => {
    const isNormalScreen = terminal.buffer.active.type === "normal";
    return part === ERASE_SCROLLBACK && isNormalScreen && remember(!scroller.isWaiting.peek());
  });
  terminal.onWriteParsed(() => {
    if (landmark !== null) {
      search ??= setTimeout(findByText, SEARCH_INTERVAL_MS);
    }
  });
  scroller.movedByHand.listen(forget);
  const stopWatching = scroller.replaced.listen(() => void findByNumber());

  return () => {
    forget();
    clearTimeout(search);
    stopWatching();
  };
}

/** Keeps a reader's place while output goes on. */
export const readingPosition: PaneFeature = (pane) => {
  holdThroughTrimming(pane);
  holdThroughResizing(pane);
  return holdThroughReplacing(pane);
};
