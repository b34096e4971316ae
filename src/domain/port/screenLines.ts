import type { Screen } from "../terminal/screen.ts";

/** The rows from `first` up to `end`, with those that wrapped joined again. */
export function joinedLines({ rows, wrapped, size }: Screen, first = 0, end = rows.length): string[] {
  const lines: string[] = [];
  for (let row = first; row < end; row++) {
    const start = wrapped[row] ? (lines.pop() ?? "") : "";
    const text = rows[row] ?? "";
    lines.push(start + (wrapped[row + 1] ? text.padEnd(size.columns) : text));
  }
  return lines;
}

/** The lines above the cursor that were not there on the earlier screen, however far it has scrolled. */
export function freshLines(earlier: Screen | undefined, screen: Screen): string[] {
  if (earlier === undefined) {
    return joinedLines(screen, 0, screen.cursor.row);
  }
  if (earlier.size.columns !== screen.size.columns || earlier.size.rows !== screen.size.rows) {
    return [];
  }

  let kept = earlier.rows.slice(0, earlier.cursor.row);
  while (kept.some((text, row) => text !== screen.rows[row])) {
    kept = kept.slice(1);
  }
  return joinedLines(screen, kept.length, screen.cursor.row);
}

/**
 * A command that is run again may leave the screen just as it was. If enough has been printed to fill it, its
 * lines are fresh all the same.
 */
export function freshOrRepeatedLines(
  earlier: Screen | undefined,
  screen: Screen,
  printedBytes: number,
): string[] {
  const fresh = freshLines(earlier, screen);
  const all = joinedLines(screen, 0, screen.cursor.row);
  const isRepeated = fresh.length === 0 && printedBytes >= all.join("\n").length;
  return isRepeated ? all : fresh;
}

/** Of the fresh lines, the ones that a program did not merely draw again, as an agent does many times a second. */
export function withoutRedrawn(fresh: ReadonlyArray<string>, earlier: Screen, screen: Screen): string[] {
  const [before, now] = [earlier, screen].map((each) =>
    Map.groupBy(joinedLines(each, 0, each.cursor.row), (line) => line),
  );
  return fresh.filter((line) => (now?.get(line)?.length ?? 0) > (before?.get(line)?.length ?? 0));
}
