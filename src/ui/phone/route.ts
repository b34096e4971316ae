/** The view is in the address's fragment, so the phone's own way back works. */
import { signal } from "@preact/signals";

export const route = signal(location.hash.slice(1));
addEventListener("hashchange", () => {
  route.value = location.hash.slice(1);
});

export function sessionRoute(session: string): string {
  return `session/${encodeURIComponent(session)}`;
}

/** Leaves no trace of the present address in the history. */
export function goHome(): void {
  history.replaceState(null, "", location.pathname);
  route.value = "";
}
