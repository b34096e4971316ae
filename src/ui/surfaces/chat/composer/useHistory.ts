import { useRef, useState } from "preact/hooks";
import { callHost } from "../../../state/commands.ts";
import type { ChatModel } from "../ChatModel.ts";

/** Earlier messages are only looked at: the draft stays in place until one of them is changed or sent. */
export function useHistory(chat: ChatModel) {
  const [recalled, setRecalled] = useState<string | null>(null);
  const walk = useRef<{ readonly messages: Promise<ReadonlyArray<string>>; index: number } | null>(null);

  function leave(): void {
    walk.current = null;
    setRecalled(null);
  }

  /** 1 is further back. */
  async function step(direction: 1 | -1): Promise<void> {
    walk.current ??= {
      messages: callHost("chat history", { session: chat.session }).catch(() => []),
      index: -1,
    };
    const current = walk.current;
    const messages = await current.messages;
    if (walk.current !== current) {
      return;
    }
    current.index = Math.min(current.index + direction, messages.length - 1);
    if (current.index < 0) {
      leave();
    } else {
      setRecalled(messages[current.index] ?? null);
    }
  }

  return { recalled, step, leave };
}
