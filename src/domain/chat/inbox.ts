/** How what a chat asks shows in the inbox and on its card. */
import { createHash } from "node:crypto";
import type { OpenQuestion } from "../delivery/inbox.ts";
import { spelledOut } from "../permission/approval.ts";
import type { SessionId } from "../session/session.ts";
import { clip } from "./clip.ts";
import type { PlanEntry, QuestionEntry, ToolEntry } from "./entry.ts";
import { askingWords } from "./toolWords.ts";

export type Asking = ToolEntry | QuestionEntry | PlanEntry;

/** It goes with the card to every window. The timeline has all of it. */
const DETAIL_CHARACTERS = 20_000;

const ALLOW_ONCE = "Allow once";
export const ALLOW_FOR_SESSION = "Always, for this session";
export const REFUSE = "Refuse";
export const APPROVE_PLAN = "Approve";
const KEEP_PLANNING = "Keep planning";
export const SKIP = "Skip";

type Wording = Pick<OpenQuestion, "text" | "options" | "kind" | "detail">;

function wordingOf(entry: Asking): Wording {
  if (entry.kind === "plan") {
    const options = [APPROVE_PLAN, KEEP_PLANNING];
    return { kind: "permission", text: "Approve the plan?", detail: entry.text, options };
  }
  if (entry.kind === "tool") {
    const { subject, detail, edits = [] } = entry.tool;
    const patches = edits.map(({ path, patch }) => (path === subject ? patch : `${path}\n${patch}`));
    return {
      kind: "permission",
      text: askingWords(entry.tool),
      detail: [subject, detail, ...patches].filter(Boolean).join("\n"),
      options: entry.approval?.covers ? [ALLOW_ONCE, ALLOW_FOR_SESSION, REFUSE] : [ALLOW_ONCE, REFUSE],
    };
  }

  const { text = "", options = [] } = entry.questions[entry.answers.length] ?? {};
  const described = options.flatMap(({ label, description }) =>
    description ? `${label}: ${description}` : [],
  );
  const labels = options.length > 0 ? options.map(({ label }) => label) : [SKIP];
  return { kind: "choice", text, detail: described.join("\n"), options: labels };
}

/** Of several questions in one entry, it is the first that has no answer. */
export function toOpenQuestion(entry: Asking, session: SessionId): OpenQuestion {
  const step = entry.kind === "question" ? entry.answers.length : 0;
  const digest = createHash("sha256").update(`${session} ${entry.id} ${entry.at} ${step}`).digest("hex");
  const wording = wordingOf(entry);
  const forPeopleOnly = entry.kind !== "question" || entry.questions[step]?.forPeopleOnly === true;
  const detail = spelledOut(clip(wording.detail, DETAIL_CHARACTERS));
  return { ...wording, detail, id: `q${digest.slice(0, 8)}`, session, forPeopleOnly, since: entry.at };
}
