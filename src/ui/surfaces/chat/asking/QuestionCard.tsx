import { Check, CircleQuestionMark } from "lucide-preact";
import type { QuestionEntry } from "../../../../domain/chat/entry.ts";
import type { Answers, Choice } from "../../../../domain/chat/tool.ts";
import { Button } from "../../../kit/Button.tsx";
import { MessageField } from "../../../kit/MessageField.tsx";
import { runCommand } from "../../../state/commands.ts";
import { t } from "../../../state/translate.ts";
import { ICON, type RowProps } from "../timeline/pieces.tsx";
import { Asking, useDecision } from "./Asking.tsx";

const LAST_DIGIT = 9;

function Answered({
  questions,
  answers,
}: {
  readonly questions: ReadonlyArray<Choice>;
  readonly answers: Answers;
}) {
  return (
    <dl class="chat-answered">
      {questions.map(({ text }, index) => (
        <div key={index}>
          <dt>{text}</dt>
          {answers[index] && <dd>{answers[index].join(", ")}</dd>}
        </div>
      ))}
    </dl>
  );
}

/** One question at a time. The host gets all the answers with the last. */
function OpenQuestions({ chat, entry }: RowProps<QuestionEntry>) {
  const { id, questions } = entry;
  const { canDecide, decide } = useDecision(chat, id);
  const own = chat.kept<Answers>(id, "answers", []);
  const given = [...entry.answers, ...own.value.slice(entry.answers.length)];
  const step = given.length;
  const ticked = chat.kept<ReadonlyArray<string>>(id, `ticked ${step}`, []);
  const words = chat.kept(id, `words ${step}`, "");
  const { text = "", options = [], takesSeveral = false, takesOwnWords = true } = questions[step] ?? {};

  const send = (answers: { readonly answers?: Answers }) =>
    decide(() => runCommand("chat answer", { session: chat.session, entry: id, ...answers }));

  function moveTo(answers: Answers): void {
    own.value = answers;
    if (chat.scroller.cursor.peek() === id) {
      chat.scroller.goTo(id);
    }
  }
  function answer(labels: ReadonlyArray<string>): void {
    if (step + 1 >= questions.length) {
      void send({ answers: [...given, labels] });
    } else {
      moveTo([...given, labels]);
    }
  }
  function choose(label: string): void {
    if (takesSeveral) {
      const others = ticked.peek().filter((other) => other !== label);
      ticked.value = others.length === ticked.peek().length ? [...others, label] : others;
    } else {
      answer([label]);
    }
  }

  const aside = [
    takesSeveral && t("any number"),
    questions.length > 1 && t("{number} of {total}", { number: step + 1, total: questions.length }),
  ]
    .filter(Boolean)
    .join(" · ");
  const written = [...ticked.value, words.value.trim()].filter(Boolean);
  return (
    <Asking icon={CircleQuestionMark} title={text} aside={aside}>
      <div class="chat-options">
        {options.map(({ label, description }, index) => (
          <button
            key={`${step} ${index}`}
            type="button"
            data-key={index < LAST_DIGIT ? index + 1 : undefined}
            aria-pressed={takesSeveral ? ticked.value.includes(label) : undefined}
            disabled={!canDecide}
            onClick={() => choose(label)}
          >
            <kbd>{ticked.value.includes(label) ? <Check {...ICON} /> : index + 1}</kbd>
            <span>
              {label}
              {description && <small>{description}</small>}
            </span>
          </button>
        ))}
      </div>
      <div class="chat-answers">
        {takesOwnWords && (
          <MessageField
            label={options.length > 0 ? t("Or answer in your own words") : t("Your answer")}
            text={words.value}
            canSend={written.length > 0}
            onText={(typed) => {
              words.value = typed;
            }}
            onSend={() => answer(written)}
            onLeave={() => chat.scroller.goTo(id)}
          />
        )}
        {(takesSeveral || written.length > 0) && (
          <span data-key="Enter">
            <Button
              label={step + 1 < questions.length ? t("Next") : t("Answer")}
              tone="primary"
              disabled={!canDecide || written.length === 0}
              onClick={() => answer(written)}
            />
          </span>
        )}
        {step > entry.answers.length && (
          <Button label={t("Back")} onClick={() => moveTo(given.slice(0, -1))} />
        )}
        <Button label={t("Decline")} disabled={!canDecide} onClick={() => send({})} />
      </div>
    </Asking>
  );
}

export function QuestionCard({ chat, entry }: RowProps<QuestionEntry>) {
  if (entry.status === "asked") {
    return <OpenQuestions chat={chat} entry={entry} />;
  }
  const outcome = { answered: t("answered"), declined: t("declined"), withdrawn: t("withdrawn") }[
    entry.status
  ];
  return (
    <div class="chat-card">
      <div class="chat-heading">
        <CircleQuestionMark {...ICON} />
        <b>{t("Question")}</b>
        <span class="chat-outcome">{outcome}</span>
      </div>
      <div class="chat-card-body">
        <Answered questions={entry.questions} answers={entry.answers} />
      </div>
    </div>
  );
}
