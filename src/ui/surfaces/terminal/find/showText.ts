import type { Match } from "../../../../domain/history/search.ts";
import type { Pane } from "../../../state/panes.ts";
import type { NumberedRows } from "../history/NumberedRows.ts";
import { scrollerOf } from "../history/scrollPane.ts";
import { visitCells } from "./textCells.ts";

/** The pinned command and the find bar cover about this many. */
const COVERED_ROWS = 4;

function rowOfText(rows: NumberedRows, match: Match): number | undefined {
  const found: number[] = [];
  visitCells(rows, [match], ({ row }) => found.push(row));
  return found[0] ?? (rows.hasStartOf(match.line) ? rows.rowOf(match.line) : undefined);
}

/** Brings a piece of a line to the middle of the view, unless it is in plain view. Gives whether it is kept. */
export async function showText(pane: Pane, match: Match): Promise<boolean> {
  const scroller = scrollerOf(pane);
  const { rows: height, cols: columns } = pane.terminal;
  const middle = Math.floor(height / 2);
  const isInView = (row: number | undefined) => {
    const down = (row ?? -1) - scroller.shown.topRow;
    return down >= (scroller.isAtBottom ? 0 : Math.min(COVERED_ROWS, middle)) && down < height;
  };

  scroller.movedByHand.emit();
  if (!scroller.isWaiting.peek() && isInView(rowOfText(scroller.shown, match))) {
    return true;
  }
  // A full-screen program's screen is all or nothing.
  if (match.line >= scroller.live.firstLine && pane.terminal.buffer.active.type === "alternate") {
    scroller.goToBottom();
    return true;
  }

  const isKept = await scroller.goTo({
    line: match.line,
    offset: Math.floor(match.start / columns) - middle,
  });
  // In a long line of wide characters, it is further down than its offset suggests.
  const row = isKept ? rowOfText(scroller.shown, match) : undefined;
  if (row !== undefined && row >= scroller.shown.topRow + height) {
    await scroller.goTo(scroller.shown.placeAt(row - middle));
  }
  return isKept;
}
