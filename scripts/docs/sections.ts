import { markdownTable } from "./table.ts";

/** For each heading, the names at which a run of its rows begins. A run lasts until the next one. */
export type Sections = Readonly<Record<string, ReadonlyArray<string>>>;

export interface NamedRow {
  readonly name: string;
  readonly cells: ReadonlyArray<string>;
}

/** A long table, cut up under headings. A new row needs no entry: it joins the row above it. */
export function sectionedTables(
  marks: "##" | "###",
  sections: Sections,
  columns: ReadonlyArray<string>,
  rows: ReadonlyArray<NamedRow>,
): string {
  const gone = Object.values(sections)
    .flat()
    .find((start) => !rows.some(({ name }) => name === start));
  if (gone !== undefined) {
    throw new Error(`A section begins at "${gone}", which is gone. Name another row in scripts/docs.`);
  }

  const headings = Object.keys(sections);
  let current = headings[0];
  const grouped = Map.groupBy(rows, ({ name }) => {
    current = headings.find((heading) => sections[heading]?.includes(name)) ?? current;
    return current;
  });
  return headings
    .map((heading) => {
      const cells = (grouped.get(heading) ?? []).map((row) => row.cells);
      return `${marks} ${heading}\n\n${markdownTable(columns, cells)}`;
    })
    .join("\n\n");
}
