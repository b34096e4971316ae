import { computed, effect, signal } from "@preact/signals";
import { desktop } from "./desktop.ts";
import { isLoaded } from "./host.ts";
import { settings } from "./settings.ts";

/** Whether the system draws a material behind the page. Without one, nothing is there to show through. */
export const hasMaterial = signal(false);

const backgroundOpacity = computed(() => (hasMaterial.value ? settings.value.window.opacity : 1));

export const isTranslucent = computed(() => backgroundOpacity.value < 1);

export function applyBackdrop(): void {
  const material = computed(() => settings.value.window.material);
  const inactiveOpacity = computed(() => settings.value.window.inactiveOpacity);

  effect(() => {
    if (isLoaded.value) {
      const wanted = { material: material.value, inactiveOpacity: inactiveOpacity.value };
      void desktop.setBackdrop(wanted).then((isShown) => {
        hasMaterial.value = isShown;
      });
    }
  });

  effect(() => {
    document.body.dataset.translucent = String(isTranslucent.value);
    document.body.style.setProperty("--background-opacity", `${Math.round(backgroundOpacity.value * 100)}%`);
  });
}
