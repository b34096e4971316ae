import { effect } from "@preact/signals";
import type { Pane } from "../../../state/panes.ts";
import type { NumberedRows } from "./NumberedRows.ts";
import { scrollerOf } from "./scrollPane.ts";

/** Cells of one row of the buffer. */
export interface Box {
  readonly row: number;
  readonly column: number;
  readonly width: number;
  readonly className: string;
}

function percent(part: number, whole: number): string {
  return `${(100 * part) / whole}%`;
}

function drawBox({ row, column, width, className }: Box, { terminal, topRow }: NumberedRows): HTMLElement {
  const element = document.createElement("div");
  element.className = className;
  Object.assign(element.style, {
    left: percent(column, terminal.cols),
    width: percent(width, terminal.cols),
    top: percent(row - topRow, terminal.rows),
    height: percent(1, terminal.rows),
  });
  return element;
}

/**
 * Draws boxes over whichever terminal a pane shows, in the same frame as its text. `plan` reads
 * signals, and gives null while there is nothing to draw, which then costs output nothing.
 */
export function paintOverRows(pane: Pane, plan: () => ((rows: NumberedRows) => Box[]) | null): () => void {
  const scroller = scrollerOf(pane);
  const layer = document.createElement("div");
  layer.className = "row-layer";

  return effect(() => {
    const boxesIn = plan();
    if (boxesIn === null) {
      layer.remove();
      return;
    }

    void scroller.drawn.value;
    const rows = scroller.shown;
    const isInView = ({ row }: Box) => row >= rows.topRow && row < rows.topRow + rows.terminal.rows;
    const screen = rows.terminal.element?.querySelector(".xterm-screen");
    layer.replaceChildren(
      ...boxesIn(rows)
        .filter(isInView)
        .map((box) => drawBox(box, rows)),
    );
    if (layer.parentElement !== screen) {
      screen?.append(layer);
    }
  });
}
