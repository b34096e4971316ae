/** What `gh` is asked about issues, and what its answers mean. */
import * as Schema from "effect/Schema";
import { jsonFlag } from "../json/jsonFlag.ts";
import { maybe } from "../json/shape.ts";
import { limits } from "../limits.ts";
import { oneLine } from "../text/oneLine.ts";
import { cleanTitle, githubBranch, type Issue, webAddress } from "./issue.ts";
import type { ListedIssue, Listing } from "./listed.ts";
import { issueId } from "./reference.ts";

const basics = { number: Schema.Int, title: Schema.String, url: Schema.String };
const Viewed = Schema.Struct({ ...basics, body: maybe(Schema.String) });
const Listed = Schema.Struct({
  ...basics,
  assignees: maybe(Schema.Array(Schema.Unknown)),
  labels: maybe(Schema.Array(Schema.Struct({ name: Schema.String }))),
  updatedAt: maybe(Schema.String),
});

export const issueQuery = {
  args: (number: number, repository: string | undefined) => [
    ...["issue", "view", String(number), ...jsonFlag(Viewed)],
    ...(repository === undefined ? [] : ["--repo", repository]),
  ],
  answer: Schema.fromJsonString(Viewed),
};

/** `gh` turns the pages itself. `--search no:assignee` would save some, but a search stops at 1,000 results. */
export const openIssuesQuery = {
  args: [
    ...["issue", "list", "--state", "open", "--limit", String(limits.backlogIssues + 1)],
    ...jsonFlag(Listed),
  ],
  answer: Schema.fromJsonString(Schema.Array(Listed)),
};

/** Whether `gh` failed because the repository keeps no issues on GitHub. */
export function meansNoIssues(message: string): boolean {
  return /has disabled issues/i.test(message);
}

function basicsOf({ number, title, url }: Schema.Struct.Type<typeof basics>) {
  return { tracker: "github", key: `#${number}`, title: cleanTitle(title), url: webAddress(url) } as const;
}

export function readIssue(issue: typeof Viewed.Type): Issue {
  return { ...basicsOf(issue), text: issue.body ?? "", branch: githubBranch(issue.number, issue.title) };
}

export function readUntaken(open: ReadonlyArray<typeof Listed.Type>, project: string): Listing {
  const untaken = open.slice(0, limits.backlogIssues).filter(({ assignees }) => !assignees?.length);
  const issues = untaken.map(
    (issue): ListedIssue => ({
      ...basicsOf(issue),
      id: issueId(issue.url),
      labels: (issue.labels ?? []).map(({ name }) => oneLine(name, 80)),
      priority: "none",
      assignee: null,
      updatedAt: Date.parse(issue.updatedAt ?? "") || 0,
      project,
      group: null,
    }),
  );
  return { issues, isWhole: open.length <= limits.backlogIssues };
}
