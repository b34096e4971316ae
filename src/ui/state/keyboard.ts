import { computed } from "@preact/signals";
import { type CommandName, commandTable, findCommand } from "../../domain/commands/table.ts";
import { type Chord, chordOf, isSameChord } from "../../domain/keys/chord.ts";
import { buildKeymap, isReservedByBrowsers } from "../../domain/keys/keymap.ts";
import { handlerFor, runNamedCommand } from "./commands.ts";
import { isBrowserTab, keyPlatform } from "./desktop.ts";
import { isLoaded } from "./host.ts";

export const keymap = computed(() => buildKeymap(commandTable, keyPlatform));

/** The key to show for a command: the first that can reach this window. */
export function chordFor(command: CommandName, input: object = {}): Chord | undefined {
  const wanted = JSON.stringify(input);
  return keymap.value.find(
    (shortcut) =>
      shortcut.command === command &&
      JSON.stringify(shortcut.input) === wanted &&
      !(isBrowserTab && isReservedByBrowsers(shortcut.chord, keyPlatform)),
  )?.chord;
}

/** Whether the event is typing in a field of the window's own, as opposed to the terminal. */
export function isInTextField({ target }: Event): boolean {
  return target instanceof Element && target.matches("input, textarea:not(.xterm-helper-textarea)");
}

function onKeyDown(event: KeyboardEvent): void {
  const chord = chordOf(event, keyPlatform);
  const shortcut = chord && keymap.value.find((candidate) => isSameChord(candidate.chord, chord));
  if (!shortcut || !isLoaded.value || document.querySelector("dialog:modal")) {
    return;
  }
  if (handlerFor(shortcut.command)?.takesKey?.(event) === false) {
    return;
  }

  event.preventDefault();
  event.stopPropagation();
  // A key that is held a moment too long must not start or close a row of sessions.
  if (!event.repeat || findCommand(shortcut.command)?.runs === "window") {
    void runNamedCommand(shortcut.command, shortcut.input);
  }
}

export function listenForShortcuts(): void {
  // In the capture phase, ahead of the terminal.
  window.addEventListener("keydown", onKeyDown, { capture: true });
}
