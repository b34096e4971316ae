import { parseHex } from "../terminal/palette.ts";

export const WHITE = "#ffffff";
export const BLACK = "#000000";

/** What WCAG AA asks of ordinary text. */
export const TEXT_CONTRAST = 4.5;

const STEPS = 50;

/** `from`, moved `amount` of the way to `to`. */
export function mix(from: string, to: string, amount: number): string {
  const target = parseHex(to);
  const channels = parseHex(from).map((channel, index) => {
    const mixed = channel + ((target[index] ?? channel) - channel) * amount;
    return Math.round(mixed).toString(16).padStart(2, "0");
  });
  return `#${channels.join("")}`;
}

/** The same hue and saturation, as bright as they go. */
export function brightest(color: string): string {
  const peak = Math.max(...parseHex(color));
  return peak === 0 ? WHITE : mix(BLACK, color, 255 / peak);
}

function linear(channel: number): number {
  const share = channel / 255;
  return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
}

function luminance(color: string): number {
  const [red, green, blue] = parseHex(color);
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

/** The WCAG contrast ratio, from 1 to 21. */
export function contrast(left: string, right: string): number {
  const levels = [luminance(left), luminance(right)];
  return (Math.max(...levels) + 0.05) / (Math.min(...levels) + 0.05);
}

/** White or black, whichever reads better on `color`. */
export function inkFor(color: string): string {
  return contrast(color, WHITE) >= contrast(color, BLACK) ? WHITE : BLACK;
}

/** Moves `color` towards `limit` just far enough to reach `ratio` against each of `others`. */
export function withContrast(
  color: string,
  others: ReadonlyArray<string>,
  limit: string,
  ratio = TEXT_CONTRAST,
): string {
  for (let step = 0; step < STEPS; step++) {
    const candidate = mix(color, limit, step / STEPS);
    if (others.every((other) => contrast(candidate, other) >= ratio)) {
      return candidate;
    }
  }
  return limit;
}
