import type { CheckStatus, Pull } from "../review/pull.ts";
import type { LinkedPullRequest } from "./workspace.ts";

/** What a workspace keeps of its pull request. Skipped checks are not counted. */
export function linkTo({ number, url, state, isDraft, checks }: Pull): LinkedPullRequest {
  const count = (...statuses: CheckStatus[]) =>
    checks.filter(({ status }) => statuses.includes(status)).length;
  return {
    number,
    url,
    state,
    isDraft,
    checks: {
      passed: count("passed"),
      failed: count("failed", "canceled"),
      pending: count("running", "queued"),
    },
  };
}
