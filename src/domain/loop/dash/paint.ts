/** Lines as escape sequences. Text has the terminal's own colours, so the dashboard suits any theme. */
import type { Color, Fill, Line, Span } from "./line.ts";

export type Rgb = readonly [number, number, number];

export interface Display {
  readonly columns: number;
  readonly rows: number;
  /** 1, 4, 8 or 24. */
  readonly colorBits: number;
  /** Undefined unless the terminal tells it. */
  readonly background: Rgb | undefined;
}

const PALETTE: Readonly<Record<Color, string>> = {
  accent: "36",
  good: "32",
  bad: "31",
  attention: "33",
  quiet: "2",
  border: "2",
  link: "34",
  comment: "2",
  keyword: "35",
  string: "32",
  name: "34",
  type: "36",
  number: "36",
  removed: "31",
};

const GREEN: Rgb = [46, 180, 90];
const RED: Rgb = [240, 70, 70];
const GREY: Rgb = [128, 128, 140];

/** Each is the background with this much of a colour. */
const TINTS: Readonly<Record<Fill, readonly [Rgb, number]>> = {
  selected: [GREY, 0.22],
  added: [GREEN, 0.13],
  removed: [RED, 0.13],
  addedWord: [GREEN, 0.32],
  removedWord: [RED, 0.32],
};

/** With no tints, a changed line is all green or all red. */
const UNTINTED: Readonly<Record<Fill, string>> = {
  selected: "7",
  added: "32",
  removed: "31",
  addedWord: "32;1;4",
  removedWord: "31;1;4",
};

function mix(base: Rgb, [other, share]: readonly [Rgb, number]): string {
  return base.map((value, index) => Math.round(value + ((other[index] ?? 0) - value) * share)).join(";");
}

function colorCode(color: Color, { colorBits, background }: Display): string {
  const isLight = background !== undefined && background[0] + background[1] + background[2] > 384;
  if (color === "accent" && colorBits >= 8) {
    return `38;5;${isLight ? 166 : 208}`;
  }
  if (color === "border" && colorBits >= 24 && background !== undefined) {
    return `38;2;${mix(background, [GREY, 0.5])}`;
  }
  return PALETTE[color];
}

function codesOf({ text, color, fill, bold }: Span, display: Display): ReadonlyArray<string> {
  const { colorBits, background } = display;
  const weight = bold ? ["1"] : [];
  if (colorBits === 1) {
    return fill === "selected" ? [...weight, UNTINTED.selected] : weight;
  }
  const ink = color === undefined ? [] : [colorCode(color, display)];
  if (fill === undefined) {
    return [...weight, ...ink];
  }
  if (colorBits >= 24 && background !== undefined) {
    return [...weight, ...ink, `48;2;${mix(background, TINTS[fill])}`];
  }
  // In reverse, a bar's parts can be told apart only by their weight.
  const isTrack = fill === "selected" && color === "border" && text !== "";
  return [...weight, UNTINTED[fill], ...(isTrack ? ["2"] : [])];
}

export function paint(line: Line, display: Display): string {
  let current = "";
  let painted = "";
  for (const piece of line.filter(({ text }) => text !== "")) {
    const codes = codesOf(piece, display).join(";");
    painted += codes === current ? piece.text : `\x1b[0${codes && ";"}${codes}m${piece.text}`;
    current = codes;
  }
  return current === "" ? painted : `${painted}\x1b[0m`;
}
