/** Commands that mean the same in a chat as in a terminal, so that one set of keys serves both. */
import { openPicker } from "../../frame/palette/state.ts";
import { approvals } from "../../state/approvals.ts";
import { type ShownChat, shownChat } from "../../state/chats.ts";
import type { WindowCommand, WindowCommands } from "../../state/commands.ts";
import { CHATS_MARK } from "./waysIn.ts";

/** With text in a field, these keys move its caret. */
function takesMovingKey({ target }: KeyboardEvent): boolean {
  const isWriting =
    (target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement) && target.value;
  return !isWriting && (target === document.body || (target as Element).closest(".chat") !== null);
}

function inChat<Input>(
  usual: WindowCommand<Input> | undefined,
  run: (chat: ShownChat, input: Input) => unknown,
  takesKey: (event: KeyboardEvent) => boolean = takesMovingKey,
): WindowCommand<Input> {
  return {
    ...usual,
    run(input) {
      const chat = shownChat.peek();
      return chat === null ? usual?.run(input) : run(chat, input);
    },
    takesKey: (event) => (shownChat.peek() === null ? (usual?.takesKey?.(event) ?? true) : takesKey(event)),
  };
}

function scroll(direction: 1 | -1) {
  return (chat: ShownChat, { lines }: { readonly lines?: number }) =>
    lines === undefined ? chat.scrollPages(direction) : chat.scrollLines(direction * lines);
}

function find(_chat: ShownChat, { text = "" }: { readonly text?: string }): void {
  openPicker.value = { kind: "palette", text: CHATS_MARK + text };
}

export function withChatKeys(usual: WindowCommands): WindowCommands {
  const always = () => true;
  // Ember's own approvals float over the window, so they come first.
  const goToApproval = (chat: ShownChat) =>
    (approvals.peek().length === 0 && chat.goToAsking()) || usual.approvals?.run({});

  return {
    ...usual,
    "scroll up": inChat(usual["scroll up"], scroll(-1)),
    "scroll down": inChat(usual["scroll down"], scroll(1)),
    "scroll top": inChat(usual["scroll top"], (chat) => chat.scrollToEnd("top")),
    "scroll bottom": inChat(usual["scroll bottom"], (chat) => chat.scrollToEnd("bottom")),
    "block previous": inChat(usual["block previous"], (chat) => chat.stepTurn(-1)),
    "block next": inChat(usual["block next"], (chat) => chat.stepTurn(1)),
    find: inChat(usual.find, find, always),
    approvals: inChat(usual.approvals, goToApproval, always),
  };
}
