import { sharedEnds } from "../text/sharedEnds.ts";
import type { Row } from "./outline.ts";

export interface KeyedRow {
  readonly key: number;
  readonly row: Row;
}

function identityOf({ kind, text }: Row): string {
  return `${kind} ${text.trim()}`;
}

/**
 * Gives each row the key that it had before the file changed, so that the field being typed in stays the
 * same element. A row is known by its words, and one that was reworded by being left over.
 */
export function keyRows(earlier: ReadonlyArray<KeyedRow>, rows: ReadonlyArray<Row>): ReadonlyArray<KeyedRow> {
  const { head, tail } = sharedEnds(
    earlier,
    rows,
    ({ row }, now) => row.kind === now.kind && row.text.trim() === now.text.trim(),
  );

  const changed = earlier.slice(head, earlier.length - tail);
  const byWords = Map.groupBy(changed, ({ row }) => identityOf(row));
  const byPlace = (index: number) => (index < head ? earlier[index] : earlier.at(index - rows.length));
  const matched = rows.map((row, index) =>
    index < head || index >= rows.length - tail ? byPlace(index) : byWords.get(identityOf(row))?.shift(),
  );

  const taken = new Set(matched.slice(head, rows.length - tail));
  const leftOver = Map.groupBy(
    changed.filter((keyed) => !taken.has(keyed)),
    ({ row }) => row.kind,
  );
  let nextKey = earlier.reduce((highest, { key }) => Math.max(highest, key), 0) + 1;
  return rows.map((row, index) => ({
    row,
    key: (matched[index] ?? leftOver.get(row.kind)?.shift())?.key ?? nextKey++,
  }));
}
