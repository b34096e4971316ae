import { inkFor, WHITE, withContrast } from "./contrast.ts";
import type { Palette } from "./palette.ts";
import type { Theme } from "./theme.ts";

const BLUE = 4;
/** Under AA, since some palettes only just meet it on their own background. */
const SELECTED_TEXT_CONTRAST = 3.5;

export function isDark(background: string): boolean {
  return inkFor(background) === WHITE;
}

/** Fills in what a palette of the user's own leaves out. */
export function themeFromPalette(name: string, palette: Palette): Theme {
  const background = palette.background.toLowerCase();
  const foreground = palette.foreground.toLowerCase();
  const ansi = palette.ansi.map((color) => color.toLowerCase());
  const accent = palette.accent?.toLowerCase() ?? ansi[BLUE] ?? foreground;
  return {
    name,
    dark: isDark(background),
    background,
    foreground,
    accent,
    cursor: palette.cursor?.toLowerCase() ?? foreground,
    selection: readableSelection(palette.selection?.toLowerCase() ?? accent, foreground, background),
    ansi,
  };
}

/**
 * Other terminals invert selected text or draw the selection translucent, so their colour for it may
 * be the text's own. Ember keeps the text's colour, and fades such a selection into the background.
 */
function readableSelection(selection: string, foreground: string, background: string): string {
  return withContrast(selection, [foreground], background, SELECTED_TEXT_CONTRAST);
}
