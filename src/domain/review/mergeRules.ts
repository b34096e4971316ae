import { counted } from "../text/counted.ts";
import type { MergePlan, Pull } from "./pull.ts";

export interface LocalWork {
  /** HEAD has commits that the pull request lacks. */
  readonly isAhead: boolean;
  readonly uncommittedFiles: number;
  readonly openThreads: number;
}

function sentences(...said: ReadonlyArray<string | false>): string[] {
  return said.filter((sentence) => sentence !== false);
}

export function obstaclesTo(pull: Pull): string[] {
  if (pull.state !== "open") {
    return [`#${pull.number} is already ${pull.state}.`];
  }
  return sentences(
    pull.isDraft && "It is a draft. Mark it as ready first.",
    pull.mergeState === "conflicts" && `It conflicts with ${pull.base}. Update the branch, then push.`,
    pull.mergeState === "behind" && `It must be up to date with ${pull.base}. Update the branch, then push.`,
    pull.mergeState === "blocked" &&
      `The rules for ${pull.base} block it. Wait for the required checks and reviews.`,
  );
}

export function warningsAbout(pull: Pull, local: LocalWork): MergePlan["warnings"] {
  const count = (...wanted: string[]) => pull.checks.filter(({ status }) => wanted.includes(status)).length;
  const failed = count("failed", "canceled");
  const pending = count("running", "queued");
  return sentences(
    failed > 0 && `${counted(failed, "check")} did not pass.`,
    pending > 0 && `${counted(pending, "check")} still to finish.`,
    pull.decision === "changes-requested" && "A reviewer has asked for changes.",
    local.isAhead && "Commits that are not pushed would be left out.",
    local.uncommittedFiles > 0 && `${counted(local.uncommittedFiles, "uncommitted file")} would be left out.`,
    local.openThreads > 0 && `${counted(local.openThreads, "comment")} still open.`,
  );
}
