import { computed, effect, signal } from "@preact/signals";
import type { English } from "../../domain/language/catalog.ts";
import { SHELL_WORDS } from "../../domain/window/shellWords.ts";
import { callHost } from "./commands.ts";
import { isShownCovered } from "./covers.ts";
import { desktop } from "./desktop.ts";
import { isControlUp, isLoaded, windowId } from "./host.ts";
import { activeCard, needsYouCount, shownSessionId } from "./sessions.ts";
import { t } from "./translate.ts";

export const isPageVisible = signal(!document.hidden);

const hasFocus = signal(document.hasFocus());
export const isWindowFocused = computed(() => hasFocus.value && isPageVisible.value);

/** A browser must ask before it notifies. Until it may, the host does. */
export const notificationPermission = signal<NotificationPermission>(
  desktop.kind === "electron" ? "granted" : (globalThis.Notification?.permission ?? "denied"),
);

export async function askToNotify(): Promise<void> {
  notificationPermission.value = await Notification.requestPermission();
}

const title = computed(() => {
  const count = needsYouCount.value > 0 ? `(${needsYouCount.value}) ` : "";
  return activeCard.value ? `${count}${activeCard.value.name} · Ember` : "Ember";
});

export function readPresence(): void {
  isPageVisible.value = !document.hidden;
  hasFocus.value = document.hasFocus();
}

/** Tells the host what this window shows, and the desktop how many sessions need the user. */
export function reportPresence(): void {
  window.addEventListener("focus", readPresence);
  window.addEventListener("blur", readPresence);
  document.addEventListener("visibilitychange", readPresence);

  effect(() => {
    if (isLoaded.value && isControlUp.value) {
      const presence = {
        window: windowId,
        // What a covered shell prints has not been seen.
        session: isShownCovered.value ? null : shownSessionId.value,
        focused: isWindowFocused.value,
        canNotify: notificationPermission.value === "granted",
      };
      // A report that is lost with its connection is made again on the next one.
      callHost("window report", presence).catch(() => {});
    }
  });
  effect(() => desktop.setBadge(needsYouCount.value));
  effect(() => {
    const words = Object.entries<English>(SHELL_WORDS).map(([name, english]) => [name, t(english)]);
    desktop.setWords(Object.fromEntries(words));
  });
  effect(() => {
    document.title = title.value;
  });
}
