import * as Result from "effect/Result";
import { LINE_BREAK } from "../../config/jsonc.ts";
import { oneLine } from "../../text/oneLine.ts";
import { isDark } from "../fromPalette.ts";
import { emberDay, emberNight } from "../houseThemes.ts";
import type { Import } from "./imported.ts";
import { readColor } from "./readColor.ts";

const COLOR_KEYS = ["background", "foreground", "cursor-color", "selection-background"];
/** These stand for the colour of whatever cell is underneath, so Ember's default takes their place. */
const NO_FIXED_COLOR = /^(cell-(fore|back)ground)?$/i;

/** Reads the colours of a Ghostty theme or config, whose lines are `key = value`. Other keys are skipped. */
export function readGhostty(text: string, name: string): Import {
  const colors = new Map<string | number, string>();

  for (const [index, written] of text.split(LINE_BREAK).entries()) {
    const fail = (message: string) => Result.fail({ line: index + 1, message });
    const [key, value] = splitAtEquals(written);
    if (key !== "palette" && !COLOR_KEYS.includes(key)) {
      if (/^palette\s/.test(key)) {
        return fail("An equals sign is missing. Write it like palette = 0=#1d1f21.");
      }
      continue;
    }
    if (NO_FIXED_COLOR.test(value)) {
      continue;
    }

    const [slot, colorText] = key === "palette" ? splitAtEquals(value) : [key, value];
    if (key === "palette" && (slot === "" || !Number.isInteger(Number(slot)))) {
      return fail("A palette entry needs its number. Write it like palette = 0=#1d1f21.");
    }
    const color = readColor(colorText.replace(/\s#.*/s, "").trimEnd());
    if (color === undefined) {
      return fail(`"${oneLine(colorText, 40)}" is not a colour. Write it like #1d1f21.`);
    }
    colors.set(key === "palette" ? Number(slot) : key, color);
  }

  const [background, foreground, cursor, selection] = COLOR_KEYS.map((key) => colors.get(key));
  if (background === undefined || foreground === undefined) {
    const message =
      colors.size === 0
        ? "It holds no colours. Name a Windows Terminal scheme or settings.json, or a Ghostty theme."
        : `It has no ${background ? "foreground" : "background"}. Add a line that sets it.`;
    return Result.fail({ message });
  }

  const house = isDark(background) ? emberNight : emberDay;
  const ansi = house.ansi.map((fallback, slot) => colors.get(slot) ?? fallback);
  const palette = {
    background,
    foreground,
    ...(cursor && { cursor }),
    ...(selection && { selection }),
    ansi,
  };
  return Result.succeed([{ name, palette }]);
}

function splitAtEquals(text: string): [key: string, value: string] {
  const [key = "", ...rest] = text.split("=");
  const value = rest.join("=").trim();
  return [key.trim().toLowerCase(), value.replace(/^"(.*)"$/, "$1").trim()];
}
