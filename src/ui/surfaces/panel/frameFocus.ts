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

/** How long a browser goes on saying that a frame has been pressed. */
const ACTIVATION_MS = 5000;

let returnedAt = Number.NEGATIVE_INFINITY;
let invitedAt = Number.NEGATIVE_INFINITY;
let typedAt = Number.NEGATIVE_INFINITY;
let invited: Element | null = null;

/** The next frame to get the keyboard gets it at the user's wish. */
export function inviteFrame(): void {
  invitedAt = performance.now();
}

/** A press outside any frame shows that the user has moved on, so the next document must not inherit one. */
function withdrawInvitation(): void {
  invitedAt = Number.NEGATIVE_INFINITY;
}

/**
 * Just after the keyboard has come back from a frame, the press that sent it there still counts as
 * recent. So a page's word of a new one is believed only once the pointer has gone back to it.
 */
export function mayBeNewPress(): boolean {
  return performance.now() - returnedAt > ACTIVATION_MS;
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
  let isInFrame = false;
  let isTakenBack = false;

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
    isTakenBack = true;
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
    isTakenBack = false;
    isInFrame ||= document.activeElement instanceof HTMLIFrameElement;
    clearTimeout(timer);
    timer = setTimeout(() => {
      isInFrame ||= document.activeElement instanceof HTMLIFrameElement;
      takeBackIfGrabbed();
      pollPresence();
    }, CLICK_NEWS_MS);
  }

  function noteReturn(): void {
    if (isInFrame) {
      isInFrame = false;
      returnedAt = performance.now();
    }
  }

  /** What was taken for a grab may be a click whose news is late. Only the user's next move rules that out. */
  function onFocus(): void {
    if (!isTakenBack) {
      noteReturn();
    }
  }

  function onPointerDown(): void {
    withdrawInvitation();
    noteReturn();
  }

  function onPointerOver({ target }: PointerEvent): void {
    if (target instanceof HTMLIFrameElement) {
      returnedAt = Number.NEGATIVE_INFINITY;
    }
  }

  function onKeyDown({ key, target }: KeyboardEvent): void {
    typedAt = performance.now();
    noteReturn();
    if (key === "Tab" && !(target instanceof Element && target.closest(".xterm"))) {
      inviteFrame();
    }
  }

  window.addEventListener("blur", onBlur, options);
  window.addEventListener("focus", onFocus, options);
  window.addEventListener("pointerdown", onPointerDown, options);
  window.addEventListener("pointerover", onPointerOver, options);
  window.addEventListener("keydown", onKeyDown, options);
  return () => {
    listening.abort();
    clearTimeout(timer);
  };
}
