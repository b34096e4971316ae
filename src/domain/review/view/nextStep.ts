import type { ReviewState } from "../state.ts";

export type Step = "commit" | "push" | "pull" | "merge" | "done";

/** What stands between the work and its merge. Opening a pull request pushes, so that needs no step before it. */
export function nextStep({
  uncommittedFiles,
  heldBack,
  unpushedCommits,
  branch,
  base,
  remote,
  pull,
}: ReviewState): Step {
  if (uncommittedFiles > heldBack.length) {
    return "commit";
  }
  if (pull?.state === "merged" || remote === null) {
    return "done";
  }
  const isBase = base === branch || base === `${remote}/${branch}`;
  if (pull?.state === "open" || isBase) {
    return unpushedCommits > 0 ? "push" : isBase ? "done" : "merge";
  }
  return "pull";
}
