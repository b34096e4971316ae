/** What Safari gives as the code of the key that ends a composition, once `isComposing` is false again. */
const TAKEN_BY_INPUT_METHOD = 229;

/**
 * While an input method composes text in a field, Esc, Enter and the arrows are its keys, and no handler
 * hears them. A terminal follows compositions itself. Call this before anything else listens for keys.
 */
export function leaveKeysToInputMethod(): void {
  function onKeyDown(event: KeyboardEvent): void {
    const isTaken = event.isComposing || event.keyCode === TAKEN_BY_INPUT_METHOD;
    const isInField =
      event.target instanceof Element && event.target.matches(":is(input, textarea):not(.xterm *)");
    if (isTaken && isInField) {
      event.stopImmediatePropagation();
    }
  }
  window.addEventListener("keydown", onKeyDown, { capture: true });
}
