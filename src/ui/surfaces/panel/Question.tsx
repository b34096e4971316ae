import { Check, X } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { PanelQuestion } from "../../../domain/panel/panel.ts";
import { Button, commandHint } from "../../kit/Button.tsx";
import { useTooltip } from "../../kit/Tooltip.tsx";
import { useLasting } from "../../kit/useLasting.ts";
import { runCommand } from "../../state/commands.ts";
import { isOutOfReach } from "../../state/machines.ts";
import { focusTerminal } from "../../state/panes.ts";
import { t } from "../../state/translate.ts";
import { OwnWords } from "./OwnWords.tsx";

/** The next question takes this one's place at once, and must not get the second click of a double-click. */
const ARMING_MS = 400;

export interface QuestionProps {
  readonly id: string;
  readonly question: PanelQuestion;
}

interface OptionProps {
  readonly question: string;
  readonly option: string;
  readonly index: number;
  readonly isArmed: boolean;
  readonly onChoose: (option: string) => unknown;
}

function Option({ question, option, index, isArmed, onChoose }: OptionProps) {
  const tooltip = useTooltip(commandHint(t("Give this answer"), "answer", { question, option: index + 1 }));
  return (
    <button
      {...tooltip}
      type="button"
      class="panel-option"
      disabled={!isArmed}
      onClick={() => onChoose(option)}
    >
      <span aria-hidden="true">{index + 1}</span>
      {option}
    </button>
  );
}

/** Drawn by the window itself, so that no document can dress up as one. */
export function Question({ id, question: { text, options, state, answer } }: QuestionProps) {
  const isSending = useRef(false);
  const isUnreachable = isOutOfReach(id);
  const isArmed = useLasting(!isUnreachable, ARMING_MS);

  async function send(given: string): Promise<void> {
    if (!isSending.current) {
      isSending.current = true;
      const isSent = await runCommand("panel answer", { question: id, answer: given });
      isSending.current = false;
      if (isSent && !document.activeElement?.matches("input")) {
        focusTerminal();
      }
    }
  }

  function chooseByNumber({ key, target, repeat }: KeyboardEvent): void {
    const option = /^[1-9]$/.test(key) ? options[Number(key) - 1] : undefined;
    if (isArmed && option !== undefined && !repeat && !(target instanceof HTMLInputElement)) {
      void send(option);
    }
  }

  if (state !== "open") {
    return (
      <section class="panel-prompt panel-question" aria-label={t("Question")}>
        <h3>{text}</h3>
        <p class="panel-answer">
          {answer === null ? <X size={16} aria-hidden="true" /> : <Check size={16} aria-hidden="true" />}
          {answer ?? t("Dismissed without an answer")}
        </p>
      </section>
    );
  }

  return (
    <section
      class="panel-prompt panel-question"
      data-open
      aria-label={t("Question")}
      data-unreachable={isUnreachable}
      onKeyDown={chooseByNumber}
    >
      <div class="panel-prompt-top">
        <h3>{text}</h3>
        <Button
          label={t("Dismiss without answering")}
          icon={X}
          disabled={isUnreachable}
          command="panel dismiss"
          input={{ question: id }}
        />
      </div>
      {options.map((option, index) => (
        <Option key={option} question={id} option={option} index={index} isArmed={isArmed} onChoose={send} />
      ))}
      <OwnWords
        label={options.length > 0 ? t("Or write your own answer") : t("Your answer")}
        disabled={isUnreachable}
        onSend={send}
      />
    </section>
  );
}
