import { computed, signal } from "@preact/signals";
import { callHost, type WindowCommands } from "../../state/commands.ts";
import { welcome } from "../../state/host.ts";
import { closePage, openPageId } from "../../state/pages.ts";
import { focusTerminal } from "../../state/panes.ts";
import { activePanel } from "../../surfaces/panel/state.ts";

/** Null until the user has opened or closed it in this window. */
const isWanted = signal<boolean | null>(null);

/** Unasked, it waits while the panel is open, where it would cover an agent's question. */
const isWelcomeOpen = computed(
  () => isWanted.value ?? (welcome.value?.isFirstLaunch === true && !activePanel.value?.isOpen),
);

export const isWelcomeShown = computed(() => isWelcomeOpen.value && openPageId.value === null);

export function focusWelcome(): void {
  const choice = document.querySelector<HTMLElement>(".welcome-step :is(input:checked, button):enabled");
  (choice ?? document.querySelector<HTMLElement>('.welcome-foot [data-tone="primary"]'))?.focus();
}

export const welcomeCommands: WindowCommands = {
  welcome: {
    run() {
      isWanted.value = true;
      closePage();
      requestAnimationFrame(focusWelcome);
    },
  },
  "welcome done": {
    run() {
      if (isWelcomeShown.peek()) {
        focusTerminal();
      }
      isWanted.value = false;
      return callHost("welcome done", {});
    },
  },
};
