/**
 * `Todo.archive.md`: a `## YYYY-MM-DD` section for each day, the latest on top. Lines that move between the
 * two files are written to their new one first, so a crash leaves them in both and never in neither.
 */
import { endingOf, isBlank, joinLines, type Line, splitLines, withMargin } from "./lines.ts";
import { headingAbove, type Item, isWithin, type Outline, readOutline } from "./outline.ts";
import { changedLine, itemLine, spotAtEnd, withInserted, without } from "./placing.ts";
import { openItemLike } from "./words.ts";

const DAY = /^\d{4}-\d{2}-\d{2}\b/;
const MARK = /^<!-- Lines below that may still be in Todo\.md: (\d+) -->$/;
const EMPTY_LINE: Line = { text: "", ending: "" };

/** In the local time zone. */
export function dayOf(time: number): string {
  const date = new Date(time);
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

function blockOf(outline: Outline, item: Item, margin: string): ReadonlyArray<Line> {
  return withMargin(outline.lines.slice(item.line, item.end), item.margin, margin);
}

function textOf(lines: ReadonlyArray<Line>): string {
  return lines.map(({ text }) => text.trimEnd()).join("\n");
}

/** The outermost ticked items with nothing open under them. Each takes along what is nested under it. */
function finishedItems({ items }: Outline): ReadonlyArray<Item> {
  const finished: Item[] = [];
  let nextOpenLine = Number.POSITIVE_INFINITY;
  for (const item of items.toReversed()) {
    if (!item.done) {
      nextOpenLine = item.line;
    } else if (nextOpenLine >= item.end) {
      while ((finished.at(-1)?.line ?? item.end) < item.end) {
        finished.pop();
      }
      finished.push(item);
    }
  }
  return finished.reverse();
}

function filed(archive: string, day: string, block: ReadonlyArray<Line>): string {
  const outline = readOutline(archive);
  const { lines, rows } = outline;
  const section = rows.find(
    (row) => row.kind === "heading" && DAY.test(row.text) && row.text.slice(0, 10) <= day,
  );
  if (section?.text.startsWith(day)) {
    return withInserted(outline, section.end + Number(isBlank(lines[section.end])), block);
  }

  const at = section?.line ?? outline.readableEnd;
  const above = at > 0 && !isBlank(lines[at - 1]) ? [EMPTY_LINE] : [];
  const below = at < lines.length ? [EMPTY_LINE] : [];
  return withInserted(outline, at, [
    ...above,
    { text: `## ${day}`, ending: "" },
    EMPTY_LINE,
    ...block,
    ...below,
  ]);
}

export interface Transfer {
  readonly list: string;
  readonly archive: string;
}

export interface Clearing extends Transfer {
  /** The archive as it is written first, with a mark above the lines that have yet to leave the list. */
  readonly markedArchive: string;
  readonly cleared: ReadonlyArray<Item>;
}

export function isMark({ text }: Pick<Line, "text">): boolean {
  return MARK.test(text);
}

/** What a clear that was cut short has filed already. */
function markedBlocks({ lines }: Outline): string[] {
  return lines.flatMap(({ text }, index) => {
    const count = MARK.exec(text)?.[1];
    if (count === undefined) {
      return [];
    }
    const marked = readOutline(textOf(lines.slice(index + 1, index + 1 + Number(count))));
    return finishedItems(marked).map((item) => textOf(blockOf(marked, item, "")));
  });
}

function withoutMarks(archive: string): string {
  const lines = splitLines(archive);
  const kept = lines.filter((line) => !isMark(line));
  return joinLines(kept, endingOf(lines));
}

export function clearDone(files: Transfer, day: string): Clearing {
  const outline = readOutline(files.list);
  const finished = finishedItems(outline);
  const blocks = finished.map((item) => blockOf(outline, item, ""));

  // Only a mark tells these from a chore that is done again in the same words.
  const arrived = Map.groupBy(markedBlocks(readOutline(files.archive)), (text) => text);
  const fresh = blocks.filter((block) => arrived.get(textOf(block))?.pop() === undefined).flat();
  const mark = { text: `<!-- Lines below that may still be in Todo.md: ${fresh.length} -->`, ending: "" };
  const markedArchive = fresh.length === 0 ? files.archive : filed(files.archive, day, [mark, ...fresh]);
  return {
    list: without(outline, finished),
    archive: withoutMarks(markedArchive),
    markedArchive,
    cleared: readOutline(textOf(blocks.flat())).items,
  };
}

/** `item` is of `archive`. It goes to the end of the list, unticked, with what is nested under it. */
export function reopen(list: string, archive: Outline, item: Item): Transfer {
  const outline = readOutline(list);
  const spot = spotAtEnd(outline);
  const block = blockOf(archive, item, spot.margin).map((line, index) =>
    index === 0 ? changedLine(line, { done: false }) : line,
  );
  const open = openItemLike(outline, item.text);
  const isThere =
    open && (block.length === 1 || textOf(blockOf(outline, open, spot.margin)) === textOf(block));
  const added = block.length > 1 ? block : [itemLine(spot, item.text)];
  const reopened = isThere ? list : withInserted(outline, spot.line, added);

  const heading = headingAbove(archive, item.line);
  const next = archive.rows.find((row) => row.line > (heading?.line ?? 0) && !isWithin(row, item));
  const emptiesDay = heading && DAY.test(heading.text) && (next === undefined || next.kind === "heading");
  const isLastOfDay = emptiesDay && (next === undefined || next.line > item.line);
  const dropped = isLastOfDay ? { line: heading.line, end: next?.line ?? archive.lines.length } : item;
  return { list: reopened, archive: without(archive, [dropped]) };
}
