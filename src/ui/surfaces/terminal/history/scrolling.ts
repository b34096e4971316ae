import "./history.css";
import { inputKind } from "../../../../domain/terminal/reports.ts";
import { steadySavedCursor } from "../../../../domain/terminal/steadySavedCursor.ts";
import type { PaneFeature } from "../openPane.ts";
import { scrollerOf } from "./scrollPane.ts";
import { coreOf } from "./xtermInternals.ts";

/** Keeps a pane's rows numbered as the host's are, and has typing return to the latest output. */
export const scrolling: PaneFeature = (pane) => {
  const scroller = scrollerOf(pane);
  steadySavedCursor(coreOf(pane.terminal)._bufferService);

  function onTyping(): void {
    scroller.movedByHand.emit();
    if (!scroller.isAtBottom || scroller.hasHistoryView) {
      scroller.goToBottom();
    }
  }
  pane.terminal.onData((data) => inputKind(data) === "typing" && onTyping());

  const stopNumbering = pane.snapshot.subscribe((mark) => {
    if (mark !== null) {
      scroller.live.restart(mark.firstLine, mark.startsInsideLine);
      scroller.replaced.emit();
    }
  });

  return () => {
    stopNumbering();
    scroller.dispose();
  };
};
