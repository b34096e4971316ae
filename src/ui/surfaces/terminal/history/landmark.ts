/** Finds a place again by its text, after a program has cleared everything and printed it anew. */
import type { IBuffer } from "@xterm/xterm";
import type { Match } from "../../../../domain/history/search.ts";
import { callHost } from "../../../state/commands.ts";
import type { Pane } from "../../../state/panes.ts";
import type { Place } from "./NumberedRows.ts";
import { scrollerOf } from "./scrollPane.ts";

/** Enough rows to tell one place in a log from another. */
const LANDMARK_ROWS = 6;

/** The host looks for one row alone, and a shorter one would be found all over. */
const TELLING_CHARACTERS = 12;

export interface Landmark {
  readonly rows: ReadonlyArray<string>;
  /** Where it was before. */
  readonly place: Place;
  readonly rowsFromEnd: number;
  readonly linesFromStart: number;
}

function rowText(buffer: IBuffer, row: number): string {
  return buffer.getLine(row)?.translateToString().trimEnd() ?? "";
}

export function takeLandmark(pane: Pane): Landmark {
  const { shown, live, oldestLine } = scrollerOf(pane);
  const buffer = shown.terminal.buffer.active;
  const place = shown.firmPlaceAt(shown.topRow);
  return {
    rows: Array.from({ length: LANDMARK_ROWS }, (_, row) => rowText(buffer, shown.topRow + row)),
    place,
    rowsFromEnd: live.lastTopRow - live.topRow,
    linesFromStart: place.line - oldestLine,
  };
}

/** Looks outwards from where it was, so that of several like places the nearest wins. */
export function findInBuffer(buffer: IBuffer, { rows, rowsFromEnd }: Landmark): number | undefined {
  const expected = Math.max(0, buffer.baseY - rowsFromEnd);
  const isAt = (top: number) =>
    top >= 0 && top <= buffer.baseY && rows.every((row, offset) => rowText(buffer, top + offset) === row);

  for (let distance = 0; distance <= buffer.baseY; distance++) {
    const found = [expected - distance, expected + distance].find(isAt);
    if (found !== undefined) {
      return found;
    }
  }
  return undefined;
}

export async function findInHistory(
  pane: Pane,
  { rows, linesFromStart }: Landmark,
): Promise<Place | undefined> {
  const text = rows.reduce((longest, row) => (row.length > longest.length ? row : longest));
  if (text.trim().length < TELLING_CHARACTERS) {
    return undefined;
  }

  const line = Math.max(scrollerOf(pane).oldestLine + linesFromStart, 0);
  const { matches } = await callHost("history matches", { pane: pane.id, text, case: true, line, start: 0 });
  const distance = (match: Match) => Math.abs(match.line - line);
  const [nearest] = matches.toSorted((left, right) => distance(left) - distance(right));
  return (
    nearest && {
      line: nearest.line,
      offset: Math.floor(nearest.start / pane.terminal.cols) - rows.indexOf(text),
    }
  );
}
