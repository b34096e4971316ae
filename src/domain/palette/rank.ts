import fuzzysort from "fuzzysort";

export interface Searchable {
  readonly title: string;
  /** Other text that finds it, such as a command's own words. A match here counts for less. */
  readonly keywords?: string | undefined;
}

export interface Ranked<Item> {
  readonly item: Item;
  /** The places in its title that matched. */
  readonly marks: ReadonlyArray<number>;
}

/** Below this, the letters are so scattered that the match is an accident. */
const LOWEST_SCORE = 0.2;
const KEYWORD_WEIGHT = 0.85;

/** Above a run inside a word, and below a title that starts with the whole query. */
const INITIALS_SCORE = 0.8;

/** Nothing that is listed is this long, and matching takes time with length. */
const LONGEST_QUERY = 200;

/** The places of the query's letters, if they are the title's first initials. */
function initialsIn(title: string, query: string): { marks: number[]; score: number } | undefined {
  const starts = [...title.matchAll(/[\p{L}\p{N}]+/gu)].map((word) => word.index);
  const marks = starts.slice(0, query.length);
  const isMatch =
    query.length > 1 &&
    marks
      .map((index) => title[index])
      .join("")
      .toLowerCase() === query.toLowerCase();
  return isMatch ? { marks, score: INITIALS_SCORE + (0.05 * marks.length) / starts.length } : undefined;
}

/** The best first: word starts and runs beat scattered letters. Equals, and all for no query, keep their order. */
export function rank<Item extends Searchable>(
  items: ReadonlyArray<Item>,
  typed: string,
): Array<Ranked<Item>> {
  const query = typed.trim();
  if (query === "" || query.length > LONGEST_QUERY) {
    return query === "" ? items.map((item) => ({ item, marks: [] })) : [];
  }

  const scored = items.map((item) => {
    const inTitle = fuzzysort.single(query, item.title);
    const initials = initialsIn(item.title, query);
    const titleScore = inTitle?.score ?? 0;
    const best =
      initials && initials.score > titleScore
        ? initials
        : { marks: inTitle?.indexes ?? [], score: titleScore };
    const keywordScore = (fuzzysort.single(query, item.keywords ?? "")?.score ?? 0) * KEYWORD_WEIGHT;
    return {
      item,
      marks: best.score < LOWEST_SCORE ? [] : best.marks,
      score: Math.max(best.score, keywordScore),
    };
  });
  return scored
    .filter(({ score }) => score >= LOWEST_SCORE)
    .sort((first, second) => second.score - first.score);
}
