import { readPresence } from "../../state/presence.ts";

const POLL_MS = 1000;

/**
 * While a frame has the keyboard, the page is not told when the window loses focus, and would go on
 * holding back notifications. Gives the function that stops watching.
 */
export function watchFrameFocus(): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;

  function poll(): void {
    readPresence();
    timer = document.activeElement instanceof HTMLIFrameElement ? setTimeout(poll, POLL_MS) : undefined;
  }

  function onBlur(): void {
    timer ??= setTimeout(poll);
  }

  window.addEventListener("blur", onBlur);
  return () => {
    window.removeEventListener("blur", onBlur);
    clearTimeout(timer);
  };
}
