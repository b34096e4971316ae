import { limits } from "../../../../domain/limits.ts";
import { escapeRegex } from "../../../../domain/text/escapeRegex.ts";
import type { WindowCommand, WindowCommands } from "../../../state/commands.ts";
import { focusedPane, type Pane } from "../../../state/panes.ts";
import { shownSessionId } from "../../../state/sessions.ts";
import { shownPane } from "../history/scrollCommands.ts";
import { shownTerminal } from "../history/scrollPane.ts";
import { finderOf } from "./Finder.ts";
import { reveal } from "./reveal.ts";

export function closeFind(pane: Pane): void {
  finderOf(pane).close();
  pane.terminal.focus();
}

export function toggleFindOption(pane: Pane, option: "case" | "regex"): void {
  const finder = finderOf(pane);
  const change = { [option]: !finder.query.peek()[option] };
  if (finder.isOpen.peek()) {
    finder.ask(change);
  } else {
    finder.open(change);
  }
}

function selectedText(pane: Pane): { readonly text?: string } {
  const text = shownTerminal(pane).getSelection();
  if (text.trim() === "" || text.includes("\n") || text.length > limits.searchCharacters) {
    return {};
  }
  return { text: finderOf(pane).query.peek().regex ? escapeRegex(text) : text };
}

function stepCommand(direction: 1 | -1): WindowCommand<unknown> {
  return {
    run() {
      const finder = finderOf(shownPane());
      if (finder.isOpen.peek()) {
        finder.step(direction);
      } else {
        finder.open({});
      }
    },
    // Until the bar is open, F3 is the program's.
    takesKey() {
      const pane = focusedPane.peek();
      return pane !== null && finderOf(pane).isOpen.peek();
    },
  };
}

export const findCommands: WindowCommands = {
  find: {
    run(input) {
      const pane = shownPane();
      const rest = input.text === undefined ? selectedText(pane) : { case: false, regex: false };
      finderOf(pane).open({ ...rest, ...input });
    },
    takesKey: () => focusedPane.peek() !== null && shownSessionId.peek() !== null,
  },
  "find previous": stepCommand(-1),
  "find next": stepCommand(1),
  "find case": { run: () => toggleFindOption(shownPane(), "case") },
  "find regex": { run: () => toggleFindOption(shownPane(), "regex") },
  "find close": { run: () => closeFind(shownPane()) },
  reveal: { run: reveal },
};
