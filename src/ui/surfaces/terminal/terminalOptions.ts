import { computed } from "@preact/signals";
import type { ITerminalOptions, ITheme } from "@xterm/xterm";
import type { Theme } from "../../../domain/theme/theme.ts";
import { fontStack } from "../../../domain/window/fontStack.ts";
import { isTranslucent } from "../../state/backdrop.ts";
import { terminalFontSize } from "../../state/chrome.ts";
import { welcome } from "../../state/host.ts";
import { settings, theme } from "../../state/settings.ts";

const BOLD_STEP = 300;
const HEAVIEST_WEIGHT = 900;

const SCROLLBACK_LINES = 10_000;

/** Programs assume a dark background, so on a light one their palest text is darkened until it reads. */
const LIGHT_THEME_CONTRAST = 4.5;

// biome-ignore format: one row for the normal colours, one for the bright
const ANSI_NAMES = [
  "black", "red", "green", "yellow", "blue", "magenta", "cyan", "white",
  "brightBlack", "brightRed", "brightGreen", "brightYellow", "brightBlue", "brightMagenta", "brightCyan", "brightWhite",
] as const;

function terminalTheme(palette: Theme): ITheme {
  return {
    ...Object.fromEntries(ANSI_NAMES.map((name, index) => [name, palette.ansi[index]])),
    background: isTranslucent.value ? `${palette.background}00` : palette.background,
    foreground: palette.foreground,
    cursor: palette.cursor,
    cursorAccent: palette.background,
    selectionBackground: palette.selection,
    scrollbarSliderBackground: `${palette.foreground}26`,
    scrollbarSliderHoverBackground: `${palette.foreground}4d`,
    scrollbarSliderActiveBackground: `${palette.foreground}66`,
  };
}

const colors = computed(() => terminalTheme(theme.value));

export function fixedOptions(): ITerminalOptions {
  return {
    allowProposedApi: true,
    scrollback: SCROLLBACK_LINES,
    drawBoldTextInBrightColors: false,
    macOptionClickForcesSelection: true,
    rescaleOverlappingGlyphs: true,
    ...(welcome.peek()?.platform === "win32" ? { windowsPty: { backend: "conpty" } } : {}),
  };
}

/** What follows the settings. */
export const liveOptions = computed<ITerminalOptions>(() => {
  const { font } = settings.value;
  return {
    theme: colors.value,
    allowTransparency: isTranslucent.value,
    minimumContrastRatio: theme.value.dark ? 1 : LIGHT_THEME_CONTRAST,
    fontFamily: fontStack(font.family),
    fontSize: terminalFontSize.value,
    fontWeight: font.weight,
    fontWeightBold: Math.min(font.weight + BOLD_STEP, HEAVIEST_WEIGHT),
    lineHeight: font.lineHeight,
  };
});
