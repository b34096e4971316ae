import "./Composer.css";
import { ArrowUp, Square } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../kit/Button.tsx";
import { MessageField } from "../../kit/MessageField.tsx";
import { conversation, isOrchestratorBusy, sendDraft } from "../../state/orchestrator.ts";
import { t } from "../../state/translate.ts";
import { draft, wantsKeyboard } from "./state.ts";

export function Composer({ onSend }: { readonly onSend: () => void }) {
  const input = useRef<HTMLTextAreaElement>(null);
  const isBlank = draft.value.trim() === "";

  useLayoutEffect(() => {
    if (wantsKeyboard.value) {
      wantsKeyboard.value = false;
      input.current?.focus();
    }
  }, [wantsKeyboard.value]);

  function send(): void {
    onSend();
    void sendDraft(draft);
  }

  function recall(event: KeyboardEvent): void {
    if (event.key === "ArrowUp" && !event.shiftKey && draft.value === "") {
      event.preventDefault();
      draft.value = conversation.peek().turns.findLast(({ text }) => text !== "")?.text ?? "";
    }
  }

  return (
    <MessageField
      class="conversation-composer"
      field={input}
      label={t("Message to the orchestrator")}
      placeholder={t("Say what to do…")}
      text={draft.value}
      onText={(text) => {
        draft.value = text;
      }}
      onKey={recall}
      onSend={send}
    >
      {isOrchestratorBusy.value && (
        <Button
          class="conversation-stop"
          label={t("Stop this turn")}
          icon={Square}
          command="orchestrator stop"
        />
      )}
      {(!isBlank || !isOrchestratorBusy.value) && (
        <Button
          label={t("Send")}
          icon={ArrowUp}
          tone={isBlank ? "quiet" : "primary"}
          command="orch"
          input={{ text: ["TEXT"] }}
          disabled={isBlank}
          onClick={send}
        />
      )}
    </MessageField>
  );
}
