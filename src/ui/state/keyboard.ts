import { computed } from "@preact/signals";
import type { KeyCondition } from "../../domain/commands/spec.ts";
import { type CommandName, findCommand } from "../../domain/commands/table.ts";
import { type Chord, chordOf } from "../../domain/keys/chord.ts";
import {
  buildKeymap,
  isReservedByBrowsers,
  type KeySettings,
  type Shortcut,
  shortcutOn,
} from "../../domain/keys/keymap.ts";
import { stepTowards } from "../../domain/pane/arrange.ts";
import { handlerFor, runNamedCommand } from "./commands.ts";
import { isBrowserTab, keyPlatform } from "./desktop.ts";
import { isLoaded } from "./host.ts";
import { focusedPane, shownSplit, summaryOf } from "./panes.ts";
import { settings } from "./settings.ts";

/** As text, so that a change to any other setting leaves the keymap alone. */
const keySettings = computed(() => JSON.stringify(settings.value.keys));

export const keymap = computed(() => buildKeymap(keyPlatform, JSON.parse(keySettings.value) as KeySettings));

export function reachesWindow(chord: Chord): boolean {
  return !(isBrowserTab && isReservedByBrowsers(chord, keyPlatform));
}

/** The key to show for a command: the first that can reach this window. */
export function chordFor(command: CommandName, input: object = {}): Chord | undefined {
  const wanted = JSON.stringify(input);
  return keymap.value.find(
    (shortcut) =>
      shortcut.command === command &&
      JSON.stringify(shortcut.input) === wanted &&
      reachesWindow(shortcut.chord),
  )?.chord;
}

/** Whether the event is typing in a field of the window's own, as opposed to the terminal. */
export function isInTextField({ target }: Event): boolean {
  return target instanceof Element && target.matches("input, textarea:not(.xterm-helper-textarea)");
}

/** htop and mc use the function keys themselves. An agent's full screen does not. */
function isFullScreenProgramFocused(): boolean {
  const pane = focusedPane.value;
  const isFullScreen = pane?.terminal.buffer.active.type === "alternate";
  return isFullScreen && !summaryOf(pane)?.agent && pane.element.contains(document.activeElement);
}

/** In a row there is nothing above or below, so those arrows stay the program's; likewise in a column. */
function appliesToSplit({ input }: Shortcut, event: KeyboardEvent): boolean {
  const layout = shownSplit.value?.layout;
  if (layout === undefined || isInTextField(event)) {
    return false;
  }
  const across = { ...layout, direction: layout.direction === "row" ? "column" : "row" } as const;
  return Object.values(input).every((word) => stepTowards(across, String(word)) === 0);
}

const CONDITIONS: Readonly<Record<KeyCondition, (shortcut: Shortcut, event: KeyboardEvent) => boolean>> = {
  always: () => true,
  split: appliesToSplit,
  noFullScreenProgram: () => !isFullScreenProgramFocused(),
};

function onKeyDown(event: KeyboardEvent): void {
  const chord = chordOf(event, keyPlatform);
  const shortcut = chord && shortcutOn(keymap.value, chord);
  if (!shortcut || !isLoaded.value || document.querySelector("dialog:modal")) {
    return;
  }
  const handler = handlerFor(shortcut.command);
  if (!CONDITIONS[shortcut.when](shortcut, event) || handler?.takesKey?.(event) === false) {
    return;
  }

  event.preventDefault();
  event.stopPropagation();
  // A key that is held a moment too long must not start or close a row of sessions.
  if (!event.repeat || (handler?.repeats ?? findCommand(shortcut.command)?.runs === "window")) {
    void runNamedCommand(shortcut.command, shortcut.input);
  }
}

export function listenForShortcuts(): void {
  // In the capture phase, ahead of the terminal.
  window.addEventListener("keydown", onKeyDown, { capture: true });
}
