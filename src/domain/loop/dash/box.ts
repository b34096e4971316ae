/** The frame around a pane, and the window on its lines. */

import { clamp } from "../../number/clamp.ts";
import { cut, fit, type Line, span, strong, widthOf } from "./line.ts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box {
  /** The key that goes to it. */
  readonly key: string;
  readonly title: string;
  /** At the right of its top edge. */
  readonly note?: Line;
  /** Those in view. */
  readonly lines: ReadonlyArray<Line>;
  readonly scroll?: { readonly first: number; readonly total: number };
}

export function inside({ width, height }: Size): Size {
  return { width: Math.max(width - 4, 1), height: Math.max(height - 2, 1) };
}

/** The first row to show, so that the chosen one is in the middle where it can be. */
export function firstAround(chosen: number, total: number, height: number): number {
  return clamp(chosen - Math.floor(height / 2), 0, total - height);
}

function isOnThumb(row: number, height: number, { first, total }: NonNullable<Box["scroll"]>): boolean {
  if (total <= height) {
    return false;
  }
  const length = Math.max(Math.round((height * height) / total), 1);
  const top = Math.round((first / (total - height)) * (height - length));
  return row >= top && row < top + length;
}

export function drawBox(box: Box, size: Size, hasFocus: boolean): ReadonlyArray<Line> {
  const edge = (text: string) => span(text, hasFocus ? "accent" : "border");
  const { width, height } = inside(size);
  const title = cut(
    [span(`${box.key} `, "quiet"), strong(box.title, hasFocus ? "accent" : undefined)],
    width - 2,
  );
  const noted = cut(box.note ?? [], width - widthOf(title) - 5);
  const note = noted.length > 0 ? [span(" "), ...noted, span(" ")] : [];
  const rule = "─".repeat(Math.max(width - widthOf(title) - widthOf(note) - 2, 0));

  const rows = Array.from({ length: height }, (_, row) => {
    const side =
      box.scroll !== undefined && isOnThumb(row, height, box.scroll)
        ? span("┃", hasFocus ? "accent" : "quiet")
        : edge("│");
    return [edge("│ "), ...fit(box.lines[row] ?? [], width), span(" "), side];
  });
  return [
    [edge("╭─ "), ...title, edge(` ${rule}`), ...note, edge("─╮")],
    ...rows,
    [edge(`╰${"─".repeat(width + 2)}╯`)],
  ];
}
