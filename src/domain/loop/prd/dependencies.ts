/** Which PRDs a `Depends-On` names, and the cycles among them. */
import type { Prd } from "../state.ts";
import { idKey, prdIdOf, withoutExtension } from "./ids.ts";

type Named = Pick<Prd, "id" | "filename" | "title">;

const NOTHING =
  /^(?:none|nothing|no|n\/?a|nil|null|~|no dependencies|keine|aucune?|ninguna|нет|无|なし|[-–—]*)$/i;
/** One criterion may say that it depends on another. They are done in order in any case. */
const CRITERION = /^AC[-_ ]?\d/i;
const SEPARATOR = /[,;，、&+]|\s(?:and|und|et|и)\s/i;
/** "001 Accounts" and "PRD 3 mail" name a PRD by its number, and "3 days of work" does not. */
const NUMBER = /^(?:prd[-_ ]?#?|#|(?=0|\d+(?:$|[:._–—-])))(\d+)(?:$|[\s:._–—-])/i;
const RANGE = /^(\d{1,4})\s?(?:[-–]|\.\.|to|through)\s?(\d{1,4})$/;
const LONGEST_RANGE = 100;

function wordsOf(name: string): string {
  return idKey(name).replace(/[^\p{L}\d]+/gu, "");
}

function findNamed(written: string, prds: ReadonlyArray<Named>): string | undefined {
  const base = withoutExtension(written.slice(written.lastIndexOf("/") + 1));
  const names = ({ id, filename, title }: Named): ReadonlyArray<string> => {
    const own = withoutExtension(filename.slice(filename.lastIndexOf("/") + 1));
    return [id, own, own.replace(/^\d+/, ""), title].map(wordsOf);
  };
  const number = NUMBER.exec(base)?.[1];
  const byNumber = prds.find(({ id }) => number !== undefined && idKey(id) === idKey(number));
  const byName = prds.find((prd) => wordsOf(base) !== "" && names(prd).includes(wordsOf(base)));
  return (byNumber ?? byName)?.id;
}

function piecesOf(value: string): ReadonlyArray<string> {
  const plain = value
    .replace(/\[[^[\]]*\]\(([^()\s]*\.md)(?:#[^()]*)?\)/gi, "$1,")
    .replace(/\([^()]*\)|\s#\s.*/g, "")
    .replace(/[[\]"'“”]/g, "");
  // What follows "001: " or "001 - " is that PRD's description, commas and all.
  const described = /^\s*((?:prd[-_ ]?)?#?\d+)(?::|\s[-–—])\s\D*$/i.exec(plain)?.[1];
  return (described ?? plain).split(SEPARATOR).flatMap((written) => {
    const piece = written.trim().replace(/^and\s+|\.$/g, "");
    const [, from, to] = RANGE.exec(piece) ?? [];
    const length = Number(to) - Number(from) + 1;
    if (length > 1 && length <= LONGEST_RANGE) {
      return Array.from({ length }, (_, step) => prdIdOf(String(Number(from) + step)));
    }
    const words = piece.split(/[\s/|]+/);
    return words.every((word) => /^(?:prd-)?#?\d+(?:-\S+)?$/i.test(word)) ? words : [piece];
  });
}

/** The ids that the values name, and the words that name no PRD. */
export function resolveDependencies(
  values: ReadonlyArray<string>,
  prds: ReadonlyArray<Named>,
): { readonly ids: ReadonlyArray<string>; readonly unknown: ReadonlyArray<string> } {
  const pieces = values.flatMap((value) => {
    // A title may have a comma or an "and" in it.
    const isTitle = prds.some(({ title }) => wordsOf(title) === wordsOf(value));
    return isTitle ? [value] : piecesOf(value);
  });
  const found = pieces
    .filter((piece) => !NOTHING.test(piece) && !CRITERION.test(piece))
    .map((piece) => ({ piece, id: findNamed(piece, prds) }));
  return {
    ids: [...new Set(found.flatMap(({ id }) => id ?? []))],
    unknown: found.filter(({ id }) => id === undefined).map(({ piece }) => piece),
  };
}

/** Each cycle once, as a path that ends where it starts. */
export function findCycles(
  prds: ReadonlyArray<Pick<Prd, "id" | "dependsOn">>,
): ReadonlyArray<ReadonlyArray<string>> {
  const edges = new Map(prds.map(({ id, dependsOn }) => [id, dependsOn]));
  const finished = new Set<string>();
  const cycles: string[][] = [];

  function visit(id: string, path: ReadonlyArray<string>): void {
    if (path.includes(id)) {
      cycles.push([...path.slice(path.indexOf(id)), id]);
    } else if (!finished.has(id)) {
      for (const next of edges.get(id) ?? []) {
        visit(next, [...path, id]);
      }
      finished.add(id);
    }
  }

  for (const { id } of prds) {
    visit(id, []);
  }
  return cycles;
}
