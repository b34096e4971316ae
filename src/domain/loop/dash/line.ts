/** Styled text, measured in a terminal's cells. Whatever goes into a span can only be shown. */
import stringWidth from "string-width";
import type { Ink } from "../../review/view/syntax.ts";

/** `attention` is amber, and is only for what needs a person. */
export type Color = "accent" | "good" | "bad" | "attention" | "quiet" | "border" | "link" | Ink;
export type Fill = "selected" | "added" | "removed" | "addedWord" | "removedWord";

export interface Style {
  readonly color?: Color | undefined;
  readonly fill?: Fill | undefined;
  readonly bold?: boolean | undefined;
}

export interface Span extends Style {
  readonly text: string;
}

export type Line = ReadonlyArray<Span>;

const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
/** What is one cell wide for sure. Measuring the rest costs a hundred times more. */
const NARROW = /^[ -~\u00b7\u2026\u2500-\u259f]*$/;
const graphemes = new Intl.Segmenter();

export function span(text: string, color?: Color, style: Style = {}): Span {
  return { ...style, color, text: text.replace(UNPRINTABLE, "\ufffd") };
}

export function strong(text: string, color?: Color): Span {
  return span(text, color, { bold: true });
}

function cellsOf(text: string): number {
  return NARROW.test(text) ? text.length : stringWidth(text);
}

export function widthOf(line: Line): number {
  return line.reduce((sum, { text }) => sum + cellsOf(text), 0);
}

/** As much of its start as fits. */
function startOf(text: string, cells: number): string {
  if (NARROW.test(text)) {
    return text.slice(0, Math.max(cells, 0));
  }
  let left = cells;
  for (const { segment, index } of graphemes.segment(text)) {
    left -= cellsOf(segment);
    if (left < 0) {
      return text.slice(0, index);
    }
  }
  return text;
}

export function cut(line: Line, width: number): Line {
  if (widthOf(line) <= width) {
    return line;
  }
  const kept: Span[] = [];
  let left = width - 1;
  for (const piece of line) {
    const text = startOf(piece.text, left);
    if (text !== piece.text) {
      return width > 0 ? [...kept, { ...piece, text: `${text}…` }] : [];
    }
    kept.push(piece);
    left -= cellsOf(text);
  }
  return kept;
}

/** Exactly this wide. */
export function fit(line: Line, width: number, fill?: Fill): Line {
  const kept = cut(line, width);
  const padded = [...kept, span(" ".repeat(Math.max(width - widthOf(kept), 0)))];
  return fill === undefined ? padded : padded.map((piece) => ({ ...piece, fill: piece.fill ?? fill }));
}

/** One at each end. The left gives way. */
export function spread(left: Line, right: Line, width: number): Line {
  const end = cut(right, width);
  const room = width - widthOf(end);
  return [...fit(cut(left, room - 1), room), ...end];
}

/** Breaks between words, under the end of `lead`. */
export function wrap(lead: Line, { text, ...style }: Span, width: number): ReadonlyArray<Line> {
  const room = Math.max(width - widthOf(lead), 2);
  const rows: string[] = [];
  let rest = text.trimEnd();
  do {
    const most = startOf(rest, room) || rest.slice(0, 2);
    const space = rest.lastIndexOf(" ", most.length);
    const length = most.length < rest.length && space > room / 3 ? space : most.length;
    rows.push(rest.slice(0, length));
    rest = rest.slice(length).trimStart();
  } while (rest !== "");

  const margin = [span(" ".repeat(widthOf(lead)))];
  return rows.map((row, index) => [...(index === 0 ? lead : margin), { ...style, text: row }]);
}

export function joined(parts: ReadonlyArray<Line>, between: Span = span(" · ", "border")): Line {
  return parts
    .filter((part) => part.length > 0)
    .flatMap((part, index) => (index === 0 ? part : [between, ...part]));
}
