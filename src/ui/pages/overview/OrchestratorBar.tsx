import { MessagesSquare, RotateCw, Square } from "lucide-preact";
import type { Turn } from "../../../domain/orchestrator/conversation.ts";
import { HeldReports } from "../../frame/orchestrator/HeldReports.tsx";
import { Button } from "../../kit/Button.tsx";
import { Markdown } from "../../kit/Markdown.tsx";
import { MessageField } from "../../kit/MessageField.tsx";
import { Prose } from "../../kit/Prose.tsx";
import {
  conversation,
  isOrchestratorBusy,
  keptDraft,
  latestReply,
  latestTurn,
  sendDraft,
} from "../../state/orchestrator.ts";
import { t } from "../../state/translate.ts";
import { ScrollBox } from "./ScrollBox.tsx";
import { summons } from "./state.ts";

const draft = keptDraft("overview");

function Words({ turn }: { readonly turn: Turn }) {
  if (turn.error !== null) {
    return (
      <p class="orchestrator-problem">
        <Prose text={turn.error.message} />
      </p>
    );
  }

  const last = turn.parts.at(-1);
  if (isOrchestratorBusy.value && last?.kind !== "text") {
    return <p class="truncate">{last ? t("Using {tool}…", { tool: last.name }) : t("Thinking…")}</p>;
  }
  return turn.status === "stopped" && last === undefined ? (
    <p>{t("Stopped.")}</p>
  ) : (
    <Markdown text={latestReply.value} />
  );
}

function Latest({ turn }: { readonly turn: Turn }) {
  return (
    <div class="orchestrator-latest">
      <ScrollBox class="orchestrator-words" label={t("The orchestrator's latest reply")}>
        <Words turn={turn} />
      </ScrollBox>
      {isOrchestratorBusy.value && (
        <Button label={t("Stop the turn")} icon={Square} command="orchestrator stop" />
      )}
      {turn.status === "failed" && (
        <Button
          label={t("Try again")}
          icon={RotateCw}
          command="orchestrator retry"
          input={{ detach: true }}
        />
      )}
      <Button label={t("The whole conversation")} icon={MessagesSquare} command="orchestrator" />
    </div>
  );
}

export function OrchestratorBar() {
  const turn = latestTurn.value;
  const { held } = conversation.value;
  return (
    <div class="orchestrator-bar">
      {turn && <Latest turn={turn} />}
      {held && <HeldReports held={held} />}
      <MessageField
        label={t("Tell the orchestrator")}
        text={draft.value}
        command="orch"
        onText={(text) => {
          draft.value = text;
        }}
        onSend={() => sendDraft(draft)}
        onLeave={() => summons.value++}
      />
    </div>
  );
}
