/** A diff as rows for a terminal, with its syntax coloured and its changed words marked. */
import highlighter from "highlight.js/lib/common";
import type { Hunk } from "../../review/diff.ts";
import { changedWords } from "../../review/view/changedWords.ts";
import { languageOf } from "../../review/view/languages.ts";
import { type InkRange, type Range, rangesOf } from "../../review/view/syntax.ts";
import type { WorkDiff, WorkFile } from "../snapshot.ts";
import { type Fill, fit, type Line, span, spread, strong } from "./line.ts";

/** No terminal is wider. */
export const LONGEST_LINE = 500;
/** Colouring a longer hunk would hold up the keys. */
const MOST_COLOURED_CHARACTERS = 40_000;

type DiffRow = (width: number, left: number) => Line;

export interface DiffView extends WorkDiff {
  readonly rows: ReadonlyArray<DiffRow>;
  /** Each file's first row. */
  readonly starts: ReadonlyArray<number>;
}

interface Code {
  readonly sign: string;
  readonly number: number;
  readonly text: string;
}

export function countsOf({ additions, deletions }: Pick<WorkFile, "additions" | "deletions">): Line {
  return [
    ...(additions > 0 ? [span(`+${additions}`, "good")] : []),
    ...(deletions > 0 ? [span(`${additions > 0 ? " " : ""}-${deletions}`, "bad")] : []),
  ];
}

function codeOf({ oldStart, newStart, lines }: Hunk): ReadonlyArray<Code> {
  let [oldNumber, newNumber] = [oldStart, newStart];
  return lines
    .filter((line) => !line.startsWith("\\"))
    .map((line) => {
      const sign = line.charAt(0);
      const number = sign === "-" ? oldNumber : newNumber;
      oldNumber += sign === "+" ? 0 : 1;
      newNumber += sign === "-" ? 0 : 1;
      return { sign, number, text: line.slice(1, LONGEST_LINE).replace(/\r$/, "").replaceAll("\t", "    ") };
    });
}

/** Each side is coloured as one text, so that a comment of several lines stays one. */
function inksOf(code: ReadonlyArray<Code>, path: string): ReadonlyMap<Code, ReadonlyArray<InkRange>> {
  const language = languageOf(path);
  const pairs = ["+", "-"].flatMap((other) => {
    const side = code.filter(({ sign }) => sign !== other);
    const source = side.map(({ text }) => text).join("\n");
    if (
      language === undefined ||
      !highlighter.getLanguage(language) ||
      source.length > MOST_COLOURED_CHARACTERS
    ) {
      return [];
    }
    const ranges = rangesOf(highlighter.highlight(source, { language, ignoreIllegals: true }).value);
    return side.map((line, index) => [line, ranges[index] ?? []] as const);
  });
  return new Map(pairs);
}

/** Pairs each removed line with the added one in the same place of the run that follows. */
function marksOf(code: ReadonlyArray<Code>): ReadonlyMap<Code, ReadonlyArray<Range>> {
  const marks = new Map<Code, ReadonlyArray<Range>>();
  const signs = code.map(({ sign }) => sign || " ").join("");
  for (const { 1: removed = "", 2: added = "", index } of signs.matchAll(/(?<!-)(-+)(\++)/g)) {
    for (let step = 0; step < Math.min(removed.length, added.length); step++) {
      const [before, after] = [code[index + step], code[index + removed.length + step]] as [Code, Code];
      const changed = changedWords(before.text, after.text);
      marks.set(before, changed.old).set(after, changed.new);
    }
  }
  return marks;
}

function piecesOf(
  text: string,
  left: number,
  inks: ReadonlyArray<InkRange>,
  marks: ReadonlyArray<Range>,
  marked: Fill,
): Line {
  const edges = [left, text.length, ...[...inks, ...marks].flatMap(({ from, to }) => [from, to])];
  const cuts = [...new Set(edges)].filter((edge) => edge >= left).sort((a, b) => a - b);
  return cuts.slice(0, -1).map((start, index) => {
    const holds = ({ from, to }: Range): boolean => from <= start && start < to;
    return span(text.slice(start, cuts[index + 1]), inks.find(holds)?.ink, {
      fill: marks.some(holds) ? marked : undefined,
    });
  });
}

function hunkRows(hunk: Hunk, path: string, digits: number): ReadonlyArray<DiffRow> {
  const code = codeOf(hunk);
  // Only a hunk that comes into view is coloured.
  let found: { inks: ReturnType<typeof inksOf>; marks: ReturnType<typeof marksOf> } | undefined;

  return code.map((line) => (width, left) => {
    found ??= { inks: inksOf(code, path), marks: marksOf(code) };
    const isAdded = line.sign === "+";
    const pieces = piecesOf(
      line.text,
      left,
      found.inks.get(line) ?? [],
      found.marks.get(line) ?? [],
      isAdded ? "addedWord" : "removedWord",
    );
    const gutter = [
      span(String(line.number).padStart(digits), "quiet"),
      span(` ${line.sign || " "} `, isAdded ? "good" : "bad"),
    ];
    const fill = isAdded ? "added" : "removed";
    return fit([...gutter, ...pieces], width, isAdded || line.sign === "-" ? fill : undefined);
  });
}

function fileRows(file: WorkFile): ReadonlyArray<DiffRow> {
  const ends = file.hunks.flatMap((hunk) => [hunk.oldStart + hunk.oldLines, hunk.newStart + hunk.newLines]);
  const digits = Math.max(String(Math.max(0, ...ends)).length, 3);
  const name = [strong(file.path), span(file.change === "modified" ? "" : `  ${file.change}`, "quiet")];
  const hunks = file.hunks.flatMap((hunk, index): ReadonlyArray<DiffRow> => {
    const gap: DiffRow = () => [span(`${"⋮".padStart(digits)}   ${hunk.heading}`, "quiet")];
    return [...(index > 0 || hunk.oldStart > 1 ? [gap] : []), ...hunkRows(hunk, file.path, digits)];
  });
  const nothing: DiffRow = () => [
    span("No lines to show: it is binary or empty, or only its name or mode changed.", "quiet"),
  ];
  return [
    (width) => spread(name, countsOf(file), width),
    ...(hunks.length > 0 ? hunks : [nothing]),
    () => [],
  ];
}

export function viewOf(diff: WorkDiff): DiffView {
  const byFile = diff.files.map(fileRows);
  let total = 0;
  const starts = byFile.map(({ length }) => {
    total += length;
    return total - length;
  });
  const { note } = diff;
  const last: ReadonlyArray<DiffRow> = note === null ? [] : [() => [span(note, "quiet")]];
  return { ...diff, starts, rows: [...byFile.flat(), ...last] };
}

export function fileAt({ starts }: DiffView, row: number): number {
  return Math.max(
    starts.findLastIndex((start) => start <= row),
    0,
  );
}
