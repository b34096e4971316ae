import { Pencil } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Pull } from "../../../../domain/review/pull.ts";
import type { ReviewState } from "../../../../domain/review/state.ts";
import { nextStep } from "../../../../domain/review/view/nextStep.ts";
import { spelledOut } from "../../../../domain/review/view/pieces.ts";
import { Button } from "../../../kit/Button.tsx";
import { Markdown } from "../../../kit/Markdown.tsx";
import { callHost } from "../../../state/commands.ts";
import { showToast } from "../../../state/toasts.ts";
import { t } from "../../../state/translate.ts";
import { liveWorkspaces } from "../../../state/workspaces.ts";
import { RefreshButton } from "../checks/github.tsx";
import { DraftField } from "../DraftField.tsx";
import { draftOf, openDraft } from "../drafts.ts";
import { commits } from "../queries.ts";
import { amend, perCheckout } from "../state.ts";
import { Task } from "../Task.ts";
import { target } from "../target.ts";
import { Failure } from "../Unanswered.tsx";
import { WebLink } from "../WebLink.tsx";
import { AgentDraftButton, AgentDraftProgress, Step } from "./Step.tsx";

const tasks = perCheckout(() => ({ saving: new Task(), drafting: new Task() }));

const titleSubject = ({ branch }: ReviewState) => `pr title ${branch}`;
const bodySubject = ({ branch }: ReviewState) => `pr body ${branch}`;

function save({ root }: ReviewState, ask: () => Promise<Pull>, onSaved = () => {}): void {
  void tasks().saving.run(async () => {
    const pull = await ask();
    amend(() => ({ pull }), root);
    onSaved();
  });
}

/** For a new pull request, or with `pull` for a change to that one. */
function PullForm({ state, pull }: { readonly state: ReviewState; readonly pull: Pull | null }) {
  useEffect(commits.follow, []);
  const [isDraft, setDraft] = useState(false);
  const { saving, drafting } = tasks();
  const [titleDraft, bodyDraft] = [draftOf(titleSubject(state)), draftOf(bodySubject(state))];
  const issue = liveWorkspaces.value.find(({ id }) => id === state.workspace?.id)?.issue;
  const firstTitle = pull?.title ?? issue?.title ?? commits.answer.value?.at(-1)?.subject ?? "";
  const firstBody = pull?.body ?? "";
  const title = (titleDraft.text ?? firstTitle).trim();
  const body = bodyDraft.text ?? firstBody;
  const isBusy = saving.isBusy.value;

  function write(texts: { readonly title: string | null; readonly body: string | null }): void {
    titleDraft.write(texts.title);
    bodyDraft.write(texts.body);
  }

  function replace(texts: Parameters<typeof write>[0], message: string): void {
    const earlier = { title: titleDraft.text ?? null, body: bodyDraft.text ?? null };
    write(texts);
    if ((earlier.title ?? firstTitle) !== firstTitle || (earlier.body ?? firstBody) !== firstBody) {
      showToast({ tone: "info", message, action: { label: t("Undo"), run: () => write(earlier) } });
    }
  }

  function submit(): void {
    const input = { title, body, ...target.peek() };
    const ask = () =>
      pull ? callHost("review pr edit", input) : callHost("review pr create", { ...input, draft: isDraft });
    if (title !== "") {
      save(state, ask, () => write({ title: null, body: null }));
    }
  }

  return (
    <>
      <DraftField
        draft={titleDraft}
        label={t("Title")}
        initial={firstTitle}
        isOneLine
        readOnly={isBusy}
        onSubmit={submit}
      />
      <DraftField
        draft={bodyDraft}
        label={t("Description")}
        placeholder={t("What changed, and why")}
        initial={firstBody}
        readOnly={isBusy}
        onSubmit={submit}
      />
      {pull === null && (
        <label class="review-tick">
          <input type="checkbox" checked={isDraft} onChange={() => setDraft(!isDraft)} />
          {t("As a draft")}
        </label>
      )}
      <AgentDraftProgress task={drafting} />
      <div class="review-buttons">
        <Button
          label={t(pull ? (isBusy ? "Saving…" : "Save") : isBusy ? "Opening…" : "Open the PR")}
          tone={pull || nextStep(state) === "pull" ? "primary" : "plain"}
          command={pull ? "review pr edit" : "review pr create"}
          disabled={title === "" || isBusy}
          onClick={submit}
        />
        {pull && (
          <Button
            label={t("Cancel")}
            onClick={() => replace({ title: null, body: null }, t("The draft was dropped."))}
          />
        )}
        <AgentDraftButton
          of="pr"
          task={drafting}
          onDrafted={(drafted) => replace(drafted, t("The agent's draft replaced yours."))}
        />
      </div>
    </>
  );
}

function PullView({ state, pull }: { readonly state: ReviewState; readonly pull: Pull }) {
  const isOpen = pull.state === "open";
  return (
    <>
      <div class="review-pull-title">
        <strong class="review-grow">{spelledOut(pull.title)}</strong>
        {isOpen && (
          <Button
            label={t("Edit the pull request")}
            icon={Pencil}
            command="review pr edit"
            onClick={() => openDraft(titleSubject(state), pull.title)}
          />
        )}
        <WebLink url={pull.url} label={t("Open the pull request")} />
      </div>
      {pull.body.trim() !== "" && <Markdown class="review-pull-body" text={pull.body} />}
      {isOpen && pull.isDraft && (
        <div class="review-buttons">
          <Button
            label={t("Mark as ready")}
            tone="plain"
            command="review pr edit"
            input={{ ready: true }}
            disabled={tasks().saving.isBusy.value}
            onClick={() => save(state, () => callHost("review pr edit", { ready: true, ...target.peek() }))}
          />
        </div>
      )}
    </>
  );
}

function stateWords({ number, state, isDraft }: Pull): string {
  return {
    open: isDraft ? t("#{number} · draft", { number }) : t("#{number} · open", { number }),
    merged: t("#{number} · merged", { number }),
    closed: t("#{number} · closed", { number }),
  }[state];
}

export function PullStep({ state }: { readonly state: ReviewState }) {
  const { pull, github, branch, base, remote } = state;
  const standing = pull?.state === "closed" ? null : pull;
  const isEditing = [titleSubject, bodySubject].some((subject) => draftOf(subject(state)).text !== undefined);
  const isBase = base === branch || base === `${remote}/${branch}`;
  const canOpen = standing === null && branch !== null && remote !== null && !isBase;
  const none = isBase ? t("This is the base branch") : t("None yet");

  return (
    <Step
      title={t("Pull request")}
      summary={pull ? stateWords(pull) : none}
      isDone={standing !== null}
      isNext={nextStep(state) === "pull"}
    >
      <Failure text={github.problem?.message ?? null}>
        <RefreshButton isWorded />
      </Failure>
      {canOpen || (standing?.state === "open" && isEditing) ? (
        <PullForm state={state} pull={standing} />
      ) : (
        standing && <PullView state={state} pull={standing} />
      )}
      {tasks().saving.failure.value !== github.problem?.message && (
        <Failure text={tasks().saving.failure.value} />
      )}
    </Step>
  );
}
