import { ArrowUpRight, ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { SessionId } from "../../../../domain/session/session.ts";
import { Button } from "../../../kit/Button.tsx";
import { countWords } from "../../../kit/words.ts";
import { runCommand } from "../../../state/commands.ts";
import { cardOf } from "../../../state/panes.ts";
import { showSession } from "../../../state/sessions.ts";
import { t } from "../../../state/translate.ts";
import type { ChatModel } from "../ChatModel.ts";

export const ICON = { size: 14, strokeWidth: 1.75, "aria-hidden": true } as const;

export interface RowProps<Shown> {
  readonly chat: ChatModel;
  readonly entry: Shown;
}

/** Whether a row shows all that it has, and the way to change that. */
export function foldOf(chat: ChatModel, id: number) {
  const isOpen = chat.kept(id, "open", false);
  return {
    isOpen: isOpen.value,
    toggle(): void {
      if (!isOpen.peek()) {
        chat.scroller.hold();
      }
      isOpen.value = !isOpen.peek();
    },
  };
}

export type Fold = ReturnType<typeof foldOf>;

/** A row's first line. Without a fold, there is nothing more to see. */
export function Heading({
  fold,
  children,
}: {
  readonly fold: Fold | null;
  readonly children: ComponentChildren;
}) {
  if (fold === null) {
    return <div class="chat-heading">{children}</div>;
  }
  return (
    <button
      type="button"
      class="chat-heading"
      data-key="Enter"
      aria-expanded={fold.isOpen}
      onMouseDown={(event) => event.preventDefault()}
      onClick={fold.toggle}
    >
      {children}
      <ChevronRight class="chat-chevron" {...ICON} />
    </button>
  );
}

export function MoreLines({ count, onClick }: { readonly count: number; onClick(): void }) {
  return count <= 0 ? null : (
    <button type="button" class="chat-more" onMouseDown={(event) => event.preventDefault()} onClick={onClick}>
      {countWords(count, "1 more line", "{count} more lines")}
    </button>
  );
}

export function LineCounts({ added, removed }: { readonly added: number; readonly removed: number }) {
  return (
    <span class="chat-counts">
      {added > 0 && <ins>+{added}</ins>}
      {removed > 0 && <del>−{removed}</del>}
    </span>
  );
}

export function Retry({ chat }: { readonly chat: ChatModel }) {
  function retry(): void {
    chat.scroller.follow();
    chat.focusComposer();
    void runCommand("chat retry", { session: chat.session });
  }
  return <Button label={t("Retry")} tone="plain" command="chat retry" onClick={retry} />;
}

/** Nothing, once that session has closed. */
export function SessionLink({
  session,
  label,
}: {
  readonly session: SessionId | null;
  readonly label?: string;
}) {
  const card = session === null ? undefined : cardOf(session);
  if (card === undefined) {
    return null;
  }
  const words = label ?? t("Go to {name}", { name: card.name });
  return (
    <Button
      class="chat-link"
      label={words}
      icon={ArrowUpRight}
      command="focus"
      input={{ session: card.id }}
      onClick={() => showSession(card.id)}
    >
      <span class="truncate">{words}</span>
    </Button>
  );
}
