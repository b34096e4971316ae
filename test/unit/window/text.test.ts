import { expect, test } from "vitest";
import { abbreviateHome, ageOf } from "../../../src/domain/window/cardText.ts";
import { fontStack } from "../../../src/domain/window/fontStack.ts";

test.each([
  [-5000, 0, "minutes"],
  [59 * 60_000, 59, "minutes"],
  [60 * 60_000, 1, "hours"],
  [49 * 3_600_000, 2, "days"],
])("an age of %d ms is %d %s", (milliseconds, count, unit) => {
  expect(ageOf(milliseconds)).toEqual({ count, unit });
});

test.each([
  ["/home/me", "/home/me", "~"],
  ["/home/me/src", "/home/me", "~/src"],
  ["/home/media", "/home/me", "/home/media"],
  ["C:\\Users\\me\\src", "C:\\Users\\me", "~\\src"],
])("%s with the home %s is shown as %s", (folder, home, shown) => {
  expect(abbreviateHome(folder, home)).toBe(shown);
});

test.each([
  ["3270 Nerd Font", '"3270 Nerd Font", '],
  ["'Fira Code', ui-monospace", '"Fira Code", ui-monospace, '],
  ['Half "quoted;', '"Half quoted", '],
])("the font %s makes a valid stack that ends in monospace", (family, start) => {
  expect(fontStack(family).slice(0, start.length)).toBe(start);
  expect(fontStack(family)).toMatch(/, monospace$/);
});
