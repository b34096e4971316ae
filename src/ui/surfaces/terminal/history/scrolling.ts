import "./history.css";
import { effect, untracked } from "@preact/signals";
import { inputKind } from "../../../../domain/terminal/reports.ts";
import type { Pane } from "../../../state/panes.ts";
import type { PaneFeature } from "../openPane.ts";
import { rowHeight } from "./rowHeight.ts";
import { isScrollable, scrollerOf, scrollPane, shownTerminal } from "./scrollPane.ts";

const FAST_WHEEL = 5;

function wheelRows(pane: Pane, event: WheelEvent): number {
  const rowsInUnit = [1 / rowHeight(pane.terminal), 1, pane.terminal.rows][event.deltaMode] ?? 1;
  return event.deltaY * rowsInUnit * (event.altKey ? FAST_WHEEL : 1);
}

/** Keeps a pane's rows numbered, and has its wheel and its typing move through the history too. */
export const scrolling: PaneFeature = (pane) => {
  const scroller = scrollerOf(pane);
  let partOfRow = 0;

  // Inertia, where it is on, has taken the event before this.
  function onWheel(event: WheelEvent): void {
    const isFree = isScrollable(pane) && shownTerminal(pane).modes.mouseTrackingMode === "none";
    if (!isFree || event.defaultPrevented || event.ctrlKey) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    const rows = partOfRow + wheelRows(pane, event);
    partOfRow = rows % 1;
    scrollPane(pane, Math.trunc(rows));
  }

  function onTyping(): void {
    scroller.movedByHand.emit();
    if (!scroller.isAtBottom || scroller.hasHistoryView) {
      scroller.goToBottom();
    }
  }

  const { element, terminal } = pane;
  // Ahead of xterm over the terminal, and after anything else over the padding and the scrollbar.
  const grid = terminal.element?.parentElement;
  element.addEventListener("wheel", onWheel, { passive: false });
  grid?.addEventListener("wheel", onWheel, { capture: true, passive: false });
  terminal.onData((data) => inputKind(data) === "typing" && onTyping());

  const stopNumbering = effect(() => {
    const mark = pane.snapshot.value;
    if (mark !== null) {
      untracked(() => {
        scroller.live.restart(mark.firstLine);
        scroller.replaced.emit();
      });
    }
  });

  return () => {
    stopNumbering();
    element.removeEventListener("wheel", onWheel);
    grid?.removeEventListener("wheel", onWheel, { capture: true });
    scroller.dispose();
  };
};
