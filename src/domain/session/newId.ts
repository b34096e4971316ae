import { randomInt } from "node:crypto";

/** No i, l, o or u, which are easy to misread. */
const LETTERS = "abcdefghjkmnpqrstvwxyz";
const CHARACTERS = `${LETTERS}0123456789`;
const LENGTH = 12;

/** About 59 random bits. It starts with a letter, so it is never taken for a position. */
export function newId(): string {
  const rest = Array.from({ length: LENGTH - 1 }, () => CHARACTERS[randomInt(CHARACTERS.length)]);
  return `${LETTERS[randomInt(LETTERS.length)]}${rest.join("")}`;
}
