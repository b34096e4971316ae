import { colord, extend } from "colord";
import names from "colord/plugins/names";

extend([names]);

/** Ghostty's colour names are X11's, which CSS took over but for these. */
const X11_COLORS = new Map([
  ["gray", "#bebebe"],
  ["grey", "#bebebe"],
  ["green", "#00ff00"],
  ["maroon", "#b03060"],
  ["purple", "#a020f0"],
]);

/** `#rrggbb` from hex of three, six or eight digits, with or without `#`, or from a colour's name. */
export function readColor(written: string): string | undefined {
  const text = written.toLowerCase().replaceAll(" ", "");
  const hex = /^#?([0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})$/.exec(text)?.[1];
  if (hex === undefined && (!/^[a-z]+$/.test(text) || text === "transparent")) {
    return undefined;
  }
  const color = colord(hex ? `#${hex}` : (X11_COLORS.get(text) ?? text));
  return color.isValid() ? color.alpha(1).toHex() : undefined;
}
