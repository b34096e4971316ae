import { chordOf, isSameChord, parseChord } from "../../../../domain/keys/chord.ts";
import { AGENT_NEWLINE } from "../../../../domain/pane/newline.ts";
import { keyPlatform } from "../../../state/desktop.ts";
import { summaryOf } from "../../../state/panes.ts";
import type { PaneFeature } from "../openPane.ts";

const SHIFT_ENTER = parseChord("Shift+Enter", keyPlatform);

/** For any other program, xterm.js sends a plain Enter. */
export const shiftEnter: PaneFeature = (pane) => {
  function onKeyDown(event: KeyboardEvent): void {
    const chord = event.target === pane.terminal.textarea ? chordOf(event, keyPlatform) : null;
    if (chord && isSameChord(chord, SHIFT_ENTER) && summaryOf(pane)?.agent) {
      event.preventDefault();
      event.stopPropagation();
      pane.terminal.input(AGENT_NEWLINE);
    }
  }

  pane.element.addEventListener("keydown", onKeyDown, { capture: true });
  return () => pane.element.removeEventListener("keydown", onKeyDown, { capture: true });
};
