import { useState } from "preact/hooks";
import type { English } from "../../../../domain/language/catalog.ts";
import type { Merged, Pull } from "../../../../domain/review/pull.ts";
import type { ReviewState } from "../../../../domain/review/state.ts";
import { nextStep } from "../../../../domain/review/view/nextStep.ts";
import { Button } from "../../../kit/Button.tsx";
import { Dialog } from "../../../kit/Dialog.tsx";
import { runCommand } from "../../../state/commands.ts";
import { closePage } from "../../../state/pages.ts";
import { showToast } from "../../../state/toasts.ts";
import { t } from "../../../state/translate.ts";
import { checksWords } from "../checks/status.tsx";
import { MergeDialog } from "./MergeDialog.tsx";
import { Step } from "./Step.tsx";

const STANDINGS: Partial<Record<Pull["mergeState"] | NonNullable<Pull["decision"]>, English>> = {
  conflicts: "It conflicts with its base.",
  behind: "It is behind its base.",
  blocked: "The repository's rules hold it back.",
  approved: "It is approved.",
  "changes-requested": "A reviewer has asked for changes.",
  "review-required": "It needs a review.",
};

function ArchiveButton({
  workspace,
  isDefault = false,
}: {
  readonly workspace: string;
  readonly isDefault?: boolean;
}) {
  const [isBusy, setBusy] = useState(false);
  async function archive(): Promise<void> {
    setBusy(true);
    if (await runCommand("workspace archive", { workspace })) {
      closePage();
    }
    setBusy(false);
  }

  return (
    <Button
      label={isBusy ? t("Archiving…") : t("Archive the workspace")}
      tone={isDefault ? "primary" : "plain"}
      autofocus={isDefault}
      command="workspace archive"
      input={{ workspace }}
      disabled={isBusy}
      onClick={archive}
    />
  );
}

export function MergeStep({ state }: { readonly state: ReviewState }) {
  const { pull, workspace } = state;
  const [isAsking, setAsking] = useState(false);
  const [merged, setMerged] = useState<Merged | null>(null);
  const isNext = nextStep(state) === "merge";
  const standing = pull
    ? [pull.decision, pull.mergeState].flatMap((fact) => (fact && STANDINGS[fact]) ?? [])
    : [];
  const summaries = pull && {
    open: checksWords(pull.checks),
    merged: t("Merged into {base}", { base: pull.base }),
    closed: "",
  };

  function onMerged(result: Merged): void {
    const { number, base } = result.pull;
    setAsking(false);
    if (result.isMerged && workspace !== null) {
      setMerged(result);
    } else {
      const wording = result.isMerged
        ? "Merged #{number} into {base}."
        : "#{number} is in GitHub's merge queue.";
      showToast({ tone: "info", message: t(wording, { number, base }) });
    }
  }

  return (
    <Step
      title={t("Merge")}
      summary={(pull && summaries?.[pull.state]) ?? ""}
      isDone={pull?.state === "merged"}
      isNext={isNext}
    >
      {pull?.state === "open" && (
        <>
          {standing.length > 0 && (
            <p class="review-muted">{standing.map((sentence) => t(sentence)).join(" ")}</p>
          )}
          <div class="review-buttons">
            <Button
              label={t("Merge…")}
              tone={isNext ? "primary" : "plain"}
              command="review merge preview"
              aria-haspopup="dialog"
              onClick={() => setAsking(true)}
            />
          </div>
        </>
      )}
      {pull?.state === "merged" && workspace && (
        <div class="review-buttons">
          <ArchiveButton workspace={workspace.id} />
        </div>
      )}
      {isAsking && pull && (
        <MergeDialog number={pull.number} onMerged={onMerged} onClose={() => setAsking(false)} />
      )}
      {merged && workspace && (
        <Dialog
          title={t("Merged #{number} into {base}", { number: merged.pull.number, base: merged.pull.base })}
          class="review-dialog"
          onClose={() => setMerged(null)}
          actions={
            <>
              <Button label={t("Keep it")} onClick={() => setMerged(null)} />
              <ArchiveButton workspace={workspace.id} isDefault={merged.wantsArchive} />
            </>
          }
        >
          <p class="review-muted">
            {t(
              "Archiving the workspace closes its sessions and removes its worktree. Every file is saved first, and it can be restored.",
            )}
          </p>
        </Dialog>
      )}
    </Step>
  );
}
