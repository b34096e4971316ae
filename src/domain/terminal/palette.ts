import type { Theme } from "../theme/theme.ts";

type Rgb = readonly [number, number, number];

const FIRST_CUBE_COLOR = 16;
const FIRST_GRAY = 232;

export function parseHex(color: string): Rgb {
  const value = Number.parseInt(color.slice(1, 7), 16);
  return [(value >> 16) & 0xff, (value >> 8) & 0xff, value & 0xff];
}

/** One of the 256 colours: sixteen from the theme, a 6×6×6 cube, then 24 grays. */
export function paletteColor(theme: Theme, index: number): Rgb {
  if (index < FIRST_CUBE_COLOR) {
    return parseHex(theme.ansi[index] ?? theme.foreground);
  }
  if (index >= FIRST_GRAY) {
    const gray = 8 + (index - FIRST_GRAY) * 10;
    return [gray, gray, gray];
  }

  const cube = index - FIRST_CUBE_COLOR;
  return [cubeLevel(Math.floor(cube / 36)), cubeLevel(Math.floor(cube / 6) % 6), cubeLevel(cube % 6)];
}

function cubeLevel(step: number): number {
  return step === 0 ? 0 : 55 + step * 40;
}
