import { inSections, type Sections } from "../../src/domain/commands/sections.ts";
import { markdownTable } from "./table.ts";

export interface NamedRow {
  readonly name: string;
  readonly cells: ReadonlyArray<string>;
}

/** A long table, cut up under headings. */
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
    throw new Error(`A section begins at "${gone}", which is gone. Name another row for it.`);
  }

  return inSections(sections, rows)
    .map(([heading, members]) => {
      const cells = members.map((row) => row.cells);
      return `${marks} ${heading}\n\n${markdownTable(columns, cells)}`;
    })
    .join("\n\n");
}
