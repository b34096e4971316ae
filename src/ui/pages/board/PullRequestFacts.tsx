import {
  CircleCheck,
  CircleDashed,
  CircleX,
  GitMerge,
  GitPullRequest,
  GitPullRequestClosed,
  GitPullRequestDraft,
} from "lucide-preact";
import type { LinkedPullRequest } from "../../../domain/workspace/workspace.ts";
import { t } from "../../state/translate.ts";
import { Fact } from "./Fact.tsx";

function Checks({ passed, failed, pending }: NonNullable<LinkedPullRequest["checks"]>) {
  const total = passed + failed + pending;
  if (failed > 0) {
    return <Fact icon={CircleX} tone="danger" text={t("{failed}/{total} failed", { failed, total })} />;
  }
  if (pending > 0) {
    return <Fact icon={CircleDashed} text={t("{pending}/{total} running", { pending, total })} />;
  }
  return total === 0 ? null : (
    <Fact icon={CircleCheck} tone="success" text={t("{passed}/{total} passed", { passed, total })} />
  );
}

interface PullRequestFactsProps {
  readonly pullRequest: LinkedPullRequest;
  /** Nobody asks about the checks of a workspace that is put away, so they would be stale. */
  readonly showsChecks: boolean;
}

export function PullRequestFacts({ pullRequest, showsChecks }: PullRequestFactsProps) {
  const { number, state, isDraft, checks } = pullRequest;
  if (state === "merged") {
    return <Fact icon={GitMerge} tone="success" text={t("#{number} merged", { number })} />;
  }
  if (state === "closed") {
    return <Fact icon={GitPullRequestClosed} text={t("#{number} closed", { number })} />;
  }
  return (
    <>
      {isDraft ? (
        <Fact icon={GitPullRequestDraft} text={t("#{number} draft", { number })} />
      ) : (
        <Fact icon={GitPullRequest} text={t("#{number} open", { number })} />
      )}
      {showsChecks && checks && <Checks {...checks} />}
    </>
  );
}
