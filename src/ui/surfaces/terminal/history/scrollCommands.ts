import type { WindowCommand, WindowCommands } from "../../../state/commands.ts";
import { focusedPane, type Pane } from "../../../state/panes.ts";
import { shownSessionId } from "../../../state/sessions.ts";
import { t } from "../../../state/translate.ts";
import { isScrollable, scrollerOf, scrollPane } from "./scrollPane.ts";

/** The pane that a window command acts on. */
export function shownPane(): Pane {
  const pane = focusedPane.peek();
  if (pane === null || shownSessionId.peek() === null) {
    throw new Error(t("No terminal is shown. Open a session first."));
  }
  return pane;
}

/** A full-screen program keeps the keys that would scroll, and so does a field or a page of the window's. */
export function takesScrollKey({ target }: KeyboardEvent): boolean {
  const pane = focusedPane.peek();
  const isInTerminal = target === pane?.terminal.textarea || target === document.body;
  return pane !== null && shownSessionId.peek() !== null && isInTerminal && isScrollable(pane);
}

function scrollCommand(direction: 1 | -1): WindowCommand<{ readonly lines?: number }> {
  return {
    run({ lines }) {
      const pane = shownPane();
      // The pinned command covers one row, and another is kept for context.
      scrollPane(pane, direction * (lines ?? Math.max(pane.terminal.rows - 2, 1)));
    },
    takesKey: takesScrollKey,
  };
}

function scrollToEnd(end: "top" | "bottom"): void {
  const scroller = scrollerOf(shownPane());
  scroller.movedByHand.emit();
  if (end === "top") {
    void scroller.goTo({ line: Math.min(scroller.oldestLine, scroller.live.firstLine), offset: 0 });
  } else {
    scroller.goToBottom();
  }
}

export const scrollCommands: WindowCommands = {
  "scroll up": scrollCommand(-1),
  "scroll down": scrollCommand(1),
  "scroll top": { run: () => scrollToEnd("top"), takesKey: takesScrollKey },
  "scroll bottom": { run: () => scrollToEnd("bottom"), takesKey: takesScrollKey },
};
