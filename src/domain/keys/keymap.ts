/** Which key runs what: the command table's defaults, then the preset, then `keys.bindings`. */
import * as Result from "effect/Result";
import type { KeyCondition } from "../commands/spec.ts";
import { commandTable, findCommand } from "../commands/table.ts";
import type { Settings } from "../config/settings.ts";
import { oneLine } from "../text/oneLine.ts";
import { type BoundCommand, boundCommand, readBoundCommand } from "./boundCommand.ts";
import { type Chord, chordText, isSameChord, type KeyPlatform, parseChord } from "./chord.ts";
import { isNeededForTyping, readChord } from "./readChord.ts";

export type KeySettings = Settings["keys"];

export interface Shortcut extends BoundCommand {
  readonly chord: Chord;
  readonly when: KeyCondition;
}

/** The classic preset gives each of these letters, with Ctrl alone, the command that it has with `Mod`. */
const CLASSIC_LETTERS = ["K", "F", "B"];

/** What a tab of Chromium or Firefox keeps for itself, and so never shows to a page. */
const RESERVED_BY_BROWSERS = [
  ...["T", "W", "N", "Q"].flatMap((letter) => [`CmdOrCtrl+${letter}`, `CmdOrCtrl+Shift+${letter}`]),
  ...["Tab", "PageUp", "PageDown"].flatMap((key) => [`Ctrl+${key}`, `Ctrl+Shift+${key}`]),
  "CmdOrCtrl+Shift+P",
];

export function presetKeymap(platform: KeyPlatform, preset: KeySettings["preset"]): Shortcut[] {
  return commandTable.flatMap((spec) =>
    (spec.keys ?? []).flatMap(({ key, input = {}, when = "always" }) => {
      const letter = CLASSIC_LETTERS.find((candidate) => key === `Mod+${candidate}`);
      const keys = preset === "classic" && letter !== undefined ? [`Ctrl+${letter}`, key] : [key];
      return keys.map((text) => ({ ...boundCommand(spec, input), chord: parseChord(text, platform), when }));
    }),
  );
}

function hasKeyWhen({ command }: BoundCommand, condition: KeyCondition): boolean {
  return findCommand(command)?.keys?.some(({ when }) => when === condition) ?? false;
}

/** A command that makes sense only in a split leaves any key of its own to the program otherwise. */
function conditionOf(bound: BoundCommand, chord: Chord): KeyCondition {
  if (isNeededForTyping(chord)) {
    return "review";
  }
  return hasKeyWhen(bound, "split") ? "split" : "always";
}

/** One entry of `keys.bindings`. Its command is null where it frees the key. */
export function readBinding(
  key: string,
  line: string,
  platform: KeyPlatform,
): Result.Result<{ readonly chord: Chord; readonly bound: BoundCommand | null }, string> {
  const bound: Result.Result<BoundCommand | null, string> =
    line.trim() === "" ? Result.succeed(null) : readBoundCommand(line);
  // Only a command of the Review page may have a key that is also typed.
  const mayBePlain = Result.isFailure(bound) || bound.success === null || hasKeyWhen(bound.success, "review");
  return Result.all({ chord: readChord(key, platform, mayBePlain), bound });
}

/** A binding that cannot be read is left out, and `bindingFaults` says why. */
export function buildKeymap(platform: KeyPlatform, { preset, bindings }: KeySettings): Shortcut[] {
  const keymap = new Map(
    presetKeymap(platform, preset).map((entry) => [chordText(entry.chord, platform), entry]),
  );
  const own = new Map<string, Shortcut>();

  for (const [key, line] of Object.entries(bindings)) {
    const binding = readBinding(key, line, platform);
    if (Result.isSuccess(binding)) {
      const { chord, bound } = binding.success;
      const name = chordText(chord, platform);
      keymap.delete(name);
      own.delete(name);
      if (bound !== null) {
        own.set(name, { ...bound, chord, when: conditionOf(bound, chord) });
      }
    }
  }
  // A tooltip shows a command's first key, which should be the one that the person chose.
  return [...own.values(), ...keymap.values()];
}

/** What is wrong with `keys.bindings`, whichever keyboard it is used with. */
export function bindingFaults(bindings: KeySettings["bindings"]): Array<{ key: string; message: string }> {
  const spellings = new Map<string, string>();

  return Object.entries(bindings).flatMap(([key, line]) => {
    const binding = readBinding(key, line, "linux");
    if (Result.isFailure(binding)) {
      return [{ key, message: `The binding for ${oneLine(key, 40)} has no effect. ${binding.failure}` }];
    }

    const onMac = Result.getOrElse(readChord(key, "mac", true), () => binding.success.chord);
    const identity = `${chordText(binding.success.chord, "linux")} ${chordText(onMac, "mac")}`;
    const earlier = spellings.get(identity);
    spellings.set(identity, key);
    return earlier === undefined
      ? []
      : [
          {
            key,
            message: `${earlier} and ${key} are one key, and only the last counts. Remove one of them.`,
          },
        ];
  });
}

export function shortcutOn(keymap: ReadonlyArray<Shortcut>, chord: Chord): Shortcut | undefined {
  return keymap.find((shortcut) => isSameChord(shortcut.chord, chord));
}

export function isReservedByBrowsers(chord: Chord, platform: KeyPlatform): boolean {
  return RESERVED_BY_BROWSERS.some((key) => isSameChord(parseChord(key, platform), chord));
}
