/** Changes to `keys.bindings`. They touch only the entries concerned, so the file's comments stay. */
import * as Result from "effect/Result";
import type { SettingChange } from "../config/changeConfig.ts";
import { type Chord, chordText, isSameChord, type KeyPlatform } from "./chord.ts";
import { type KeySettings, presetKeymap, readBinding, shortcutOn } from "./keymap.ts";
import { readChord } from "./readChord.ts";

function entry(key: string, value: string | undefined): SettingChange {
  return { path: ["keys", "bindings", key], value };
}

/** Makes a key run `line`, or nothing if that is empty. What the preset says already needs no entry. */
export function bindKey(
  keys: KeySettings,
  platform: KeyPlatform,
  chord: Chord,
  line: string,
): SettingChange[] {
  const spellings = Object.keys(keys.bindings).filter((key) => {
    const read = readChord(key, platform, true);
    return Result.isSuccess(read) && isSameChord(read.success, chord);
  });
  if (line === (shortcutOn(presetKeymap(platform, keys.preset), chord)?.line ?? "")) {
    return spellings.map((key) => entry(key, undefined));
  }

  const [kept = chordText(chord, platform), ...surplus] = spellings;
  return [entry(kept, line), ...surplus.map((key) => entry(key, undefined))];
}

/** Drops the entries that give `line` a key, and those that took one of its default keys away. */
export function resetKeys(keys: KeySettings, platform: KeyPlatform, line: string): SettingChange[] {
  const defaults = presetKeymap(platform, keys.preset);

  return Object.entries(keys.bindings).flatMap(([key, words]) => {
    const binding = Result.getOrUndefined(readBinding(key, words, platform));
    const lines = binding ? [binding.bound?.line, shortcutOn(defaults, binding.chord)?.line] : [];
    return lines.includes(line) ? [entry(key, undefined)] : [];
  });
}
