import * as Schema from "effect/Schema";
import type { Outline, Row } from "./outline.ts";

/**
 * Names a row in a way that outlasts other people's changes to the file: by its words, and among rows
 * with the same words, by what surrounds it.
 */
export const RowReference = Schema.Struct({
  isItem: Schema.Boolean,
  text: Schema.String,
  heading: Schema.String,
  parent: Schema.String,
  above: Schema.String,
  below: Schema.String,
  /** Its place among the rows with the same words, from 0, and how many of those there were. */
  occurrence: Schema.Int,
  occurrences: Schema.Int,
});
export type RowReference = typeof RowReference.Type;

/** An editor may trim the ends of lines on saving. */
function rowsWith(outline: Outline, isItem: boolean, text: string): ReadonlyArray<Row> {
  const words = text.trim();
  return outline.rows.filter((row) => (row.kind === "item") === isItem && row.text.trim() === words);
}

type Surroundings = Pick<RowReference, "heading" | "parent" | "above" | "below">;

const NO_SURROUNDINGS: Surroundings = { heading: "", parent: "", above: "", below: "" };

/** In one pass, because thousands of rows can have the same words. */
function surroundingsOf({ rows }: Outline, wanted: ReadonlyArray<Row>): Map<Row, Surroundings> {
  const pending = new Set(wanted);
  const parents = new Map(wanted.map(({ parent }) => [parent, ""]));
  const found = new Map<Row, Surroundings>();
  let heading = "";

  for (const [index, row] of rows.entries()) {
    if (pending.has(row)) {
      const parent = parents.get(row.parent) ?? "";
      found.set(row, {
        heading,
        parent,
        above: rows[index - 1]?.text ?? "",
        below: rows[index + 1]?.text ?? "",
      });
    }
    if (parents.has(row.line)) {
      parents.set(row.line, row.text);
    }
    if (row.kind === "heading" && row.depth === 0) {
      heading = row.text;
    }
  }
  return found;
}

export function referTo(outline: Outline, row: Row): RowReference {
  const isItem = row.kind === "item";
  const alike = rowsWith(outline, isItem, row.text);
  const place = { occurrence: alike.indexOf(row), occurrences: alike.length };
  const surroundings = surroundingsOf(outline, [row]).get(row) ?? NO_SURROUNDINGS;
  return { isItem, text: row.text, ...surroundings, ...place };
}

/** Undefined if the row is gone, or was reworded. */
export function findRow(outline: Outline, reference: RowReference): Row | undefined {
  const alike = rowsWith(outline, reference.isItem, reference.text);
  let best: { row: Row; score: number } | undefined;

  for (const [occurrence, [row, surroundings]] of [...surroundingsOf(outline, alike)].entries()) {
    const { heading, parent, above, below } = surroundings;
    const homes = Number(heading === reference.heading) + Number(parent === reference.parent);
    const neighbours = Number(above === reference.above) + Number(below === reference.below);
    // With one of several gone, the row that is left elsewhere is its twin, and not it.
    if (alike.length < reference.occurrences && (homes < 2 || neighbours === 0)) {
      continue;
    }

    const score = homes * 8 + neighbours * 2 + Number(occurrence === reference.occurrence);
    if (best === undefined || score > best.score) {
      best = { row, score };
    }
  }
  return best?.row;
}
