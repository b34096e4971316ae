import { startOf } from "./startOf.ts";

/** C0 and C1 controls, line separators, and the bidirectional overrides that can disguise a name. */
export const UNPRINTABLE = /[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+/g;

/** Makes untrusted text safe to show on one line of a card, a log or a terminal. */
export function oneLine(text: string, maxCharacters = Number.POSITIVE_INFINITY): string {
  const cleaned = text.replace(UNPRINTABLE, " ").replace(/ {2,}/g, " ").trim();
  if (cleaned.length <= maxCharacters) {
    return cleaned;
  }

  const cut = startOf(cleaned, maxCharacters - 1);
  return `${cut.trimEnd()}…`;
}
