import { Bot, FilePen, FileText, Globe, type LucideIcon, Search, Terminal, Wrench } from "lucide-preact";
import { describeDuration } from "../../../../domain/blocks/duration.ts";
import type { ToolEntry } from "../../../../domain/chat/entry.ts";
import type { ToolKind } from "../../../../domain/chat/tool.ts";
import { pathFrom, toolName } from "../../../../domain/chat/view/output.ts";
import { spelledOut } from "../../../../domain/review/view/pieces.ts";
import { Markdown } from "../../../kit/Markdown.tsx";
import { locale, t, tReceived } from "../../../state/translate.ts";
import { ToolApproval } from "../asking/ToolApproval.tsx";
import { foldOf, Heading, ICON, LineCounts, type RowProps, SessionLink } from "./pieces.tsx";
import { Diffs, Input, Output } from "./toolBodies.tsx";

const ICONS: Readonly<Record<ToolKind, LucideIcon>> = {
  command: Terminal,
  edit: FilePen,
  read: FileText,
  search: Search,
  fetch: Globe,
  subagent: Bot,
  other: Wrench,
};

/** More than one line ever shows. */
const HEADING_CHARACTERS = 300;
const TIMED_FROM_MS = 1000;

function kindWord(kind: ToolKind, name: string): string {
  return {
    command: t("Command"),
    edit: t("Change"),
    read: t("Read"),
    search: t("Search"),
    fetch: t("Fetch"),
    subagent: t("Sub-agent"),
    other: toolName(name),
  }[kind];
}

function Outcome({ entry: { status, at, endedAt, approval } }: { readonly entry: ToolEntry }) {
  // The time of one that was asked about is mostly the user's own.
  const milliseconds = approval === null || approval.status === "remembered" ? (endedAt ?? at) - at : 0;
  const words = {
    running: t("running"),
    done: milliseconds >= TIMED_FROM_MS ? describeDuration(milliseconds, locale.value) : "",
    failed: t("failed"),
    refused: t("refused"),
    stopped: t("stopped"),
  }[status];
  const leave = {
    once: t("allowed once"),
    session: t("allowed for this session"),
    remembered: t("allowed earlier"),
  }[approval?.status as string];

  return (
    <span class="chat-outcome">
      {leave && <span class="chat-leave">{leave}</span>}
      {words && <span data-status={status}>{words}</span>}
    </span>
  );
}

/** A command or an edit is a card that shows the gist of what came of it. Any other call is a line until opened. */
export function ToolCard({ chat, entry }: RowProps<ToolEntry>) {
  const { tool, status, output, approval } = entry;
  const fold = foldOf(chat, entry.id);
  if (approval?.status === "asked") {
    return <ToolApproval chat={chat} entry={entry} />;
  }

  const { edits = [], detail = "" } = tool;
  const kind = tool.kind === "other" && entry.session !== null ? "subagent" : tool.kind;
  const Icon = ICONS[kind];
  const isNested = entry.parent !== null;
  const isCard = (kind === "command" || kind === "edit") && !isNested;
  const isPath = kind === "edit" || kind === "read";
  const subject = isPath ? pathFrom(chat.folder.value, tool.subject) : tool.subject || detail;
  const reason = approval?.reason ?? null;

  const showsDiffs = fold.isOpen || (isCard && status !== "refused");
  const isTelling = status === "failed" || (isCard && kind === "command" && reason === null);
  const isReport = kind === "subagent" && status === "done";
  const sum = (count: "linesAdded" | "linesRemoved") => edits.reduce((total, edit) => total + edit[count], 0);

  return (
    <div class={isCard ? "chat-card" : "chat-step"} data-status={status} data-nested={isNested}>
      <div class="chat-head">
        <Heading fold={fold}>
          <Icon {...ICON} />
          <b>{kindWord(kind, tool.name)}</b>
          <span class="chat-subject truncate">
            {spelledOut(subject.slice(0, HEADING_CHARACTERS).replace(/\s+/g, " "))}
          </span>
          {kind === "edit" && <LineCounts added={sum("linesAdded")} removed={sum("linesRemoved")} />}
          <Outcome entry={entry} />
        </Heading>
        <SessionLink session={entry.session} />
      </div>
      <div class={isCard ? "chat-card-body" : "chat-step-body"}>
        {fold.isOpen && <Input tool={tool} />}
        {showsDiffs && <Diffs chat={chat} entry={entry} fold={fold} />}
        {reason !== null && <p class="chat-reason">{tReceived(reason)}</p>}
        {fold.isOpen && isReport && <Markdown text={output} />}
        {(fold.isOpen || isTelling) && !isReport && <Output output={output} fold={fold} />}
      </div>
    </div>
  );
}
