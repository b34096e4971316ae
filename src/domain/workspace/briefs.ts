import { limits } from "../limits.ts";
import { oneLine } from "../text/oneLine.ts";
import { paragraphs } from "../text/paragraphs.ts";
import { printable } from "../text/printable.ts";
import { baseName, type Workspace } from "./workspace.ts";

const MOST_FILES = 100;

/** What GitHub and Linear would not show, and a person therefore would not expect to be sending. */
const UNSEEN = /<!--[\s\S]*?(?:-->|$)|[\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

/** `guidance` is the repository's own, from its `[prompts]`. */
export function firstBrief(
  subject: string,
  { title, url, text }: { title: string; url: string; text: string },
  guidance: ReadonlyArray<string | undefined> = [],
): string {
  const body = printable(text).slice(0, limits.issueBriefCharacters).replace(UNSEEN, "").trim();
  const cut = text.length > limits.issueBriefCharacters ? "(The rest is at the address above.)" : "";
  return paragraphs(
    `Work on ${subject}: ${oneLine(title).replace(UNSEEN, "")}\n${oneLine(url)}`,
    body,
    cut,
    ...guidance,
  );
}

export function renameRequest(branch: string, rule: string): string {
  return `The branch is called ${branch}. Before you push, rename it with \`git branch -m\` if this rule asks for another name:\n${rule}`;
}

export function conflictBrief(
  workspace: Workspace,
  stopped: NonNullable<Workspace["stopped"]>,
  guidance: string | undefined,
): string {
  const base = baseName(workspace.base);
  const doing =
    stopped.method === "merge" ? `Merging ${base} into this branch` : `Rebasing this branch onto ${base}`;
  const files = stopped.files.slice(0, MOST_FILES).map((file) => `- ${oneLine(file)}`);
  const finish = `Resolve each conflict so that the intent of both sides survives, stage the files, and run \`git -c core.editor=true ${stopped.method} --continue\` until it is done. Then run the tests. Do not push. If you cannot tell what a side meant, ask.`;
  return paragraphs(`${doing} has stopped on conflicts.`, files.join("\n"), finish, guidance);
}
