/** Finds a comment's lines again in another version of their file. */
import { diffArrays } from "diff";
import { clamp } from "../number/clamp.ts";

/** Past this many changed lines a diff takes too long, and the lines are looked for by their text alone. */
const MOST_EDITS = 1500;

/** Lines with nothing but brackets are everywhere, so finding them somewhere else proves nothing. */
const TELLING = /[\p{L}\p{N}]/u;

/** Lines count from 1. */
export interface Span {
  readonly line: number;
  readonly endLine: number;
}

export interface Found extends Span {
  /** False if the lines have changed or gone. The span is then the one line nearest to where they were. */
  readonly isExact: boolean;
}

export function splitLines(text: string): string[] {
  const lines = text.split(/\r?\n/);
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

function trimmed(lines: ReadonlyArray<string>): string[] {
  return lines.map((line) => line.trim());
}

/** For each old line, its index in `after`, or -1. Undefined if the two differ too much. */
function matchLines(before: string[], after: string[]): number[] | undefined {
  const parts = diffArrays(before, after, { maxEditLength: MOST_EDITS });
  let next = 0;
  return parts?.flatMap(({ added, removed, value }) => {
    const start = next;
    next += removed ? 0 : value.length;
    return added ? [] : value.map((_line, offset) => (removed ? -1 : start + offset));
  });
}

/**
 * Indentation and line ends count for nothing. A block that was cut and pasted is followed, but not onto
 * a twin that was there already. `before` is undefined when that version is lost: `excerpt` then stands in.
 */
export function follow(
  span: Span,
  excerpt: ReadonlyArray<string>,
  before: ReadonlyArray<string> | undefined,
  after: ReadonlyArray<string>,
): Found {
  const lines = trimmed(after);
  const wanted = trimmed(before?.slice(span.line - 1, span.endLine) ?? excerpt);
  const matches = before === undefined ? undefined : matchLines(trimmed(before), lines);
  const exactlyAt = (index: number) => ({
    line: index + 1,
    endLine: index + 1 + span.endLine - span.line,
    isExact: true,
  });

  const own = matches?.slice(span.line - 1, span.endLine) ?? [];
  const [first = -1] = own;
  if (first >= 0 && own.every((index, offset) => index === first + offset)) {
    return exactlyAt(first);
  }

  const lastAbove = matches?.slice(0, span.line - 1).findLast((index) => index >= 0) ?? -1;
  const near = matches === undefined ? span.line - 1 : lastAbove + 1;
  const others = new Set(matches?.toSpliced(span.line - 1, own.length));
  const holdsThem = (index: number) =>
    wanted.every(
      (line, offset) => lines[index + offset] === line && !(others.has(index + offset) && TELLING.test(line)),
    );
  const places = wanted.some((line) => TELLING.test(line)) ? [...lines.keys()].filter(holdsThem) : [];
  const [nearest] = places.sort((one, other) => Math.abs(one - near) - Math.abs(other - near));
  if (nearest !== undefined) {
    return exactlyAt(nearest);
  }

  const line = clamp(near + 1, 1, lines.length);
  return { line, endLine: line, isExact: false };
}
