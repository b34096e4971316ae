import { closest, distance } from "fastest-levenshtein";

const LONGEST_NAME = 100;

/** The candidate that `word` is most likely a slip for. */
export function nearest(word: string, candidates: ReadonlyArray<string>): string | undefined {
  if (candidates.length === 0 || word.length > LONGEST_NAME) {
    return undefined;
  }
  const wanted = word.toLowerCase();
  const lowered = candidates.map((candidate) => candidate.toLowerCase());
  const best = closest(wanted, lowered);
  const isNear = distance(wanted, best) <= Math.max(2, Math.floor(wanted.length / 4));
  return isNear ? candidates[lowered.indexOf(best)] : undefined;
}
