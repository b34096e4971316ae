import { ClipboardList } from "lucide-preact";
import type { PlanEntry } from "../../../../domain/chat/entry.ts";
import { Button } from "../../../kit/Button.tsx";
import { Markdown } from "../../../kit/Markdown.tsx";
import { MessageField } from "../../../kit/MessageField.tsx";
import { runCommand } from "../../../state/commands.ts";
import { t } from "../../../state/translate.ts";
import { foldOf, Heading, ICON, type RowProps } from "../timeline/pieces.tsx";
import { Answer, Asking, useDecision, useFieldOnDemand } from "./Asking.tsx";
import { planEditsOf } from "./planEdits.ts";

function ProposedPlan({ chat, entry }: RowProps<PlanEntry>) {
  const { id } = entry;
  const { canDecide, decide } = useDecision(chat, id);
  const { plan, comment, change, forget } = planEditsOf(chat, entry);
  const isEditing = chat.kept(id, "editing", false);
  const editor = useFieldOnDemand(isEditing.value);
  const commentField = useFieldOnDemand(false);

  const isEdited = plan !== entry.text;
  const hasComment = comment.trim() !== "";
  const canSend = canDecide && plan.trim() !== "";
  const input = {
    session: chat.session,
    entry: id,
    ...(isEdited && { plan }),
    ...(hasComment && { comment: comment.trim() }),
  };
  const send = (command: "chat approve" | "chat revise") =>
    decide(async () => {
      const isTaken = await runCommand(command, input);
      if (isTaken) {
        forget();
      }
      return isTaken;
    });

  function setEditing(wanted: boolean): void {
    isEditing.value = wanted;
    if (!wanted) {
      chat.scroller.goTo(id);
    }
  }
  function onEditorKey(event: KeyboardEvent): void {
    const isDone = event.key === "Escape" || (event.key === "Enter" && (event.ctrlKey || event.metaKey));
    if (isDone && !event.isComposing) {
      event.preventDefault();
      setEditing(false);
    }
  }

  return (
    <Asking
      icon={ClipboardList}
      title={isEdited ? t("Approve the plan, as you edited it?") : t("Approve the plan?")}
    >
      <div class="chat-card-body">
        {isEditing.value ? (
          <textarea
            ref={editor}
            class="chat-plan"
            aria-label={t("The plan, in Markdown")}
            value={plan}
            onInput={(event) => change({ plan: event.currentTarget.value })}
            onKeyDown={onEditorKey}
          />
        ) : (
          <Markdown class="chat-plan" text={plan} />
        )}
      </div>
      <div class="chat-answers">
        <MessageField
          field={commentField}
          label={t("Comment on the plan")}
          placeholder={t("Comment, and press Enter to send the plan back")}
          text={comment}
          canSend={canSend && (hasComment || isEdited)}
          onText={(text) => change({ comment: text })}
          onSend={() => send("chat revise")}
          onLeave={() => chat.scroller.goTo(id)}
        />
      </div>
      <div class="chat-answers">
        <Answer
          digit={1}
          label={hasComment ? t("Approve with the comment") : t("Approve")}
          tone="primary"
          disabled={!canSend}
          onClick={() => send("chat approve")}
        />
        <Answer
          digit={2}
          label={isEditing.value ? t("Done editing") : t("Edit")}
          onClick={() => setEditing(!isEditing.peek())}
        />
        <Answer
          digit={3}
          label={hasComment || isEdited ? t("Send back") : t("Comment…")}
          disabled={!canSend}
          onClick={() => (hasComment || isEdited ? send("chat revise") : commentField.current?.focus())}
        />
        {isEdited && (
          <Button
            label={t("Drop my edits")}
            onClick={() => {
              change({ plan: entry.text });
              setEditing(false);
            }}
          />
        )}
        <small>{t("Nothing is written until you approve.")}</small>
      </div>
    </Asking>
  );
}

/** The plan that was approved stays in full. One that was sent back is folded. */
export function PlanCard({ chat, entry }: RowProps<PlanEntry>) {
  const fold = foldOf(chat, entry.id);
  if (entry.status === "asked") {
    return <ProposedPlan chat={chat} entry={entry} />;
  }

  const isApproved = entry.status === "approved";
  const outcome = {
    approved: entry.isEdited ? t("approved with your edits") : t("approved"),
    revised: entry.isEdited ? t("sent back with your edits") : t("sent back"),
    withdrawn: t("withdrawn"),
  }[entry.status];
  return (
    <div class="chat-card">
      <Heading fold={isApproved ? null : fold}>
        <ClipboardList {...ICON} />
        <b>{t("Plan")}</b>
        <span class="chat-outcome">
          <span data-status={entry.status}>{outcome}</span>
        </span>
      </Heading>
      <div class="chat-card-body">
        {(isApproved || fold.isOpen) && <Markdown class="chat-plan" text={entry.text} />}
        {entry.comment !== null && <p class="chat-reason">{entry.comment}</p>}
      </div>
    </div>
  );
}
