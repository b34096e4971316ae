import { nearest } from "../text/nearest.ts";
import { oneLine } from "../text/oneLine.ts";
import { favouriteThemes } from "./favouriteThemes.ts";
import { themeFromPalette } from "./fromPalette.ts";
import { emberDay, emberNight } from "./houseThemes.ts";
import { crtThemes, originalThemes } from "./originalThemes.ts";
import type { Palette } from "./palette.ts";
import type { Theme } from "./theme.ts";

/** The `themes` setting. */
export type UserThemes = Readonly<Record<string, Palette>>;

export const builtInThemes: ReadonlyArray<Theme> = [
  emberNight,
  emberDay,
  ...originalThemes,
  ...crtThemes,
  ...favouriteThemes,
];

/** Names that differ only in case, accents, spaces or punctuation are one name: `rose-pine` is Rosé Pine. */
export function themeKey(name: string): string {
  const key = name.normalize("NFD").replace(/[\u0300-\u036f\s_.'()-]/g, "");
  return key.toLowerCase();
}

/** The user's own come first, and hide a built-in theme of the same name. */
export function allThemes(userThemes: UserThemes): ReadonlyArray<Theme> {
  const own = Object.entries(userThemes).map(([name, palette]) => themeFromPalette(name, palette));
  const taken = new Set(own.map(({ name }) => themeKey(name)));
  return [...own, ...builtInThemes.filter(({ name }) => !taken.has(themeKey(name)))];
}

export function findUserTheme(userThemes: UserThemes, name: string): [name: string, Palette] | undefined {
  return Object.entries(userThemes).find(([candidate]) => themeKey(candidate) === themeKey(name));
}

export function findTheme(userThemes: UserThemes, name: string): Theme | undefined {
  const own = findUserTheme(userThemes, name);
  return own
    ? themeFromPalette(...own)
    : builtInThemes.find((theme) => themeKey(theme.name) === themeKey(name));
}

/** The themes that a part of a name could mean. One that the part starts is preferred. */
export function themesLike(userThemes: UserThemes, part: string): ReadonlyArray<Theme> {
  const key = themeKey(part);
  const holding = key === "" ? [] : allThemes(userThemes).filter(({ name }) => themeKey(name).includes(key));
  const starting = holding.filter(({ name }) => themeKey(name).startsWith(key));
  return starting.length > 0 ? starting : holding;
}

const MOST_SUGGESTIONS = 5;

export function describeUnknownTheme(userThemes: UserThemes, name: string): string {
  const alike = themesLike(userThemes, name).map((theme) => theme.name);
  const names = allThemes(userThemes).map((theme) => theme.name);
  const meant = alike.length > 0 ? alike.slice(0, MOST_SUGGESTIONS).join(" or ") : nearest(name, names);
  const next = meant ? `Did you mean ${oneLine(meant)}?` : '"ember theme --list" shows them all.';
  return `There is no theme "${oneLine(name, 60)}". ${next}`;
}
