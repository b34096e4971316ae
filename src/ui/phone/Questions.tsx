import { useState } from "preact/hooks";
import type { Card } from "../../domain/session/session.ts";
import { MessageField } from "../kit/MessageField.tsx";
import { glimpses } from "../pages/overview/live.ts";
import { QuestionView } from "../pages/overview/QuestionView.tsx";
import { runCommand } from "../state/commands.ts";
import { isControlUp } from "../state/host.ts";
import { t } from "../state/translate.ts";

/** It belongs to one asking and goes with it, so its words never reach the next. */
function OwnWords({ question }: { readonly question: string }) {
  const [answer, setAnswer] = useState("");
  return (
    <MessageField
      label={t("Your own answer")}
      text={answer}
      command="panel answer"
      canSend={isControlUp.value && answer.trim() !== ""}
      onText={setAnswer}
      onSend={() => void runCommand("panel answer", { question, answer })}
    />
  );
}

export function questionsOf({ id }: Card) {
  return glimpses.value.get(id)?.questions ?? [];
}

export function Questions({ card }: { readonly card: Card }) {
  return questionsOf(card).map((question) => (
    <div key={question.id} class="phone-question">
      <QuestionView question={question} />
      {question.onPanel && <OwnWords question={question.id} />}
    </div>
  ));
}
