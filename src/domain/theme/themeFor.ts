import type { Mode, Settings } from "../config/settings.ts";
import { findTheme } from "./catalog.ts";
import { emberDay, emberNight } from "./houseThemes.ts";
import type { Theme } from "./theme.ts";

/** The theme in force, or the one that `side` remembers. An unknown name gives that side's house theme. */
export function themeFor(
  settings: Pick<Settings, "theme" | "themes">,
  side: Mode = settings.theme.mode,
): Theme {
  return findTheme(settings.themes, settings.theme[side]) ?? (side === "night" ? emberNight : emberDay);
}

export function sideOf(theme: Theme): Mode {
  return theme.dark ? "night" : "day";
}
