import { computed, signal } from "@preact/signals";
import { settings } from "../../state/settings.ts";

export const NARROWEST = 280;
export const WIDEST = 2400;

/** Ahead of the setting: during a drag, and until the host has saved its result. */
export const draggedWidth = signal<number | null>(null);

/** As CSS. However wide the setting, the terminal keeps 400 px, or nearly half of a small window. */
export const panelWidth = computed(
  () => `min(${draggedWidth.value ?? settings.value.panel.width}px, max(55%, 100% - 400px))`,
);
