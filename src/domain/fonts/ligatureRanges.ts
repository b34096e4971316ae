/** Coding fonts make their ligatures of these. */
const SYMBOL_RUN = /[-=<>!&|+*/\\:;.~#?_%^$@]{2,}/g;

/** A longer run is a rule or a progress bar, and each new length would be a new glyph to draw. */
const LONGEST_LIGATURE = 5;

/** The stretches of a row to draw in one piece, each as its start and its end. The font does the rest. */
export function ligatureRanges(row: string): Array<[number, number]> {
  const ranges: Array<[number, number]> = [];
  for (const { 0: run, index } of row.matchAll(SYMBOL_RUN)) {
    if (run.length <= LONGEST_LIGATURE) {
      ranges.push([index, index + run.length]);
    }
  }
  return ranges;
}
