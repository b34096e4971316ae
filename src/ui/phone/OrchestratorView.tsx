import { useRef } from "preact/hooks";
import { Composer } from "../frame/orchestrator/Composer.tsx";
import { Conversation } from "../frame/orchestrator/Conversation.tsx";
import { Button } from "../kit/Button.tsx";
import { isOrchestratorBusy } from "../state/orchestrator.ts";
import { t } from "../state/translate.ts";
import { greeting } from "./connect.ts";

export function OrchestratorView() {
  const scroller = useRef<HTMLDivElement>(null);
  const mayType = greeting.value?.mayType === true;

  return (
    <div class="phone-conversation" data-may-type={mayType}>
      <Conversation scroller={scroller} />
      <div class="phone-foot">
        {mayType ? (
          <Composer onSend={() => scroller.current?.scrollTo({ top: 0 })} />
        ) : (
          <p class="phone-note">
            {t("It runs commands unasked. To instruct it, allow this device to type in Settings › Labs.")}
          </p>
        )}
        {!mayType && isOrchestratorBusy.value && (
          <Button label={t("Stop this turn")} tone="plain" command="orchestrator stop" />
        )}
      </div>
    </div>
  );
}
