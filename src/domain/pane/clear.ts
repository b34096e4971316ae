import type { Screen } from "../terminal/screen.ts";

export const ERASE_HISTORY = "\x1b[3J";

const INDEX = "\x1bD";

/** The first row of each line on the screen. A line is what was printed, however many rows it wraps onto. */
function lineStarts({ wrapped }: Screen): number[] {
  return wrapped.flatMap((continues, row) => (continues && row > 0 ? [] : [row]));
}

/**
 * What clears a terminal of all that is above its prompt. `promptLine` counts from the screen's top line;
 * without it, the cursor's line is taken for the prompt. The rows are scrolled away and then erased, so
 * the prompt keeps its line number, and a shell that redraws it relative to the cursor finds it there.
 */
export function clearSequence(screen: Screen, promptLine: number | null): string {
  const starts = lineStarts(screen).filter((row) => row <= screen.cursor.row);
  const firstKept = starts[Math.max(promptLine ?? starts.length, 0)] ?? starts.at(-1) ?? 0;
  const toRow = (row: number) => `\x1b[${row + 1}d`;

  return [
    toRow(screen.size.rows - 1),
    INDEX.repeat(firstKept),
    toRow(screen.cursor.row - firstKept),
    ERASE_HISTORY,
  ].join("");
}
