import { useEffect, useRef } from "preact/hooks";
import { shortId } from "../../../../domain/review/present.ts";
import type { ReviewState } from "../../../../domain/review/state.ts";
import { nextStep } from "../../../../domain/review/view/nextStep.ts";
import { Button } from "../../../kit/Button.tsx";
import { countWords } from "../../../kit/words.ts";
import { t } from "../../../state/translate.ts";
import { commit, push } from "../actions.ts";
import { DraftField } from "../DraftField.tsx";
import { draftOf, replaceDraft } from "../drafts.ts";
import { perCheckout } from "../state.ts";
import { Task } from "../Task.ts";
import { target } from "../target.ts";
import { chosenPaths, FilesToCommit, leftOutPaths } from "./FilesToCommit.tsx";
import { AgentDraftButton, AgentDraftProgress, GitFailure, type GitFlags, Step } from "./Step.tsx";

const tasks = perCheckout(() => ({ committing: new Task(), drafting: new Task(), pushing: new Task() }));

export function CommitStep({ state }: { readonly state: ReviewState }) {
  const { uncommittedFiles: count, heldBack, head } = state;
  const chosen = chosenPaths(state);
  const { committing, drafting } = tasks();
  const draft = draftOf("commit");
  const message = draft.text?.trim() ?? "";
  const isBusy = committing.isBusy.value;
  const isReady = message !== "" && chosen.length > 0;

  function submit(flags = {}): void {
    if (isReady) {
      void committing.run(
        async () =>
          (await commit({ message, path: chosen, ...flags, ...target.peek() })) && draft.write(null),
      );
    }
  }

  const done = head === null ? t("Nothing to commit") : t("All in {commit}", { commit: shortId(head) });
  return (
    <Step
      title={t("Commit")}
      summary={count > 0 ? countWords(count, "1 file", "{count} files") : done}
      isDone={count === heldBack.length}
      isNext={count > heldBack.length}
    >
      {count > 0 && (
        <>
          <FilesToCommit state={state} isLocked={isBusy} />
          {(count > heldBack.length || chosen.length > 0) && (
            <>
              <DraftField draft={draft} label={t("Commit message")} readOnly={isBusy} onSubmit={submit} />
              <AgentDraftProgress task={drafting} />
              <GitFailure task={committing} command="review commit" retry={submit} />
              <div class="review-buttons">
                <Button
                  label={
                    isBusy
                      ? t("Committing…")
                      : countWords(chosen.length, "Commit 1 file", "Commit {count} files")
                  }
                  tone="primary"
                  command="review commit"
                  disabled={!isReady || isBusy}
                  onClick={() => submit()}
                />
                <AgentDraftButton
                  of="commit"
                  except={leftOutPaths(state)}
                  task={drafting}
                  onDrafted={({ title, body }) =>
                    replaceDraft(draft, `${title}\n\n${body}`.trim(), t("The agent's draft replaced yours."))
                  }
                />
              </div>
            </>
          )}
        </>
      )}
    </Step>
  );
}

function pushWords({ remote, branch, unpushedCommits, isPublished }: ReviewState): string {
  if (remote === null || branch === null) {
    return remote === null ? t("No remote") : t("Not on a branch");
  }
  if (unpushedCommits > 0) {
    return countWords(unpushedCommits, "1 commit to push", "{count} commits to push");
  }
  return t(isPublished ? "Up to date on {remote}" : "Not on {remote} yet", { remote });
}

export function PushStep({ state }: { readonly state: ReviewState }) {
  const { remote, branch, unpushedCommits, isPublished, pull } = state;
  const { pushing } = tasks();
  const isNext = nextStep(state) === "push";
  const isDue = remote !== null && branch !== null && unpushedCommits > 0;
  useEffect(() => {
    // Opening a pull request pushes too, and so may a terminal.
    if (!isDue) {
      pushing.failure.value = null;
    }
  }, [isDue]);

  // A second obstacle must not bring back the first.
  const accepted = useRef<GitFlags>({});
  function submit(flags?: GitFlags): void {
    accepted.current = flags === undefined ? {} : { ...accepted.current, ...flags };
    void pushing.run(() => push({ ...accepted.current, ...target.peek() }));
  }

  return (
    <Step
      title={t("Push")}
      summary={pushWords(state)}
      isDone={!isDue && (isPublished || pull?.state === "merged")}
      isNext={isNext}
    >
      {isDue && (
        <>
          <GitFailure task={pushing} command="review push" retry={submit} />
          <div class="review-buttons">
            <Button
              label={pushing.isBusy.value ? t("Pushing…") : t("Push to {remote}", { remote })}
              tone={isNext ? "primary" : "plain"}
              command="review push"
              disabled={pushing.isBusy.value}
              onClick={() => submit()}
            />
          </div>
        </>
      )}
    </Step>
  );
}
