/** Whatever could be a criterion: an item of a list, a row of a table, a line or heading with an id. */
import type { ListItem } from "./blocks.ts";
import { isField } from "./fields.ts";
import { topicOf } from "./headings.ts";
import { type Marked, readMarks, sharedPrefix, withoutEmphasis } from "./marks.ts";

export interface Entry extends Marked {
  /** Its text as far as the first line break. */
  readonly firstLine: string;
  readonly children: ReadonlyArray<Entry>;
}

export function entriesOf(items: ReadonlyArray<ListItem>): ReadonlyArray<Entry> {
  const prefix = sharedPrefix(items.map(({ lines }) => lines[0] ?? ""));
  return items.map(({ lines, children }) => ({
    ...readMarks(lines.filter((line, index) => index === 0 || !isField(line)).join(" "), prefix),
    firstLine: readMarks(lines[0] ?? "", prefix).text,
    children: entriesOf(children),
  }));
}

const TICKED_CELL = /^(?:\[[xX]\]|[xX✓✔☑✅]\ufe0f?|(?:✅ )?(?:done|yes|passed|pass|completed?))$/iu;
const MARK_CELL = /^(?:\[ ?\]|[☐⬜❌-]|\d+\.?|)$/u;
const STATUS_COLUMN = /^(?:status|state|done\??|met\??|passed\??|[✓✔☑✅]\ufe0f?|)$/iu;
const TEXT_COLUMN = /^(?:description|requirement|text|statement)$/i;
const SCENARIO_COLUMN = /^(?:given|when|then)$/i;

export function namesCriteria(header: ReadonlyArray<string>): boolean {
  return header.some((name) => topicOf(name) === "criteria");
}

/** The text is in the column that is named for it, or else in the one that says most. */
export function rowEntries([header = [], ...rows]: ReadonlyArray<
  ReadonlyArray<string>
>): ReadonlyArray<Entry> {
  const names = header.map(withoutEmphasis);
  const isIdCell = (cell: string): boolean => readMarks(cell).id !== null && readMarks(cell).text === "";
  const wordy = names
    .map((name, column) => {
      const cells = rows
        .map((row) => row[column] ?? "")
        .filter((cell) => !isIdCell(cell) && !MARK_CELL.test(cell));
      return { name, column, length: cells.join("").length };
    })
    .filter(({ length }) => length > 0);
  const scenario = wordy.filter(({ name }) => SCENARIO_COLUMN.test(name));
  const named = wordy.find(({ name }) => topicOf(name) === "criteria" || TEXT_COLUMN.test(name));
  const main = named ?? wordy.toSorted((a, b) => b.length - a.length)[0];

  return rows.map((row) => {
    const steps = scenario.map(({ name, column }) => `${name} ${row[column] ?? ""}`);
    const own = readMarks(steps.length > 1 ? steps.join(" ") : (row[main?.column ?? 0] ?? ""));
    const idCell = readMarks(row.find(isIdCell) ?? "");
    const isTicked = row.some(
      (cell, column) =>
        TICKED_CELL.test(cell) && (cell.startsWith("[") || STATUS_COLUMN.test(names[column] ?? "")),
    );
    return {
      id: own.id ?? idCell.id,
      ticked: isTicked || (own.ticked ?? idCell.ticked),
      text: own.text,
      firstLine: own.text,
      children: [],
    };
  });
}

/** Whether an entry under this one is a criterion of its own, and not a detail of it. */
function standsAlone(child: Entry, parent: Entry): boolean {
  const hasOwnBox = child.ticked !== null && parent.id === null;
  return child.id !== null || hasOwnBox || child.children.some((inner) => standsAlone(inner, parent));
}

/** An entry such as "**Backend**" only names those under it. */
function isGroup({ id, ticked, text, children }: Entry): boolean {
  if (id !== null || children.length === 0) {
    return false;
  }
  const isName = /^(\*\*|__)[^*]+\1:?$/.test(text) || /^[^\s:]+(?: [^\s:]+)?$|^\S+:$|^$/.test(text);
  const hasMarked = children.some((child) => child.id !== null || child.ticked !== null);
  return ticked === null ? isName || hasMarked : isName && hasMarked;
}

function wholeText({ text, children }: Entry): string {
  const details = children.map(wholeText).join("; ");
  return details === "" || text === ""
    ? text + details
    : `${text}${/[:.!?]$/.test(text) ? "" : ":"} ${details}`;
}

/** One entry for each criterion, with its details in its text. */
export function flatten(entries: ReadonlyArray<Entry>): ReadonlyArray<Entry> {
  return entries.flatMap((entry) => {
    if (isGroup(entry)) {
      return flatten(entry.children);
    }
    const apart = entry.children.filter((child) => standsAlone(child, entry));
    const details = entry.children.filter((child) => !standsAlone(child, entry));
    return [{ ...entry, text: wholeText({ ...entry, children: details }), children: [] }, ...flatten(apart)];
  });
}
