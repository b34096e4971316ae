import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Card } from "../../../domain/session/session.ts";
import { MessageField } from "../../kit/MessageField.tsx";
import { t } from "../../state/translate.ts";
import { drafts, replyWanted, sendReply, setDraft } from "./drafts.ts";

function whenItGoes({ status }: Card, isAnswer: boolean): string | null {
  if (isAnswer) {
    return t("This answers the question.");
  }
  if (status.state === "question") {
    return t("This is no answer: it is sent once the question is settled and the turn has ended.");
  }
  return status.state === "working" ? t("It is sent when the turn ends.") : null;
}

export function ReplyField({ card }: { readonly card: Card }) {
  const { id, name } = card;
  const field = useRef<HTMLTextAreaElement>(null);
  const draft = useComputed(() => drafts.value.get(id)).value;
  const isWanted = useComputed(() => replyWanted.value?.session === id).value;

  useLayoutEffect(() => {
    if (isWanted) {
      field.current?.focus();
      field.current?.setSelectionRange(field.current.value.length, field.current.value.length);
      replyWanted.value = null;
    }
  }, [isWanted]);

  if (draft === undefined) {
    return null;
  }

  const leave = () => field.current?.closest<HTMLElement>("[data-tile]")?.focus({ preventScroll: true });
  const note = whenItGoes(card, draft.question !== null);
  return (
    <div class="tile-draft">
      <MessageField
        label={t("Reply to {name}", { name })}
        text={draft.text}
        command={draft.question === null ? "send" : "panel answer"}
        field={field}
        onText={(text) => setDraft(id, { ...draft, text })}
        onSend={() => {
          leave();
          void sendReply(id, draft);
        }}
        onLeave={() => {
          leave();
          setDraft(id, draft.text.trim() === "" ? null : draft);
        }}
      />
      {note && <p class="tile-note">{note}</p>}
    </div>
  );
}
