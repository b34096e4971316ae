// What the window must do for itself when the keyboard goes into a frame.
import { useEffect } from "preact/hooks";
import { focusTerminal } from "../../state/panes.ts";
import { readPresence } from "../../state/presence.ts";
import { keyboardGrabs } from "./state.ts";

const POLL_MS = 1000;

/** News of a click in a frame comes a moment after the focus has gone there. */
const CLICK_NEWS_MS = 50;

/** How long after a key or an invitation a change of focus is put down to it. */
const LINK_MS = 500;

let invitedAt = Number.NEGATIVE_INFINITY;
let typedAt = Number.NEGATIVE_INFINITY;
let invited: Element | null = null;

/** The next frame to get the keyboard gets it at the user's wish. */
export function inviteFrame(): void {
  invitedAt = performance.now();
}

/** Whether the frame has the keyboard, and by the user's doing. */
export function wasGivenKeyboard(frame: Element): boolean {
  if (document.activeElement !== frame) {
    return false;
  }
  if (performance.now() - invitedAt < LINK_MS) {
    invited = frame;
  }
  return invited === frame;
}

/** A website has no script of Ember's to tell of a click, so there it is inferred. */
function mayHaveBeenClicked(frame: Element): boolean {
  return (
    frame.matches(".panel-site") && navigator.userActivation.isActive && performance.now() - typedAt > LINK_MS
  );
}

/** When what had the keyboard has just been taken away, the terminal gets it. */
export function useKeyboardRescue(): void {
  useEffect(() => {
    if (document.activeElement === document.body || document.activeElement?.matches(".panel [inert]")) {
      focusTerminal();
    }
  });
}

/** Gives the function that stops watching. */
export function watchFrameFocus(): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let timer: ReturnType<typeof setTimeout> | undefined;
  let left: EventTarget | null = null;

  /** A script can focus its own frame, and would then read what was meant for the terminal. */
  function takeBackIfGrabbed(): void {
    const frame = document.activeElement;
    if (
      !frame?.matches('.panel-frame[data-scripted="true"]') ||
      wasGivenKeyboard(frame) ||
      mayHaveBeenClicked(frame)
    ) {
      return;
    }
    keyboardGrabs.value++;
    window.focus();
    if (left instanceof HTMLElement && left.isConnected) {
      left.focus();
    } else {
      focusTerminal();
    }
  }

  /** While a frame has the keyboard, the page is not told when the window loses focus. */
  function pollPresence(): void {
    readPresence();
    if (document.activeElement instanceof HTMLIFrameElement) {
      timer = setTimeout(pollPresence, POLL_MS);
    }
  }

  function onBlur({ target }: FocusEvent): void {
    if (target !== window) {
      left = target;
      return;
    }
    invited = null;
    clearTimeout(timer);
    timer = setTimeout(() => {
      takeBackIfGrabbed();
      pollPresence();
    }, CLICK_NEWS_MS);
  }

  function onKeyDown({ key, target }: KeyboardEvent): void {
    typedAt = performance.now();
    if (key === "Tab" && !(target instanceof Element && target.closest(".xterm"))) {
      inviteFrame();
    }
  }

  window.addEventListener("blur", onBlur, options);
  window.addEventListener("keydown", onKeyDown, options);
  return () => {
    listening.abort();
    clearTimeout(timer);
  };
}
