/** The scrollbar's scale. It counts the terminal's own rows, and one row for each older line. */
import type { Place } from "./NumberedRows.ts";
import type { Scroller } from "./Scroller.ts";

function olderLines({ live, oldestLine }: Scroller): number {
  return Math.max(live.firstLine - oldestLine, 0);
}

export function trackLength(scroller: Scroller): number {
  return olderLines(scroller) + scroller.live.length;
}

export function positionOfLine(scroller: Scroller, line: number): number {
  const { live } = scroller;
  if (line < live.firstLine) {
    return Math.max(line - scroller.oldestLine, 0);
  }
  return olderLines(scroller) + (live.rowOf(line) ?? live.length);
}

export function positionOfView(scroller: Scroller): number {
  return scroller.isInOwnTerminal
    ? olderLines(scroller) + scroller.live.topRow
    : positionOfLine(scroller, scroller.top.line);
}

export function placeAtPosition(scroller: Scroller, position: number): Place {
  const row = position - olderLines(scroller);
  return row < 0 ? { line: scroller.oldestLine + position, offset: 0 } : scroller.live.firmPlaceAt(row);
}
