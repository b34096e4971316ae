/** What `gh` is asked about a repository, and what its answers mean. */
import * as Schema from "effect/Schema";
import { jsonFlag } from "../../json/jsonFlag.ts";
import { maybe } from "../../json/shape.ts";
import type { LoggedCommit } from "../../project/gitLog.ts";
import { counted } from "../../text/counted.ts";
import { oneLine } from "../../text/oneLine.ts";
import type { Reading } from "./reading.ts";

const MOST_PULL_REQUESTS = 30;
const MOST_COMMITS = 30;

const Repository = Schema.Struct({
  description: maybe(Schema.String),
  homepageUrl: maybe(Schema.String),
  isArchived: maybe(Schema.Boolean),
  primaryLanguage: maybe(Schema.Struct({ name: Schema.String })),
  pushedAt: maybe(Schema.String),
});

const PullRequest = Schema.Struct({
  number: Schema.Int,
  title: Schema.String,
  url: Schema.String,
  author: maybe(Schema.Struct({ login: maybe(Schema.String) })),
  isDraft: maybe(Schema.Boolean),
  files: maybe(Schema.Array(Schema.Struct({ path: Schema.String }))),
});

const Signature = maybe(Schema.Struct({ name: Schema.String, date: Schema.String }));
const RemoteCommit = Schema.Struct({
  sha: Schema.String,
  commit: Schema.Struct({ message: Schema.String, author: Signature, committer: Signature }),
});

export const repositoryQuery = {
  args: (address: string) => ["repo", "view", address, ...jsonFlag(Repository)],
  answer: Schema.fromJsonString(Repository),
};

export const pullRequestsQuery = {
  args: (address: string) => [
    ...["pr", "list", "--repo", address, "--state", "open", "--limit", String(MOST_PULL_REQUESTS)],
    ...jsonFlag(PullRequest),
  ],
  answer: Schema.fromJsonString(Schema.Array(PullRequest)),
};

/** Of the default branch, the newest first. */
export const commitsQuery = {
  args: (address: string) => ["api", `repos/${address}/commits?per_page=${MOST_COMMITS}`],
  answer: Schema.fromJsonString(Schema.Array(RemoteCommit)),
};

function toCommit({ sha, commit }: typeof RemoteCommit.Type): LoggedCommit {
  const subject = commit.message.split("\n")[0] ?? "";
  const at = Date.parse(commit.committer?.date ?? "") || 0;
  return { id: sha, subject, author: commit.author?.name ?? "", at, files: [] };
}

export interface GitHubAnswers {
  readonly repository: typeof Repository.Type;
  readonly pullRequests: ReadonlyArray<typeof PullRequest.Type>;
  /** None for a repository that has a clone among the sources: the clone's commits are what is mapped. */
  readonly commits: ReadonlyArray<typeof RemoteCommit.Type>;
}

export function readGitHub(answers: GitHubAnswers, accounted: string | undefined): Reading {
  const { repository } = answers;
  const pullRequests = answers.pullRequests.map(({ number, title, url, author, isDraft, files }) => ({
    number,
    title: oneLine(title, 200),
    url: url.startsWith("https://") ? url : "",
    author: oneLine(author?.login ?? "", 100),
    draft: isDraft === true,
    files: (files ?? []).map(({ path }) => path),
  }));
  const commits = answers.commits.map(toCommit);
  const position = commits.findIndex(({ id }) => id === accounted);
  const newer = position < 0 ? commits.length : position;
  const unaccounted = accounted === undefined ? 0 : newer;

  const facts = [
    repository.isArchived ? "archived" : "",
    counted(pullRequests.length, "open PR") + (pullRequests.length === MOST_PULL_REQUESTS ? " or more" : ""),
    repository.pushedAt ? `last push ${oneLine(repository.pushedAt).slice(0, 16).replace("T", " ")} UTC` : "",
  ];
  return {
    health: "ok",
    detail: facts.filter(Boolean).join(", "),
    mark: commits[0]?.id,
    findings: { ...repository, openPullRequests: pullRequests.map(({ title }) => title) },
    pullRequests,
    commits: { accounted, pending: commits.slice(0, unaccounted), recent: commits.slice(unaccounted) },
  };
}
