/** Until `signal` ends, Esc calls `cancel` and reaches nothing else. For a drag in progress. */
export function onEscape(cancel: () => void, signal: AbortSignal): void {
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape") {
      event.stopPropagation();
      cancel();
    }
  }
  window.addEventListener("keydown", onKeyDown, { capture: true, signal });
}
