/** Parsers with one fault of each kind, to show that the fuzz finds it. */
import { text } from "../target.ts";

const hoard = [];

export const targets = {
  throwing: text((input) => decodeURIComponent(input), "a%20b"),
  quadratic: text((input) => input.replace(/\s+$/, ""), "two words"),
  hanging: text((input) => /^(a+)+$/.test(input), "aaa"),
  hoarding: text(() => hoard.push(new Array(2 ** 22).fill(0.5)), "a"),
  unreached: text(() => null, "a"),
  sound: text((input) => input.trimEnd(), "two words"),
};
