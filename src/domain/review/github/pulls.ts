/** Pull requests and their checks, as `gh --json` gives them. */

import * as Schema from "effect/Schema";
import { maybeText } from "../../json/shape.ts";
import { withoutEscapes } from "../../text/withoutEscapes.ts";
import type { Check, MergeMethod, Pull } from "../pull.ts";
import { CheckStatus } from "../pull.ts";

/** A check run has a `name`, and a commit status has a `context`. */
const RolledUp = Schema.Struct({
  name: maybeText,
  context: maybeText,
  workflowName: maybeText,
  status: maybeText,
  conclusion: maybeText,
  state: maybeText,
  detailsUrl: maybeText,
  targetUrl: maybeText,
  startedAt: maybeText,
  completedAt: maybeText,
});

export const GitHubPull = Schema.Struct({
  number: Schema.Int,
  url: Schema.String,
  title: Schema.String,
  body: Schema.String,
  state: Schema.Literals(["OPEN", "MERGED", "CLOSED"]),
  isDraft: Schema.Boolean,
  baseRefName: Schema.String,
  headRefName: Schema.String,
  headRefOid: Schema.String.check(Schema.isPattern(/^[0-9a-f]+$/)),
  isCrossRepository: Schema.Boolean,
  headRepositoryOwner: Schema.NullOr(Schema.Struct({ login: Schema.String })),
  mergeable: Schema.String,
  mergeStateStatus: Schema.String,
  reviewDecision: Schema.NullOr(Schema.String),
  statusCheckRollup: Schema.NullOr(Schema.Array(RolledUp)),
});
export type GitHubPull = typeof GitHubPull.Type;

export const GitHubCommits = Schema.Struct({
  commits: Schema.Array(Schema.Struct({ oid: Schema.String, messageHeadline: Schema.String })),
});

export const GitHubMethods = Schema.Struct({
  squashMergeAllowed: Schema.Boolean,
  mergeCommitAllowed: Schema.Boolean,
  rebaseMergeAllowed: Schema.Boolean,
  viewerDefaultMergeMethod: Schema.String,
});

/** Any other ending is a failure. */
const CHECK_STATUSES: Readonly<Record<string, CheckStatus>> = {
  SUCCESS: "passed",
  NEUTRAL: "skipped",
  SKIPPED: "skipped",
  CANCELLED: "canceled",
  STALE: "canceled",
  IN_PROGRESS: "running",
  PENDING: "running",
  QUEUED: "queued",
  EXPECTED: "queued",
  REQUESTED: "queued",
  WAITING: "queued",
};

const STATES = { OPEN: "open", MERGED: "merged", CLOSED: "closed" } as const;

const MERGE_STATES: Readonly<Record<string, Pull["mergeState"]>> = {
  CLEAN: "clean",
  HAS_HOOKS: "clean",
  UNSTABLE: "clean",
  DIRTY: "conflicts",
  BLOCKED: "blocked",
  BEHIND: "behind",
};

const DECISIONS: Readonly<Record<string, Pull["decision"]>> = {
  APPROVED: "approved",
  CHANGES_REQUESTED: "changes-requested",
  REVIEW_REQUIRED: "review-required",
};

/** `gh` gives the year 1 for a time that has not come. */
function timeOf(text: string | null | undefined): number | null {
  const time = Date.parse(text ?? "");
  return time > 0 ? time : null;
}

export function jobOf(url: string | null): string | undefined {
  return /\/actions\/runs\/\d+\/jobs?\/(\d+)/.exec(url ?? "")?.[1];
}

function toCheck(check: typeof RolledUp.Type): Check {
  const name = check.name || check.context || "check";
  const address = check.detailsUrl || check.targetUrl || "";
  const url = /^https?:\/\//.test(address) ? address : null;
  return {
    id: check.workflowName ? `${check.workflowName} / ${name}` : name,
    name,
    workflow: check.workflowName || null,
    status: CHECK_STATUSES[check.conclusion || check.state || check.status || "QUEUED"] ?? "failed",
    url,
    startedAt: timeOf(check.startedAt),
    completedAt: timeOf(check.completedAt),
    hasLog: jobOf(url) !== undefined,
  };
}

/** A check that was run again is there twice, and the later run counts. */
function toChecks(rollup: ReadonlyArray<typeof RolledUp.Type>): Check[] {
  const startOf = ({ startedAt }: Check) => startedAt ?? Number.MAX_SAFE_INTEGER;
  const inOrder = rollup.map(toCheck).sort((one, other) => startOf(one) - startOf(other));
  const rank = ({ status }: Check) => CheckStatus.literals.indexOf(status);
  return [...new Map(inOrder.map((check) => [check.id, check])).values()].sort(
    (one, other) => rank(one) - rank(other) || one.id.localeCompare(other.id),
  );
}

export function toPull(pull: GitHubPull): Pull {
  const { number, url, title, body, isDraft } = pull;
  return {
    number,
    url,
    title,
    body,
    isDraft,
    state: STATES[pull.state],
    base: pull.baseRefName,
    branch: pull.headRefName,
    head: pull.headRefOid,
    mergeState:
      pull.mergeable === "CONFLICTING" ? "conflicts" : (MERGE_STATES[pull.mergeStateStatus] ?? "unknown"),
    decision: DECISIONS[pull.reviewDecision ?? ""] ?? null,
    checks: toChecks(pull.statusCheckRollup ?? []),
  };
}

export function toMethods(repository: typeof GitHubMethods.Type): MergeMethod[] {
  const allowed = {
    squash: repository.squashMergeAllowed,
    merge: repository.mergeCommitAllowed,
    rebase: repository.rebaseMergeAllowed,
  };
  const isUsual = (method: string) => Number(method === repository.viewerDefaultMergeMethod.toLowerCase());
  return (["squash", "merge", "rebase"] as const)
    .filter((method) => allowed[method])
    .sort((one, other) => isUsual(other) - isUsual(one));
}

/** Where the API has it, which for GitHub Enterprise is another host. */
export function homeOf({ url }: Pull): { host: string; owner: string; name: string } {
  const [, , host = "", owner = "", name = ""] = url.split("/");
  return { host, owner, name };
}

/** The account in a remote's address, by SSH or HTTPS. */
export function ownerIn(remoteUrl: string): string | undefined {
  return /(?<![^/:])([^/:]+)\/[^/]+\/?$/.exec(remoteUrl)?.[1];
}

/** What leads up to the job's last error, without the times and colours. Its clean-up follows that. */
export function failingPart(log: string, mostLines: number): string {
  const lines = log.trimEnd().split(/\r?\n/);
  const lastError = lines.findLastIndex((line) => line.includes("##[error]"));
  return (lastError < 0 ? lines : lines.slice(0, lastError + 1))
    .slice(-mostLines)
    .map((line) => withoutEscapes(line).replace(/^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z ?/, ""))
    .map((line) => line.slice(0, 500))
    .join("\n");
}
