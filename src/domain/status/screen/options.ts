// Reads a dialog's options, and works out the keys that choose each.
import type { Screen } from "../../terminal/screen.ts";
import { oneLine } from "../../text/oneLine.ts";
import type { QuestionOption } from "../question.ts";
import type { DialogRules } from "../rules.ts";
import { backgroundOf } from "./colours.ts";
import { continues, gapAfter, indentOf } from "./rows.ts";

const LABEL_CHARACTERS = 300;
const HIGHEST_DIGIT = 9;

/** A dialog's rows, by their numbers on the screen, with its frame blanked. */
export interface DialogArea {
  readonly screen: Screen;
  readonly rows: ReadonlyArray<string>;
  readonly top: number;
  /** The first row of the hint. */
  readonly hint: number;
}

export interface OptionList {
  readonly firstRow: number;
  readonly lastRow: number;
  readonly options: ReadonlyArray<QuestionOption>;
}

interface Item {
  readonly row: number;
  readonly label: string;
  readonly number?: number;
  readonly pointedAt: boolean;
}

/** The row with its caret blanked, if it has one. */
function withoutCaret(row: string, rules: DialogRules): string {
  const indent = indentOf(row);
  const hasCaret = row[indent + 1] === " " && rules.carets.includes(row[indent] ?? " ");
  return hasCaret ? `${" ".repeat(indent + 1)}${row.slice(indent + 1)}` : row;
}

/** The label with the rows that it wraps onto, and without a description beside or below it. */
function wholeLabel({ screen, rows, hint }: DialogArea, row: number, start: string): string {
  const [label = "", description] = start.split(/ {2,}/);
  const column = (rows[row] ?? "").length - start.length;
  let whole = label;

  for (let next = row + 1; description === undefined && next < hint; next++) {
    const text = rows[next] ?? "";
    const isOption = /^\S?\s*\d+\. /.test(text.trimStart());
    const isWrapped = continues(rows[next - 1] ?? "", text, screen.size.columns);
    if (text === "" || isOption || indentOf(text) < column - "1. ".length || !isWrapped) {
      break;
    }
    whole += `${gapAfter(rows[next - 1] ?? "")}${text.trim()}`;
  }
  return whole;
}

/** The last run of rows that count up by one. Numbered lists above it are the dialog's subject. */
function numberedItems(area: DialogArea, rules: DialogRules): ReadonlyArray<Item> {
  const items: Item[] = [];
  let dotColumn: number | undefined;

  for (let row = area.hint - 1; row >= area.top && items[0]?.number !== 1; row--) {
    const text = area.rows[row] ?? "";
    const bare = withoutCaret(text, rules);
    const [, digits, start] = /^\s*(\d+)\. +(\S.*)$/.exec(bare) ?? [];
    const number = Number(digits);
    const below = items[0]?.number;
    if (
      start !== undefined &&
      (below === undefined || (number === below - 1 && bare.indexOf(".") === dotColumn))
    ) {
      dotColumn = bare.indexOf(".");
      items.unshift({ row, number, label: wholeLabel(area, row, start), pointedAt: bare !== text });
    }
  }
  return items;
}

/** The rows that line up with the one that has the caret. */
function alignedItems(area: DialogArea, rules: DialogRules): ReadonlyArray<Item> {
  const { rows, top, hint, screen } = area;
  const bare = rows.map((row) => withoutCaret(row, rules));
  const caretRow = rows.findLastIndex((text, row) => row >= top && row < hint && text !== bare[row]);
  if (caretRow < 0) {
    return [];
  }

  const column = indentOf(bare[caretRow] ?? "");
  const belongs = (row: number) => row >= top && row < hint && indentOf(bare[row] ?? "") >= column;
  let first = caretRow;
  while (belongs(first - 1)) {
    first--;
  }

  const items: Item[] = [];
  for (let row = first; belongs(row); row++) {
    const text = bare[row] ?? "";
    const previous = items.at(-1);
    if (previous && row !== caretRow && continues(bare[row - 1] ?? "", text, screen.size.columns)) {
      const label = `${previous.label}${gapAfter(bare[row - 1] ?? "")}${text.trim()}`;
      items[items.length - 1] = { ...previous, label };
    } else if (indentOf(text) === column) {
      items.push({ row, label: text.trim(), pointedAt: row === caretRow });
    }
  }
  return items;
}

function buttonItems({ rows, top, hint }: DialogArea, { buttons }: DialogRules): ReadonlyArray<Item> {
  const row = rows.findLastIndex((text, index) => index >= top && index <= hint && buttons?.test(text));
  const labels =
    buttons
      ?.exec(rows[row] ?? "")?.[0]
      .trim()
      .split(/ {2,}/) ?? [];
  return labels.map((label) => ({ row, label, pointedAt: false }));
}

/** The position of the highlighted item, or -1 when the screen does not single one out. */
function findHighlight(
  { screen, rows, hint }: DialogArea,
  items: ReadonlyArray<Item>,
  rules: DialogRules,
): number {
  const { plainWord } = rules;
  if (plainWord === undefined) {
    return items.findIndex((item) => item.pointedAt);
  }

  const plain = rows
    .map((_, row) => (row >= hint - 1 ? backgroundOf(screen, row, plainWord) : undefined))
    .findLast((background) => background !== undefined);
  const standsOut = items.map(
    (item) => backgroundOf(screen, item.row, item.label.split(" ").slice(0, 2).join(" ")) !== plain,
  );
  return standsOut.filter(Boolean).length === 1 ? standsOut.indexOf(true) : -1;
}

function toList(items: ReadonlyArray<Item>, keysFor: (item: Item, index: number) => string[]): OptionList {
  return {
    firstRow: items[0]?.row ?? 0,
    lastRow: items.at(-1)?.row ?? 0,
    options: items
      .map((item, index) => ({ label: oneLine(item.label, LABEL_CHARACTERS), keys: keysFor(item, index) }))
      .filter((option) => option.keys.length > 0),
  };
}

/** No keys where the highlight is unknown: a guess could approve what the user meant to refuse. */
function moveAndEnter(from: number, to: number, back: string, forward: string): string[] {
  return from < 0 ? [] : [...Array<string>(Math.abs(to - from)).fill(to < from ? back : forward), "enter"];
}

export function readOptions(area: DialogArea, rules: DialogRules): OptionList | null {
  const buttons = buttonItems(area, rules);
  if (buttons.length > 0) {
    const highlight = findHighlight(area, buttons, rules);
    return toList(buttons, (_, index) => moveAndEnter(highlight, index, "left", "right"));
  }

  const numbered = numberedItems(area, rules);
  const isNumbered = numbered.some((item) => item.pointedAt) || (rules.carets === "" && numbered.length > 0);
  const items = isNumbered ? numbered : alignedItems(area, rules);
  if (items.length === 0) {
    return null;
  }

  const highlight = findHighlight(area, items, rules);
  return toList(items, ({ number }, index) =>
    rules.digits && number !== undefined && number <= HIGHEST_DIGIT
      ? [String(number)]
      : moveAndEnter(highlight, index, "up", "down"),
  );
}
