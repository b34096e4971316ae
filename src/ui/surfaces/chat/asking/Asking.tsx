/** What the cards that wait for the user have in common. */
import "./asking.css";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type ButtonProps } from "../../../kit/Button.tsx";
import { Keys } from "../../../kit/Keys.tsx";
import { useLasting } from "../../../kit/useLasting.ts";
import { chordFor } from "../../../state/keyboard.ts";
import { isOutOfReach } from "../../../state/machines.ts";
import type { ChatModel } from "../ChatModel.ts";
import { ICON } from "../timeline/pieces.tsx";

/** A click or a key that was meant for what was here a moment ago must not answer this. */
const ARMING_MS = 400;

/** `decide` takes one answer at a time, and hands the keyboard on: to what asks next, or to the composer. */
export function useDecision(chat: ChatModel, id: number) {
  const isArmed = useLasting(!isOutOfReach(chat.session), ARMING_MS);
  const [isSent, setSent] = useState(false);
  const canDecide = isArmed && !isSent;

  async function decide(send: () => Promise<boolean>): Promise<void> {
    if (!canDecide) {
      return;
    }
    const hadKeyboard = chat.scroller.cursor.peek() === id;
    const isLast = chat.state.peek()?.asking.every((asking) => asking === id);
    if (isLast) {
      chat.scroller.follow();
    }
    if (hadKeyboard && !chat.goToAsking(id)) {
      chat.focusComposer();
    }
    setSent(true);
    setSent(await send());
  }
  return { canDecide, decide };
}

/** The field takes the keyboard when `isWanted` turns true, and not when its row merely comes back into view. */
export function useFieldOnDemand(isWanted: boolean) {
  const field = useRef<HTMLTextAreaElement>(null);
  const wasWanted = useRef(isWanted);
  useLayoutEffect(() => {
    if (isWanted && !wasWanted.current) {
      field.current?.focus();
    }
    wasWanted.current = isWanted;
  }, [isWanted]);
  return field;
}

interface AskingProps {
  readonly icon: LucideIcon;
  readonly title: ComponentChildren;
  /** A few quiet words beside the title. */
  readonly aside?: string | undefined;
  readonly children: ComponentChildren;
}

/** It never takes the keyboard by itself. */
export function Asking({ icon: Icon, title, aside, children }: AskingProps) {
  return (
    <div class="chat-asking">
      <div class="chat-asking-head">
        <Icon {...ICON} size={16} />
        <h2>{title}</h2>
        <Keys chord={chordFor("approvals")} />
        {aside && <small>{aside}</small>}
      </div>
      {children}
    </div>
  );
}

/** Its digit presses it while its card has the keyboard. */
export function Answer({ digit, ...button }: ButtonProps & { readonly digit: number }) {
  return (
    <span data-key={digit}>
      <Button tone="plain" {...button}>
        <span class="chat-digit" aria-hidden="true">
          {digit}
        </span>
        {button.label}
      </Button>
    </span>
  );
}
