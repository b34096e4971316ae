import { inkFor, withContrast } from "../theme/contrast.ts";
import type { Theme } from "../theme/theme.ts";
import { deriveTokens } from "../theme/tokens.ts";
import { fontStack } from "../window/fontStack.ts";

/** The theme as a document gets it. Pages that agents write rely on the variables' names. */
export interface Look {
  readonly dark: boolean;
  /** CSS variables, without their dashes. */
  readonly variables: Readonly<Record<string, string>>;
}

/** Blue, green, magenta, cyan and yellow. The accent comes before them. */
const SERIES_ANSI = [4, 2, 5, 6, 3];
export const SERIES_COUNT = SERIES_ANSI.length + 1;

export function lookOf(theme: Theme, fontFamily: string): Look {
  const tokens = deriveTokens(theme);
  const colours = [theme.accent, ...SERIES_ANSI.map((index) => theme.ansi[index] ?? theme.foreground)];
  const series = colours.map((colour, index) => [
    `series-${index + 1}`,
    withContrast(colour, [tokens.background, tokens.raised], inkFor(tokens.background)),
  ]);

  return {
    dark: theme.dark,
    variables: {
      ...tokens,
      ...Object.fromEntries(series),
      selection: theme.selection,
      font: fontStack(fontFamily),
    },
  };
}
