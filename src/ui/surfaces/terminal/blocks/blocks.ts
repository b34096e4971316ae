import "./blocks.css";
import type { Block } from "../../../../domain/blocks/block.ts";
import type { NumberedRows } from "../history/NumberedRows.ts";
import { type Box, paintOverRows } from "../history/paintOverRows.ts";
import type { PaneFeature } from "../openPane.ts";
import { blocksOf } from "./PaneBlocks.ts";

/** A band over the prompt and the command. */
function commandBand(block: Block, rows: NumberedRows): Box[] {
  const first = rows.rowOf(block.line) ?? 0;
  const end = Math.min(rows.rowOf(block.outputLine) ?? 0, first + rows.terminal.rows);
  return Array.from({ length: Math.max(end - first, 0) }, (_, index) => ({
    row: first + index,
    column: 0,
    width: rows.terminal.cols,
    className: "chosen-block",
  }));
}

/** Follows a pane's blocks, and shows which one was stepped to. */
export const blocks: PaneFeature = (pane) => {
  const model = blocksOf(pane);
  const stopFollowing = model.follow();
  const stopPainting = paintOverRows(pane, () => {
    const chosen = model.list.value.find((block) => block.id === model.chosenId.value);
    return chosen === undefined ? null : (rows) => commandBand(chosen, rows);
  });

  return () => {
    stopFollowing();
    stopPainting();
  };
};
