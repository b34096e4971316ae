import type { CommandSpec } from "../commands/spec.ts";
import { type Chord, isSameChord, type KeyPlatform, parseChord } from "./chord.ts";

export interface Shortcut<Name extends string = string> {
  readonly chord: Chord;
  readonly command: Name;
  readonly input: Readonly<Record<string, unknown>>;
}

/** What a browser tab keeps for itself, and so never shows to a page. */
const RESERVED_BY_BROWSERS = [
  "Mod+T",
  "Mod+W",
  "Mod+N",
  "Mod+Q",
  "Ctrl+Tab",
  "Ctrl+Shift+Tab",
  "Ctrl+Shift+PageUp",
  "Ctrl+Shift+PageDown",
];

export function buildKeymap<Name extends string>(
  specs: ReadonlyArray<CommandSpec<Name>>,
  platform: KeyPlatform,
): Shortcut<Name>[] {
  return specs.flatMap((spec) =>
    (spec.keys ?? []).map((binding) => ({
      chord: parseChord(binding.key, platform),
      command: spec.name,
      input: binding.input ?? {},
    })),
  );
}

export function isReservedByBrowsers(chord: Chord, platform: KeyPlatform): boolean {
  return RESERVED_BY_BROWSERS.some((key) => isSameChord(parseChord(key, platform), chord));
}
