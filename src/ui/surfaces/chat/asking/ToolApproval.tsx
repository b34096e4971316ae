import { ShieldQuestion } from "lucide-preact";
import type { ToolEntry } from "../../../../domain/chat/entry.ts";
import { pathFrom, toolName } from "../../../../domain/chat/view/output.ts";
import { spelledOut } from "../../../../domain/review/view/pieces.ts";
import { Button } from "../../../kit/Button.tsx";
import { MessageField } from "../../../kit/MessageField.tsx";
import { runCommand } from "../../../state/commands.ts";
import { t } from "../../../state/translate.ts";
import { foldOf, type RowProps } from "../timeline/pieces.tsx";
import { Diffs, Input } from "../timeline/toolBodies.tsx";
import { Answer, Asking, useDecision, useFieldOnDemand } from "./Asking.tsx";

const ASKED_DIFF_LINES = 40;

function titleOf({ tool: { kind, name, subject } }: ToolEntry, folder: string): string {
  const path = spelledOut(pathFrom(folder, subject));
  const other = t("Use {tool}?", { tool: spelledOut(toolName(name)) });
  return {
    command: t("Run this command?"),
    edit: subject === "" ? other : t("Edit {path}?", { path }),
    read: t("Read this file?"),
    search: t("Make this search?"),
    fetch: t("Fetch this?"),
    subagent: t("Start a sub-agent?"),
    other,
  }[kind];
}

export function ToolApproval({ chat, entry }: RowProps<ToolEntry>) {
  const target = { session: chat.session, entry: entry.id };
  const { canDecide, decide } = useDecision(chat, entry.id);
  const isRefusing = chat.kept(entry.id, "refusing", false);
  const reason = chat.kept(entry.id, "reason", "");
  const field = useFieldOnDemand(isRefusing.value);

  const covers = entry.approval?.covers ?? null;
  const note = {
    command: t("“For this session” covers this very command, and no other."),
    edits: t("“For this session” covers edits in this folder, except to hidden files."),
    tool: t("“For this session” covers every use of this tool."),
  }[covers as string];

  const allow = (always: boolean) => () => decide(() => runCommand("chat allow", { ...target, always }));
  function refuse(): void {
    const words = reason.peek().trim();
    void decide(() => runCommand("chat refuse", { ...target, ...(words !== "" && { reason: words }) }));
  }
  function stopRefusing(): void {
    isRefusing.value = false;
    chat.scroller.goTo(entry.id);
  }

  return (
    <Asking icon={ShieldQuestion} title={titleOf(entry, chat.folder.value)}>
      <div class="chat-card-body">
        <Input tool={entry.tool} />
        <Diffs chat={chat} entry={entry} fold={foldOf(chat, entry.id)} foldedLines={ASKED_DIFF_LINES} />
      </div>
      {isRefusing.value ? (
        <div class="chat-answers">
          <MessageField
            field={field}
            label={t("Why, or what to do instead")}
            placeholder={t("Why, or what to do instead (optional)")}
            text={reason.value}
            canSend
            onText={(text) => {
              reason.value = text;
            }}
            onSend={refuse}
            onLeave={stopRefusing}
          />
          <Button label={t("Back")} onClick={stopRefusing} />
          <Button label={t("Refuse")} tone="plain" disabled={!canDecide} onClick={refuse} />
        </div>
      ) : (
        <div class="chat-answers">
          <Answer
            digit={1}
            label={t("Allow once")}
            tone="primary"
            disabled={!canDecide}
            onClick={allow(false)}
          />
          {covers !== null && (
            <Answer digit={2} label={t("For this session")} disabled={!canDecide} onClick={allow(true)} />
          )}
          <Answer
            digit={3}
            label={t("Refuse…")}
            onClick={() => {
              isRefusing.value = true;
            }}
          />
          {note && <small>{note}</small>}
        </div>
      )}
    </Asking>
  );
}
