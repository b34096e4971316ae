import { TriangleAlert } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { English } from "../../../../domain/language/catalog.ts";
import { shortId } from "../../../../domain/review/present.ts";
import type { Merged, MergeMethod, MergePlan } from "../../../../domain/review/pull.ts";
import { spelledOut } from "../../../../domain/review/view/pieces.ts";
import { Button } from "../../../kit/Button.tsx";
import { Dialog } from "../../../kit/Dialog.tsx";
import { Prose } from "../../../kit/Prose.tsx";
import { useLasting } from "../../../kit/useLasting.ts";
import { countWords } from "../../../kit/words.ts";
import { callHost } from "../../../state/commands.ts";
import { t } from "../../../state/translate.ts";
import { checksWords, StatusIcon, worstStatus } from "../checks/status.tsx";
import { amend, review, root } from "../state.ts";
import { Task } from "../Task.ts";
import { target } from "../target.ts";
import { Failure } from "../Unanswered.tsx";

/** The second half of a double click must not confirm what the first half opened. */
const ARMING_MS = 500;

const METHODS: Readonly<Record<MergeMethod, { name: English; verb: English }>> = {
  squash: { name: "Squash", verb: "Squash and merge {commit}" },
  merge: { name: "Merge commit", verb: "Merge {commit}" },
  rebase: { name: "Rebase", verb: "Rebase and merge {commit}" },
};

interface ConfirmProps {
  readonly plan: MergePlan;
  readonly merging: Task;
  merge(method: MergeMethod): void;
  lookAgain(): void;
  onClose(): void;
}

function Confirm({ plan, merging, merge, lookAgain, onClose }: ConfirmProps) {
  const { pull, headSubject, commits, methods, obstacles, warnings } = plan;
  const [method, setMethod] = useState(methods[0] ?? "squash");
  const [isAccepted, setAccepted] = useState(false);
  const isArmed = useLasting(true, ARMING_MS);
  const choices = useRef<HTMLDivElement>(null);
  useEffect(() => choices.current?.querySelector("input")?.focus(), []);
  const worst = worstStatus(pull.checks);
  const hasMoved = (review.value?.pull?.head ?? pull.head) !== pull.head;
  const isBlocked = obstacles.length > 0 || hasMoved;
  const isBusy = merging.isBusy.value;

  return (
    <>
      <dl class="review-facts">
        <dt>{t("Into")}</dt>
        <dd>
          {spelledOut(pull.base)}{" "}
          <span class="review-faint">← {countWords(commits, "1 commit", "{count} commits")}</span>
        </dd>
        <dt>{t("Head")}</dt>
        <dd>
          <strong title={pull.head}>{shortId(pull.head)}</strong> {spelledOut(headSubject)}
        </dd>
        <dt>{t("Checks")}</dt>
        <dd class="review-buttons">
          {worst && <StatusIcon status={worst} />}
          {checksWords(pull.checks)}
        </dd>
        <dt>{t("Method")}</dt>
        <dd>
          <div ref={choices} class="choices" role="radiogroup" aria-label={t("Method")}>
            {methods.map((choice) => (
              <label key={choice}>
                <input
                  type="radio"
                  class="covering-radio"
                  name="merge-method"
                  checked={choice === method}
                  onChange={() => setMethod(choice)}
                />
                {t(METHODS[choice].name)}
              </label>
            ))}
          </div>
        </dd>
      </dl>
      {warnings.map((warning) => (
        <p key={warning} class="review-warning">
          <TriangleAlert size={16} strokeWidth={1.75} aria-hidden="true" />
          <span>
            <Prose text={warning} />
          </span>
        </p>
      ))}
      {obstacles.map((obstacle) => (
        <Failure key={obstacle} text={obstacle} />
      ))}
      <Failure
        text={merging.failure.value ?? (hasMoved ? t("The branch has a newer commit than this one.") : null)}
      >
        <Button label={t("Look again")} tone="plain" command="review merge preview" onClick={lookAgain} />
      </Failure>
      {warnings.length > 0 && !isBlocked && (
        <label class="review-tick">
          <input type="checkbox" checked={isAccepted} onChange={() => setAccepted(!isAccepted)} />
          {t("Merge all the same")}
        </label>
      )}
      <div class="dialog-actions">
        <Button label={t("Cancel")} disabled={isBusy} onClick={onClose} />
        <Button
          label={isBusy ? t("Merging…") : t(METHODS[method].verb, { commit: shortId(pull.head) })}
          tone="primary"
          command="review merge"
          input={{ head: shortId(pull.head), method }}
          disabled={!isArmed || isBlocked || isBusy || (warnings.length > 0 && !isAccepted)}
          onClick={() => merge(method)}
        />
      </div>
    </>
  );
}

interface MergeDialogProps {
  readonly number: number;
  onMerged(merged: Merged): void;
  onClose(): void;
}

/** What it shows is read once and never refreshed under the reader. That head is the one that is merged. */
export function MergeDialog({ number, onMerged, onClose }: MergeDialogProps) {
  const [{ looking, merging, checkout, at }] = useState(() => ({
    looking: new Task(),
    merging: new Task(),
    checkout: target.peek(),
    at: root.peek(),
  }));
  const [plan, setPlan] = useState<MergePlan | null>(null);

  function look(): void {
    setPlan(null);
    merging.failure.value = null;
    void looking.run(async (signal) => {
      const found = await callHost("review merge preview", checkout, signal);
      amend(() => ({ pull: found.pull }), at);
      setPlan(found);
    });
  }

  function merge(head: string, method: MergeMethod): void {
    void merging.run(async () => {
      const merged = await callHost("review merge", { head, method, ...checkout });
      amend(() => ({ pull: merged.pull }), at);
      onMerged(merged);
    });
  }

  useEffect(() => {
    look();
    return looking.cancel;
  }, []);

  return (
    <Dialog
      title={t("Merge #{number}", { number })}
      class="review-dialog"
      onClose={() => merging.isBusy.peek() || onClose()}
    >
      {plan ? (
        <>
          <p class="review-muted">{spelledOut(plan.pull.title)}</p>
          <Confirm
            plan={plan}
            merging={merging}
            merge={(method) => merge(plan.pull.head, method)}
            lookAgain={look}
            onClose={onClose}
          />
        </>
      ) : (
        <>
          {looking.isBusy.value && (
            <p class="review-muted" role="status">
              {t("Asking GitHub…")}
            </p>
          )}
          <Failure text={looking.failure.value} />
          <div class="dialog-actions">
            <Button label={t("Cancel")} onClick={onClose} />
            {looking.failure.value !== null && <Button label={t("Try again")} tone="plain" onClick={look} />}
          </div>
        </>
      )}
    </Dialog>
  );
}
