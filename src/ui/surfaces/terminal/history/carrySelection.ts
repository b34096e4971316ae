import type { NumberedRows, Place } from "./NumberedRows.ts";

interface Corner extends Place {
  readonly column: number;
}

export interface Selection {
  readonly start: Corner;
  readonly end: Corner;
}

export function readSelection(rows: NumberedRows): Selection | undefined {
  const range = rows.terminal.getSelectionPosition();
  return (
    range && {
      start: { ...rows.firmPlaceAt(range.start.y), column: range.start.x },
      end: { ...rows.firmPlaceAt(range.end.y), column: range.end.x },
    }
  );
}

/** Selects the same text, if all of it is there, and otherwise nothing. */
export function restoreSelection(rows: NumberedRows, selection: Selection | undefined): void {
  const { terminal } = rows;
  const startRow = selection && rows.rowAt(selection.start);
  const endRow = selection && rows.rowAt(selection.end);
  if (selection === undefined || startRow === undefined || endRow === undefined || startRow < 0) {
    terminal.clearSelection();
    return;
  }

  const length = (endRow - startRow) * terminal.cols + selection.end.column - selection.start.column;
  terminal.select(selection.start.column, startRow, length);
}
