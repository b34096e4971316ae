import fc from "fast-check";
import { expect, test } from "vitest";
import { contrast } from "../../../src/domain/theme/contrast.ts";
import { emberNight } from "../../../src/domain/theme/houseThemes.ts";
import { deriveTokens, surfaceTokens, textTokens } from "../../../src/domain/theme/tokens.ts";

const color = fc.nat(0xffffff).map((value) => `#${value.toString(16).padStart(6, "0")}`);

test("contrast is WCAG's ratio", () => {
  expect(contrast("#000000", "#ffffff")).toBeCloseTo(21);
  expect(contrast("#ffffff", "#767676")).toBeCloseTo(4.54);
});

test("whatever the palette, all text meets WCAG AA on every surface", () => {
  const palette = fc.record({
    background: color,
    foreground: color,
    accent: color,
    selection: color,
    ansi: fc.array(color, { minLength: 16, maxLength: 16 }),
  });

  fc.assert(
    fc.property(palette, (colors) => {
      const tokens = deriveTokens({ ...emberNight, ...colors });
      const pairs = textTokens.flatMap((text) => surfaceTokens.map((surface) => [text, surface]));
      const tooFaint = [...pairs, ["on-accent", "accent"]].filter(
        ([text, surface]) => contrast(tokens[text], tokens[surface]) < 4.5,
      );
      expect(tooFaint).toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
