import { type Colour, DEFAULT_COLOUR, RGB_COLOUR, type Screen } from "../../terminal/screen.ts";

const PALETTE_REDS = [1, 9];
const CUBE_START = 16;
const CUBE_END = 231;
const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];

function channels(colour: Colour): ReadonlyArray<number> {
  if (colour >= RGB_COLOUR) {
    return [16, 8, 0].map((shift) => (colour >> shift) & 0xff);
  }
  if (colour >= CUBE_START && colour <= CUBE_END) {
    return [36, 6, 1].map((step) => CUBE_LEVELS[Math.floor((colour - CUBE_START) / step) % 6] ?? 0);
  }
  return [];
}

/** Themes differ, but their errors are some red or pink, and never the orange of a warning. */
export function isRed(colour: Colour): boolean {
  const [red = 0, green = 0, blue = 0] = channels(colour);
  return PALETTE_REDS.includes(colour) || (red > green + 50 && red > blue + 20 && green < blue + 50);
}

/** False only when these rows' colours are known, and none is red. */
export function mayBeRed(screen: Screen, rows: ReadonlyArray<number>): boolean {
  const spans = rows.flatMap((row) => screen.spans?.[row] ?? []);
  const hasColours = screen.spans?.some((row) => row.some((span) => span.foreground !== DEFAULT_COLOUR));
  return !hasColours || spans.length === 0 || spans.some((span) => isRed(span.foreground));
}

/** The background on which a row shows this text. */
export function backgroundOf(screen: Screen, row: number, text: string): Colour | undefined {
  return screen.spans?.[row]?.find((span) => span.text.includes(text))?.background;
}
