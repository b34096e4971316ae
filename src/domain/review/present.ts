/** Review's results as text. Names, comments and code are untrusted, so none can drive a terminal. */

import { cleanBrief } from "../delivery/typing.ts";
import { describeBytes, limits } from "../limits.ts";
import { counted } from "../text/counted.ts";
import { oneLine } from "../text/oneLine.ts";
import { formatTable } from "../text/table.ts";
import type { ChangedFile, Changes, Commit, Content } from "./diff.ts";
import type { Check, MergePlan, Pull } from "./pull.ts";
import type { ReviewState } from "./state.ts";
import type { Author, Thread } from "./thread.ts";

const LETTERS = { added: "A", modified: "M", deleted: "D", renamed: "R" };

export function shortId(commit: string): string {
  return commit.slice(0, 10);
}

/** Unlike a brief, code keeps the blanks at its ends. */
export function presentCode(code: string): string {
  return code.replace(/[^\P{Cc}\n\t]/gu, "").replace(/\n$/, "");
}

function fileRow({ status, path, oldPath, kind, additions, deletions }: ChangedFile): string[] {
  const name = oldPath === null ? path : `${oldPath} -> ${path}`;
  return [LETTERS[status], kind === "text" ? `+${additions} -${deletions}` : kind, oneLine(name, 400)];
}

export function presentChanges({ files, moreFiles, additions, deletions }: Changes): string {
  if (files.length === 0) {
    return "No changes.";
  }
  const total = `${counted(files.length + moreFiles, "file")}, +${additions} -${deletions}`;
  return `${formatTable(files.map(fileRow))}\n${total}`;
}

export function presentContent(content: Content): string {
  switch (content.kind) {
    case "text":
      return presentCode(content.text);
    case "link":
      return `A link to ${oneLine(content.target, 400)}`;
    case "too-large":
      return `Too large to show: ${counted(content.bytes, "byte")}, and the limit is ${describeBytes(limits.reviewFileBytes)}.`;
    default:
      return `Not text: ${counted(content.bytes, "byte")}.`;
  }
}

export function presentCommits(commits: ReadonlyArray<Commit>): string {
  const rows = commits.map(({ id, isPushed, subject }) => [
    shortId(id),
    isPushed ? "pushed" : "local",
    oneLine(subject, 100),
  ]);
  return rows.length === 0 ? "The branch has no commits of its own." : formatTable(rows);
}

function nameOf({ kind, name }: Author): string {
  if (kind === "person") {
    return "The user";
  }
  return kind === "github" ? `@${oneLine(name)} on GitHub` : `${oneLine(name)} (agent)`;
}

export function presentThreadHeading(thread: Thread): string {
  const lines = thread.endLine > thread.line ? `${thread.line}-${thread.endLine}` : thread.line;
  const notes = [
    thread.side === "old" && "removed lines",
    thread.isOutdated && "outdated",
    thread.isResolved && "resolved",
  ].filter(Boolean);
  const noted = notes.length > 0 ? ` (${notes.join(", ")})` : "";
  return `${thread.id} ${oneLine(thread.path, 400)}:${lines}${noted}`;
}

/** A comment's later lines are indented, so that none can pass for another author's. */
export function presentThread(thread: Thread): string {
  const excerpt = thread.excerpt.map((line) => `> ${presentCode(line)}`);
  const comments = thread.comments.map(
    ({ author, text }) => `${nameOf(author)}: ${cleanBrief(text).replaceAll("\n", "\n  ")}`,
  );
  return [presentThreadHeading(thread), ...excerpt, ...comments].join("\n");
}

export function presentThreads(threads: ReadonlyArray<Thread>): string {
  return threads.map(presentThread).join("\n\n") || "No open comments.";
}

export function presentChecks(checks: ReadonlyArray<Check>): string {
  const rows = checks.map(({ status, id, url }) => [status, oneLine(id), oneLine(url ?? "", 400)]);
  return rows.length === 0 ? "The pull request has no checks." : formatTable(rows);
}

export function presentPull({ number, title, state, isDraft, url }: Pull): string {
  return `#${number} ${oneLine(title)} (${isDraft && state === "open" ? "draft" : state})\n${oneLine(url, 400)}`;
}

export function presentPlan({ pull, headSubject, commits, methods, obstacles, warnings }: MergePlan): string {
  const command = `ember review merge --head ${pull.head} --method ${methods[0] ?? "squash"}`;
  return [
    presentPull(pull),
    `${counted(commits, "commit")} into ${oneLine(pull.base)}, up to ${shortId(pull.head)} ${oneLine(headSubject)}`,
    presentChecks(pull.checks),
    ...[...obstacles, ...warnings].map((sentence) => oneLine(sentence, 400)),
    ...(obstacles.length === 0 ? [`Methods: ${methods.join(", ")}. Merge with: ${command}`] : []),
  ].join("\n");
}

export function presentState(state: ReviewState): string {
  const against = state.base === null ? "" : `, against ${state.base}`;
  const open = state.threads.filter(({ isResolved }) => !isResolved);
  const counts = [
    counted(state.uncommittedFiles, "uncommitted file"),
    counted(state.unpushedCommits, "unpushed commit"),
    counted(open.length, "open comment"),
  ];
  return [
    oneLine(`${state.branch ?? "Detached HEAD"}${against}`, 400),
    counts.join(", "),
    state.pull && presentPull(state.pull),
    state.github.problem?.message,
    state.checkpointNotice,
  ]
    .filter(Boolean)
    .join("\n");
}

export function presentHeldBack(paths: ReadonlyArray<string>): string {
  return `Left out, as it may hold secrets: ${oneLine(paths.join(", "), 200)}. To commit such a file, name it with --path.`;
}
