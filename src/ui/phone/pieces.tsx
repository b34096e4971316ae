import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Card } from "../../domain/session/session.ts";
import { abbreviateHome } from "../../domain/window/cardText.ts";
import { MachineLabel } from "../frame/remote/MachineLabel.tsx";
import { CardState } from "../frame/sidebar/CardState.tsx";
import { Sprite } from "../frame/sidebar/Sprite.tsx";
import { MessageField } from "../kit/MessageField.tsx";
import { glimpses } from "../pages/overview/live.ts";
import { QuestionView } from "../pages/overview/QuestionView.tsx";
import { keepSteady } from "../pages/overview/steady.ts";
import { runCommand } from "../state/commands.ts";
import { isControlUp } from "../state/host.ts";
import { isUnreachable } from "../state/machines.ts";
import { t } from "../state/translate.ts";
import { greeting } from "./connect.ts";

export function shownState(card: Card): string {
  return isUnreachable(card) ? "idle" : card.status.state;
}

/** An answer in it that has just moved takes no tap. */
export function Scroller({ children }: { readonly children: ComponentChildren }) {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => keepSteady(scroller.current as HTMLElement, content.current as HTMLElement), []);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div ref={scroller} class="phone-scroller" tabIndex={0}>
      <div ref={content}>{children}</div>
    </div>
  );
}

export function CardHead({ card }: { readonly card: Card }) {
  return (
    <div class="phone-card-head">
      <Sprite card={card} />
      <strong class="truncate">{card.name}</strong>
      <CardState card={card} />
      <div class="phone-place">
        <MachineLabel card={card} />
        <span class="truncate">{abbreviateHome(card.cwd, greeting.value?.userHome ?? "")}</span>
      </div>
    </div>
  );
}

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
