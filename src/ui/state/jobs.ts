import { briefReasons } from "../../domain/delivery/reasons.ts";
import type { Job } from "../../domain/work/job.ts";
import { openPageId } from "./pages.ts";
import { focusTerminal } from "./panes.ts";
import { shownSessionId, showSession } from "./sessions.ts";
import { showToast } from "./toasts.ts";
import { t, tReceived } from "./translate.ts";

const EXCERPT_LINES = 3;
const EXCERPT_CHARACTERS = 200;

const MARKDOWN_MARKS = /^#+ |\*\*/gm;

/** A reply's start, or a command's end. */
function excerptOf({ kind, report }: Job): string {
  const text = kind === "command" ? report : report?.replace(MARKDOWN_MARKS, "");
  const lines = (text ?? "").split("\n").filter((line) => line.trim() !== "");
  const whole = lines.join("\n");
  const excerpt =
    kind === "command"
      ? lines.slice(-EXCERPT_LINES).join("\n").slice(-EXCERPT_CHARACTERS)
      : lines.slice(0, EXCERPT_LINES).join("\n").slice(0, EXCERPT_CHARACTERS);
  if (excerpt === whole) {
    return whole;
  }
  return kind === "command" ? `…${excerpt}` : `${excerpt}…`;
}

export function toastEndedJob(job: Job): void {
  const { id, session, sessionName: name, status, reason, owner } = job;
  // Someone who is looking at the reply to their own brief needs no copy of it.
  if (owner.kind === "person" && shownSessionId.peek() === session) {
    return;
  }

  function show(): void {
    showSession(session);
    focusTerminal();
  }

  const isFailed = status === "failed";
  // Not by the cards, because a quick command's may reach the window after its end does.
  const isOpen = reason !== briefReasons.sessionClosed;
  showToast({
    tone: isFailed ? "error" : "info",
    message: isFailed ? t("Failed: {name} · {id}", { name, id }) : t("Finished: {name} · {id}", { name, id }),
    detail: [isFailed ? tReceived(reason) : "", excerptOf(job)].filter(Boolean).join("\n"),
    // The tiles say how each job ended, and must not be covered by a pile of these.
    ...(openPageId.peek() === "overview" && { group: "jobs" }),
    ...(isOpen && { action: { label: t("Show"), run: show } }),
  });
}
