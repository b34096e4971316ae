import { LineCounter, parseAllDocuments } from "yaml";
import { type Table, tableOf } from "./manifest.ts";

/** Compose files share settings through many aliases. The library's own bound on expanding them is 100. */
const MOST_ALIASES = 10_000;

/** The top table of each document in a file. It throws on the first error, with its line. */
export function parseYamlTables(text: string): Table[] {
  const lineCounter = new LineCounter();
  // To prettify its errors, the library reads a whole line for each, and one long line can hold thousands.
  const quietly = { logLevel: "error", prettyErrors: false } as const;

  return parseAllDocuments(text, { merge: true, uniqueKeys: false, lineCounter, ...quietly }).map(
    (document) => {
      const [error] = document.errors;
      if (error !== undefined) {
        const { line, col } = lineCounter.linePos(error.pos[0]);
        throw new Error(`${error.message} at line ${line}, column ${col}`);
      }
      return tableOf(document.toJS({ maxAliasCount: MOST_ALIASES }));
    },
  );
}
