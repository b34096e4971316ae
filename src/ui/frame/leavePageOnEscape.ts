import { isInTextField } from "../state/keyboard.ts";
import { closePage } from "../state/pages.ts";

function isInWrittenField(event: KeyboardEvent): boolean {
  return isInTextField(event) && (event.target as HTMLInputElement).value !== "";
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.key !== "Escape" || event.defaultPrevented || event.isComposing || event.repeat) {
    return;
  }
  // The keyboard falls to the body when a row that had it is removed.
  const isOnPage =
    event.target === document.body ||
    event.composedPath().some((node) => node instanceof Element && node.matches(".app-page, .sidebar-pages"));
  if (isOnPage && !isInWrittenField(event) && document.querySelector("dialog:modal") === null) {
    event.preventDefault();
    closePage();
  }
}

/** An Esc for which the open page had no use goes back to the session. Returns what stops this. */
export function leavePageOnEscape(): () => void {
  window.addEventListener("keydown", onKeyDown);
  return () => window.removeEventListener("keydown", onKeyDown);
}
