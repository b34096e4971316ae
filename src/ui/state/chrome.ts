/** How much of the window is around the terminal. It is each window's own, and not a setting. */
import { computed, effect, signal } from "@preact/signals";
import { clamp } from "../../domain/number/clamp.ts";
import { settings } from "./settings.ts";

const SIDEBAR_KEY = "ember.v1.sidebar";
const FONT_ZOOM_KEY = "ember.v1.fontZoom";

/** The range of `font.size`. */
const SMALLEST_FONT = 6;
const LARGEST_FONT = 72;

export const isZen = signal(false);

export const isSidebarWanted = signal(localStorage.getItem(SIDEBAR_KEY) !== "hidden");
export const isSidebarShown = computed(() => isSidebarWanted.value && !isZen.value);

/** Pixels that are added to `font.size`. */
const fontZoom = signal(Number(sessionStorage.getItem(FONT_ZOOM_KEY)) || 0);

function withinRange(size: number): number {
  return clamp(size, SMALLEST_FONT, LARGEST_FONT);
}

export const terminalFontSize = computed(() => withinRange(settings.value.font.size + fontZoom.value));

export function zoomFont(how: "in" | "out" | "reset"): void {
  const { size } = settings.value.font;
  const wanted = how === "reset" ? size : terminalFontSize.value + (how === "in" ? 1 : -1);
  fontZoom.value = withinRange(wanted) - size;
}

effect(() => localStorage.setItem(SIDEBAR_KEY, isSidebarWanted.value ? "shown" : "hidden"));
effect(() => sessionStorage.setItem(FONT_ZOOM_KEY, String(fontZoom.value)));
