// A frame keeps the keys that are pressed in it, so it passes Ember's own back up.
import { computed } from "@preact/signals";
import { chordOf, chordText } from "../../../domain/keys/chord.ts";
import type { PassedKey } from "../../../domain/panel/messages.ts";
import { keyPlatform } from "../../state/desktop.ts";
import { keymap } from "../../state/keyboard.ts";

function chordsFor(isWanted: (command: string) => boolean) {
  return computed(() =>
    keymap.value
      .filter(({ command, when }) => when !== "split" && when !== "review" && isWanted(command))
      .map(({ chord }) => chordText(chord, keyPlatform)),
  );
}

/** Copying and pasting are about what has the keyboard, so they stay with the frame. */
export const passedChords = chordsFor((command) => !/^(copy|paste|select)\b/.test(command));

/** An HTML document can make up key presses, so it gets only those that do no more than this. */
export const harmlessChords = chordsFor((command) => /^panel (toggle|point|focus)$/.test(command));

/** It passes these up too, but may not open the microphone by itself. */
export const dictationChords = chordsFor((command) => command === "dictate");

export function isAmong(press: PassedKey, chords: ReadonlyArray<string>): boolean {
  const chord = chordOf(new KeyboardEvent("keydown", press), keyPlatform);
  return chord !== null && chords.includes(chordText(chord, keyPlatform));
}

export function replayKey(press: PassedKey, allowed: ReadonlyArray<string>): void {
  if (isAmong(press, allowed)) {
    window.dispatchEvent(new KeyboardEvent("keydown", { ...press, cancelable: true }));
  }
}
