import { computed, effect } from "@preact/signals";
import type { Terminal } from "@xterm/xterm";
import { ligatureRanges } from "../../../../domain/fonts/ligatureRanges.ts";
import { settings } from "../../../state/settings.ts";

const hasLigatures = computed(() => settings.value.font.ligatures);

/**
 * The DOM renderer spaces its letters to fit the grid, which turns ligatures off unless they are asked
 * for by name. WebGL draws its glyphs on a canvas inside the same element, so it follows this too.
 */
export function ligatures({ terminal }: { readonly terminal: Terminal }): () => void {
  return effect(() => {
    const state = hasLigatures.value ? "on" : "off";
    // On the parent, which also holds the view of older history.
    terminal.element?.parentElement?.style.setProperty(
      "font-feature-settings",
      `"calt" ${state}, "liga" off`,
    );
  });
}

/** WebGL draws one cell at a time unless it is told which belong together. Returns what undoes it. */
export function joinLigatures(terminal: Terminal): () => void {
  return effect(() => {
    const joiner = hasLigatures.value ? terminal.registerCharacterJoiner(ligatureRanges) : undefined;
    return () => {
      if (joiner !== undefined) {
        terminal.deregisterCharacterJoiner(joiner);
      }
    };
  });
}
