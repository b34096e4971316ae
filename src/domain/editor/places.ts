/** A place in a file, as compilers, test runners and agents print one. */
export interface Place {
  readonly path: string;
  readonly line: number;
  readonly column: number | undefined;
}

export interface PrintedPlace extends Place {
  readonly start: number;
  readonly end: number;
}

export const MOST_PLACES_IN_A_LINE = 32;

/** Brackets stay within a folder's name, as in `app/(shop)/[id]/page.tsx`. */
const NAME = String.raw`[\p{L}\p{M}\p{N}_.~@+%$-]`;
const PART = String.raw`(?:${NAME}|[\\/](?:\(${NAME}+\)|\[{1,2}${NAME}+\]{1,2})?)`;
const BARE = String.raw`(?<!${NAME}|[\\/])(?<bare>(?:file://)?(?:/?[A-Za-z]:(?=[\\/]))?${PART}{1,400})`;
const QUOTED = `["'](?<quoted>[^"']{1,400})["']`;

/** `:12:3`, `(12,3)`, `#L12`, `:line 12`, `, line 12` and ` on line 12`. */
const POSITION = String.raw`(?::(?:line )?|\(|#L|,? (?:on )?line )(?<line>[1-9]\d{0,8})(?:(?::|, ?(?=\d+\))|, column )(?<column>\d{1,8}))?`;
const PLACE = new RegExp(`(?:${QUOTED}|${BARE})${POSITION}`, "gu");

/** It finds what looks like one. Only the file system can tell `Makefile:12` from `localhost:3000`. */
export function findPlaces(text: string): PrintedPlace[] {
  const places = [...text.matchAll(PLACE)].map((match) => {
    const { quoted, bare, line, column } = match.groups ?? {};
    const end = match.index + match[0].length;
    return {
      path: quoted ?? bare ?? "",
      line: Number(line),
      column: Number(column) || undefined,
      start: match.index,
      end: /\([\d, ]+$/.test(match[0]) && text[end] === ")" ? end + 1 : end,
    };
  });
  return places.filter(({ path }) => /\p{L}/u.test(path)).slice(0, MOST_PLACES_IN_A_LINE);
}

/** Splits `cart.ts:12:3`. */
export function splitPlace(typed: string): Place | undefined {
  const [, path, line, column] = /^(.+?):([1-9]\d{0,8})(?::(\d{1,8}))?:?$/.exec(typed) ?? [];
  return path === undefined ? undefined : { path, line: Number(line), column: Number(column) || undefined };
}
