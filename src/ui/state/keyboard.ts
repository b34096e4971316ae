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
import { closePage, openPageId, type Page } from "./pages.ts";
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

const TEXT_FIELDS = 'input, textarea:not(.xterm-helper-textarea), [contenteditable="true"]';

/** Whether the event is typing in a field of the window's own, as opposed to the terminal. */
export function isInTextField({ target }: Event): boolean {
  return target instanceof Element && target.matches(TEXT_FIELDS);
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

function isOnReviewPage(event: KeyboardEvent): boolean {
  const holder = event.target instanceof Element ? event.target.closest(".review, [popover]") : null;
  return holder?.matches(".review") === true && !isInTextField(event);
}

/** A plain sign counts by its character, whatever the layout needs held to type it: `/` is Shift+7 in German. */
function shortcutOnSign(event: KeyboardEvent): Shortcut | undefined {
  const isHeld = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
  const chord = { ctrl: false, alt: false, shift: false, meta: false, key: event.key };
  return isHeld || event.isComposing || !/^[^\p{L}]$/u.test(event.key)
    ? undefined
    : shortcutOn(keymap.value, chord);
}

const CONDITIONS: Readonly<Record<KeyCondition, (shortcut: Shortcut, event: KeyboardEvent) => boolean>> = {
  always: () => true,
  split: appliesToSplit,
  review: (_shortcut, event) => isOnReviewPage(event),
  noFullScreenProgram: () => !isFullScreenProgramFocused(),
};

function onKeyDown(event: KeyboardEvent, pages: ReadonlyArray<Page>): void {
  const chord = chordOf(event, keyPlatform);
  const shortcut = (chord && shortcutOn(keymap.value, chord)) ?? shortcutOnSign(event);
  const handler = shortcut && handlerFor(shortcut.command);
  if (!shortcut || !isLoaded.value || (document.querySelector("dialog:modal") && !handler?.worksInDialogs)) {
    return;
  }
  if (!CONDITIONS[shortcut.when](shortcut, event) || handler?.takesKey?.(event) === false) {
    return;
  }

  event.preventDefault();
  event.stopPropagation();
  const page = pages.find(({ command }) => command === shortcut.command);
  if (page && event.repeat) {
    return;
  }
  if (page?.id === openPageId.value && Object.keys(shortcut.input).length === 0) {
    closePage();
    return;
  }
  // A key that is held a moment too long must not start or close a row of sessions.
  if (!event.repeat || (handler?.repeats ?? findCommand(shortcut.command)?.runs === "window")) {
    void runNamedCommand(shortcut.command, shortcut.input);
  }
}

export function listenForShortcuts(pages: ReadonlyArray<Page>): void {
  // In the capture phase, ahead of the terminal.
  window.addEventListener("keydown", (event) => onKeyDown(event, pages), { capture: true });
}
