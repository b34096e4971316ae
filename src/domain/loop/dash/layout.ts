/** Where the panes go in a terminal of a given size. */

import { clamp } from "../../number/clamp.ts";
import type { Size } from "./box.ts";
import { type Dash, type Pane, shownDiff } from "./model.ts";

/** Below these, one pane has the whole screen. */
const LEAST_COLUMNS = 72;
const LEAST_ROWS = 18;

/** Columns from the left, each with its panes from the top. */
export type Layout = ReadonlyArray<ReadonlyArray<Size & { readonly pane: Pane }>>;

export function layoutOf(dash: Dash, { width, height: rows }: Size): Layout {
  // The first row and the last are not the panes'.
  const height = rows - 2;
  if (dash.isZoomed || width < LEAST_COLUMNS || rows < LEAST_ROWS) {
    return [[{ pane: dash.focus, width, height }]];
  }

  const left = clamp(Math.round(width * 0.4), 34, 72);
  const top = Math.round(height * 0.42);
  const history = clamp(Math.round(height * 0.28), 4, 14);
  const files = clamp(
    (shownDiff(dash)?.files.length ?? 0) + 2,
    height < 30 ? 4 : 7,
    Math.round(height * 0.25),
  );
  return [
    [
      { pane: "prds", width: left, height: height - history - files },
      { pane: "history", width: left, height: history },
      { pane: "files", width: left, height: files },
    ],
    [
      { pane: "detail", width: width - left, height: top },
      { pane: "diff", width: width - left, height: height - top },
    ],
  ];
}
