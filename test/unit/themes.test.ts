import { readFileSync } from "node:fs";
import { colord, extend } from "colord";
import a11y from "colord/plugins/a11y";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { builtInThemes, findTheme, themeKey } from "../../src/domain/theme/catalog.ts";
import { isDark, themeFromPalette } from "../../src/domain/theme/fromPalette.ts";
import { emberNight } from "../../src/domain/theme/houseThemes.ts";
import { importThemes } from "../../src/domain/theme/import/importThemes.ts";
import { crtThemes, originalThemes } from "../../src/domain/theme/originalThemes.ts";
import { deriveTokens, surfaceTokens, textTokens } from "../../src/domain/theme/tokens.ts";

extend([a11y]);

/** Measured by another library than the one under test. It rounds down to two places. */
const contrast = (first, second) => colord(first).contrast(second);
const fixture = (name) => readFileSync(new URL(`../fixtures/themes/${name}`, import.meta.url), "utf8");
const named = (themes) => themes.map((theme) => [theme.name, theme]);

function faintPairs(theme) {
  const tokens = deriveTokens(theme);
  const pairs = textTokens.flatMap((text) => surfaceTokens.map((surface) => [text, surface]));
  return [...pairs, ["on-accent", "accent"]].filter(
    ([text, surface]) => contrast(tokens[text], tokens[surface]) < 4.49,
  );
}

describe("the built-in themes", () => {
  test("number at least 51, with no name twice", () => {
    expect(builtInThemes.length).toBeGreaterThanOrEqual(51);
    expect(new Set(builtInThemes.map(({ name }) => themeKey(name))).size).toBe(builtInThemes.length);
  });

  test.each(named(builtInThemes))("%s is whole, and its chrome meets WCAG AA", (_name, theme) => {
    const { background, foreground, accent, cursor, selection, ansi } = theme;
    expect([background, foreground, accent, cursor, selection, ...ansi].join("")).toMatch(
      /^(#[0-9a-f]{6}){21}$/,
    );
    expect(theme.dark).toBe(isDark(background));
    expect(faintPairs(theme)).toEqual([]);
    expect(contrast(foreground, selection)).toBeGreaterThan(3);
  });

  test.each(named([...originalThemes, ...crtThemes]))(
    "%s's terminal colours meet WCAG AA",
    (_name, theme) => {
      const readable = [theme.foreground, ...theme.ansi.slice(1, 7), ...theme.ansi.slice(8, 15)];
      expect(readable.filter((color) => contrast(color, theme.background) < 4.5)).toEqual([]);
    },
  );

  test("are found whatever the case, accents and punctuation", () => {
    expect(findTheme({}, "ROSE-pine_moon").name).toBe("Rosé Pine Moon");
    expect(findTheme({}, "tokyonight").name).toBe("Tokyo Night");
  });
});

test("the chrome meets WCAG AA in any palette that a user could import", () => {
  const color = fc
    .integer({ min: 0, max: 0xffffff })
    .map((value) => `#${value.toString(16).padStart(6, "0")}`);
  const ansi = fc.array(color, { minLength: 16, maxLength: 16 });
  const property = fc.property(fc.record({ background: color, foreground: color, ansi }), (palette) => {
    expect(faintPairs(themeFromPalette("Any", palette))).toEqual([]);
  });
  fc.assert(property, { seed: 11, numRuns: 200 });
});

describe("importing", () => {
  const aurora = findTheme({}, "Aurora");
  const { background, foreground, cursor, selection, ansi } = aurora;

  test("a Ghostty theme is named after its file", () => {
    expect(importThemes(fixture("harbour"), "harbour.conf").success).toEqual([
      { name: "harbour", palette: { background, foreground, cursor, selection, ansi } },
    ]);
  });

  test("Ghostty's other spellings are read, and colours that it leaves out are the house theme's", () => {
    const text = [
      "font-size = 13",
      'Background="BLACK"',
      "foreground = Ghost White",
      "cursor-color = cell-foreground",
      "palette = 0x2 = green",
      "palette=1=#F00 # red",
      "palette = 200=#123456",
    ].join("\r\n");
    expect(importThemes(text, "config").success[0].palette).toEqual({
      background: "#000000",
      foreground: "#f8f8ff",
      ansi: emberNight.ansi.with(1, "#ff0000").with(2, "#00ff00"),
    });
  });

  test("a Windows Terminal scheme keeps its colours in order, and its white selection stays readable", () => {
    const [{ name, palette }] = importThemes(`${fixture("scheme.json")},`, "scheme.json").success;
    expect(name).toBe("Lagoon");
    expect(palette).toEqual({ background, foreground, cursor, selection: "#ffffff", ansi });
    expect(contrast(foreground, themeFromPalette(name, palette).selection)).toBeGreaterThan(3);
  });

  test("a whole settings.json gives each scheme", () => {
    const themes = importThemes(fixture("settings.json"), "settings.json").success;
    expect(themes.map(({ name }) => name)).toEqual(["Lagoon", "Sand v1.2"]);
  });

  test.each([
    ["background = 000\nforeground = #12345", 2, '"#12345" is not a colour'],
    ["background = 000\npalette = #ffffff", 2, "needs its number"],
    ["background = 000", undefined, "no foreground"],
    ["Dear diary", undefined, "no colours"],
    ['{ "schemes": [] }', undefined, "no colour scheme"],
    ['{\n"background": "#000",\n"foreground": 7 }', 3, '"foreground" is not a colour'],
    ['\n{ "name": "A", "background": "#000", "foreground": "#fff" }', 2, 'A has no "black"'],
    ['{\n"background": "#000"\n"red": "#f00" }', 2, "comma is missing"],
  ])("%j is refused", (text, line, message) => {
    const { failure } = importThemes(text, "file");
    expect(failure.line).toBe(line);
    expect(failure.message).toContain(message);
  });
});
