/** Where tiles go. Each belongs to a fixed group of `columns`, so one that enlarges rearranges no other group. */

import { clamp } from "../number/clamp.ts";

/** The grid has this many tracks, which any number of tiles on a line divides. */
export const TRACKS = 12;
const MOST_COLUMNS = 4;
const NARROWEST_TILE = 360;

/** Longer than this, or in several paragraphs, a reply is easier to read across the page. */
const SHORT_REPLY_CHARACTERS = 140;

export interface Place {
  readonly line: number;
  readonly start: number;
  readonly span: number;
}

export type Direction = "left" | "right" | "up" | "down" | "first" | "last";

export function columnsFor(width: number): number {
  return clamp(Math.floor(width / NARROWEST_TILE), 1, MOST_COLUMNS);
}

export function isLongReply(reply: string): boolean {
  return reply.length > SHORT_REPLY_CHARACTERS || reply.trim().includes("\n");
}

/** A wide tile has a line to itself, and the others of its group share the lines before and after it. */
export function placeTiles(areWide: ReadonlyArray<boolean>, columns: number): ReadonlyArray<Place> {
  const lineLengths: number[] = [];
  areWide.forEach((isWide, index) => {
    const startsLine = index % columns === 0 || isWide || areWide[index - 1];
    lineLengths.push(startsLine ? 1 : (lineLengths.pop() ?? 0) + 1);
  });

  const lastGroup = areWide.slice(areWide.length - (areWide.length % columns));
  const endsShort = lastGroup.length > 0 && !lastGroup.includes(true);
  return lineLengths.flatMap((length, line) => {
    const span = TRACKS / (endsShort && line === lineLengths.length - 1 ? columns : length);
    return Array.from({ length }, (_, position) => ({ line, start: position * span, span }));
  });
}

/** The tile that an arrow leads to. At an edge it is the same one. */
export function stepFrom(places: ReadonlyArray<Place>, index: number, direction: Direction): number {
  const last = places.length - 1;
  if (direction !== "up" && direction !== "down") {
    const wanted = { left: index - 1, right: index + 1, first: 0, last }[direction];
    return clamp(wanted, 0, last);
  }

  const { line = 0, start = 0 } = places[index] ?? {};
  const nextLine = line + (direction === "up" ? -1 : 1);
  const found = places.findLastIndex((place) => place.line === nextLine && place.start <= start);
  return found < 0 ? index : found;
}

/** The nearest index past `from` that is marked, going round the end. */
export function nextMarked(marks: ReadonlyArray<boolean>, from: number, step: 1 | -1): number | undefined {
  const round = marks.map((_, distance) => (from + step * (distance + 1) + marks.length) % marks.length);
  return round.find((index) => marks[index]);
}
