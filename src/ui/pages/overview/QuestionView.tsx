import "./QuestionView.css";
import { X } from "lucide-preact";
import type { ComponentChildren, TargetedKeyboardEvent, TargetedMouseEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CommandName } from "../../../domain/commands/table.ts";
import type { QuestionScreen, ShownQuestion } from "../../../domain/overview/glimpse.ts";
import { spanColours } from "../../../domain/overview/spanColours.ts";
import { describeGrant } from "../../frame/approvals/ApprovalPrompt.tsx";
import { Button } from "../../kit/Button.tsx";
import { useLasting } from "../../kit/useLasting.ts";
import { approvals } from "../../state/approvals.ts";
import { runNamedCommand } from "../../state/commands.ts";
import { isControlUp } from "../../state/host.ts";
import { isOutOfReach } from "../../state/machines.ts";
import { panels } from "../../state/panels.ts";
import { theme } from "../../state/settings.ts";
import { showToast } from "../../state/toasts.ts";
import { t, tReceived } from "../../state/translate.ts";
import { ScrollBox } from "./ScrollBox.tsx";
import { DEAF_MS, hasJustMoved } from "./steady.ts";

/** Long rows wrap, since the end of a command that is out of sight could be the part that matters. */
function ScreenExcerpt({ screen }: { readonly screen: QuestionScreen }) {
  return (
    <pre class="question-screen">
      {screen.rows.map((row, index) => (
        <div key={index}>
          {row.map((span, position) => (
            <span key={position} style={spanColours(span, theme.value)} data-bold={span.bold}>
              {span.text}
            </span>
          ))}
        </div>
      ))}
    </pre>
  );
}

/** Past this many lines or characters, what is to be approved scrolls in its own box. */
const LONG_DETAIL = { lines: 24, characters: 2000 };

function Detail({ detail }: { readonly detail: string }) {
  const lines = detail.split("\n").length;
  if (lines <= LONG_DETAIL.lines && detail.length <= LONG_DETAIL.characters) {
    return <pre class="question-screen">{detail}</pre>;
  }
  return (
    <>
      <ScrollBox class="question-screen question-long" label={t("What is to be approved")}>
        {detail}
      </ScrollBox>
      <p class="tile-note">
        {t("{count} characters in all. Scroll to read them.", { count: detail.length })}
      </p>
    </>
  );
}

interface AnswerProps {
  readonly label: string;
  readonly command: CommandName;
  readonly input: Readonly<{ question: string } & Record<string, unknown>>;
  readonly tone?: "plain" | "quiet";
  readonly icon?: typeof X;
  readonly give: (command: CommandName, input: object) => void;
  readonly children?: ComponentChildren;
}

/** It is drawn anew for each question, and starts out disabled. */
function Answer({ give, tone = "plain", ...button }: AnswerProps) {
  const isArmed = useLasting(isControlUp.value && !isOutOfReach(button.input.question), DEAF_MS);

  function press({ currentTarget, detail }: TargetedMouseEvent<HTMLButtonElement>): void {
    const isByPointer = detail > 0;
    if (isByPointer && hasJustMoved(currentTarget)) {
      showToast({ tone: "info", message: t("That question had just moved, so the click was ignored.") });
    } else {
      give(button.command, button.input);
    }
  }

  return <Button {...button} class="answer" tone={tone} disabled={!isArmed} onClick={press} />;
}

/** Once Tab has led here, a digit chooses its option and the arrows go from one button to the next. */
function onAnswersKey(event: TargetedKeyboardEvent<HTMLElement>, options: number): void {
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;

  if (event.repeat && step === undefined) {
    event.preventDefault();
  } else if (isPlain && step !== undefined) {
    event.preventDefault();
    buttons[buttons.indexOf(event.target as HTMLButtonElement) + step]?.focus();
  } else if (isPlain && /^[1-9]$/.test(event.key)) {
    event.preventDefault();
    buttons.slice(0, options)[Number(event.key) - 1]?.click();
  }
}

function PanelHint({ id }: { readonly id: string }) {
  const hasMore = panels.value.some(({ documents }) =>
    documents.some((document) => document.id === id && document.bytes > 0),
  );
  return (
    <p class="tile-note">
      {hasMore && `${t("Its panel says more.")} `}
      {t("Type to answer in your own words.")}
    </p>
  );
}

function GrantHint({ id }: { readonly id: string }) {
  const grant = approvals.value.find((approval) => approval.id === id)?.grant;
  return grant ? <p class="tile-note">{describeGrant(grant)}</p> : null;
}

export function QuestionView({ question }: { readonly question: ShownQuestion }) {
  const { id, kind, detail, options, screen, onPanel } = question;
  const text = onPanel ? question.text : tReceived(question.text);
  // Ember words the answers to an approval, and the lone one that skips a chat's question.
  const hasOwnOptions = screen === null && !onPanel && (kind === "permission" || options.length === 1);
  const element = useRef<HTMLDivElement>(null);
  const [isAnswering, setAnswering] = useState(false);

  /** The buttons are about to go, and the keyboard must not go with them. */
  function leaveButtons(): void {
    if (element.current?.contains(document.activeElement)) {
      element.current.closest<HTMLElement>("[data-tile]")?.focus({ preventScroll: true });
    }
  }
  useLayoutEffect(() => leaveButtons, []);

  async function give(command: CommandName, input: object): Promise<void> {
    if (!isAnswering) {
      setAnswering(true);
      leaveButtons();
      await runNamedCommand(command, input);
      setAnswering(false);
    }
  }

  return (
    <div ref={element} class="question" aria-busy={isAnswering} data-question={id}>
      <p class="question-text">{text}</p>
      {screen ? <ScreenExcerpt screen={screen} /> : detail !== "" && <Detail detail={detail} />}
      <div
        class="answers"
        role="toolbar"
        aria-label={text}
        data-answers
        onKeyDown={(event) => onAnswersKey(event, options.length)}
      >
        {options.map((label, index) => (
          <Answer
            key={index}
            label={t("Give this answer")}
            command="answer"
            input={{ question: id, option: `#${index + 1}` }}
            give={give}
          >
            <span class="answer-number" aria-hidden="true">
              {index + 1}
            </span>
            {hasOwnOptions ? tReceived(label) : label}
          </Answer>
        ))}
        <span class="answers-keys">
          {screen && (
            <>
              <Answer
                key={screen.view}
                label={t("Press Enter there")}
                tone="quiet"
                command="question press"
                input={{ question: id, key: "enter", view: screen.view }}
                give={give}
              >
                {t("Enter")}
              </Answer>
              <Answer
                label={t("Press Esc there")}
                tone="quiet"
                command="question press"
                input={{ question: id, key: "esc" }}
                give={give}
              >
                {t("Esc")}
              </Answer>
            </>
          )}
          {onPanel && (
            <Answer
              label={t("Dismiss without answering")}
              tone="quiet"
              icon={X}
              command="panel dismiss"
              input={{ question: id }}
              give={give}
            />
          )}
        </span>
      </div>
      {onPanel && <PanelHint id={id} />}
      {question.isApproval && <GrantHint id={id} />}
    </div>
  );
}
