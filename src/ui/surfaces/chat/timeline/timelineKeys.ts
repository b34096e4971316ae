import { isInTextField } from "../../../state/keyboard.ts";
import type { ChatModel } from "../ChatModel.ts";

function step(chat: ChatModel, direction: 1 | -1): void {
  const { scroller, entries } = chat;
  const next = scroller.place(direction) + direction;
  if (next > entries.count.peek()) {
    scroller.follow();
    chat.focusComposer();
  } else {
    scroller.goTo(next);
  }
}

/** A row says what its keys press: `Enter` to open it, or a digit for one of its answers. */
function pressInRow(event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement;
  const row = target.closest("[data-entry]");
  const isMeant = /^\d$/.test(event.key) || (event.key === "Enter" && target === row);
  const control = isMeant ? row?.querySelector<HTMLElement>(`[data-key="${event.key}"]`) : null;
  // A key that is held must not also answer what is asked next.
  if (!event.repeat) {
    (control?.querySelector("button") ?? control)?.click();
  }
  return Boolean(control) || (isMeant && row?.querySelector(".chat-asking") != null);
}

export function onTimelineKey(chat: ChatModel, event: KeyboardEvent): void {
  const { scroller } = chat;
  const { key } = event;
  const isHeld = event.ctrlKey || event.metaKey || event.altKey;
  const isElsewhere = (event.target as Element).closest("dialog, [popover]") !== null;
  if (event.defaultPrevented || event.isComposing || isHeld || isElsewhere) {
    return;
  }
  if (isInTextField(event) && !(event.target as Element).matches('[type="checkbox"]')) {
    return;
  }

  const action = {
    Escape: () => chat.focusComposer(),
    ArrowUp: () => step(chat, -1),
    ArrowDown: () => step(chat, 1),
    PageUp: () => scroller.scrollPages(-1),
    PageDown: () => scroller.scrollPages(1),
    Home: () => scroller.goTo(1, "start"),
    End: () => {
      scroller.goTo(chat.entries.count.peek());
      scroller.follow();
    },
  }[key];

  if (action !== undefined && !event.shiftKey) {
    event.preventDefault();
    action();
  } else if (pressInRow(event)) {
    event.preventDefault();
  } else if (/^\S$/u.test(key)) {
    // The character then goes where the keyboard has gone.
    chat.focusComposer();
  }
}
