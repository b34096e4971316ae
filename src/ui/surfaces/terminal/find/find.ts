import "./find.css";
import { effect } from "@preact/signals";
import type { Match } from "../../../../domain/history/search.ts";
import type { Pane } from "../../../state/panes.ts";
import type { NumberedRows } from "../history/NumberedRows.ts";
import { type Box, paintOverRows } from "../history/paintOverRows.ts";
import { scrollerOf } from "../history/scrollPane.ts";
import type { PaneFeature } from "../openPane.ts";
import { finderOf } from "./Finder.ts";
import { visitCells } from "./textCells.ts";

/** Between two counts it rests this long, or this many times as long as the last one took. */
const SHORTEST_REST_MS = 200;
const REST_FACTOR = 4;

function highlights(rows: NumberedRows, matches: ReadonlyArray<Match>, current: Match | null): Box[] {
  const top = rows.placeAt(rows.topRow).line;
  const bottom = rows.placeAt(rows.topRow + rows.terminal.rows - 1).line;
  const inView = matches.filter(({ line }) => line >= top && line <= bottom);
  const boxes: Box[] = [];

  for (const inLine of Map.groupBy(inView, (match) => match.line).values()) {
    visitCells(rows, inLine, (cells, match) => {
      boxes.push({ ...cells, className: match === current ? "find-match find-current" : "find-match" });
    });
  }
  return boxes;
}

/** While there is something to find, counts again after output, and after a scroll past the known matches. */
function keepFresh(pane: Pane): () => void {
  const finder = finderOf(pane);
  let timer: ReturnType<typeof setTimeout> | undefined;
  let rest = SHORTEST_REST_MS;
  let hasPrinted = false;
  let checkedLine = -1;

  async function check(): Promise<void> {
    const { line } = scrollerOf(pane).top;
    const hasScrolledAway = line !== checkedLine && !finder.coversView();
    checkedLine = line;
    if (finder.found.peek() !== null && (hasPrinted || hasScrolledAway)) {
      const start = performance.now();
      hasPrinted = false;
      await finder.refresh();
      rest = Math.max(SHORTEST_REST_MS, REST_FACTOR * (performance.now() - start));
    }
    timer = hasPrinted && finder.found.peek() !== null ? setTimeout(check, rest) : undefined;
  }

  const printing = pane.terminal.onWriteParsed(() => {
    hasPrinted = true;
    timer ??= setTimeout(check, rest);
  });
  const stopWatching = effect(() => {
    void scrollerOf(pane).drawn.value;
    timer ??= setTimeout(check, rest);
  });

  return () => {
    printing.dispose();
    stopWatching();
    clearTimeout(timer);
    hasPrinted = false;
  };
}

/** Highlights a pane's matches, and keeps them up to date. */
export const find: PaneFeature = (pane) => {
  const finder = finderOf(pane);
  const stopRefreshing = effect(() => (finder.isOpen.value ? keepFresh(pane) : undefined));
  const stopPainting = paintOverRows(pane, () => {
    const found = finder.found.value;
    const current = finder.current.value;
    return found && ((rows) => highlights(rows, found.matches, current));
  });

  return () => {
    stopRefreshing();
    stopPainting();
    finder.close();
  };
};
