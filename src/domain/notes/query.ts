import { escapeRegex } from "../text/escapeRegex.ts";

const MOST_TERMS = 12;

/** One pattern for each word of a search. A note must match them all, in any letter case. */
export function patternsOf(query: string): RegExp[] {
  const words = query.normalize("NFC").split(/\s+/).filter(Boolean).slice(0, MOST_TERMS);
  return words.map((word) => new RegExp(escapeRegex(word), "i"));
}
