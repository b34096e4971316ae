/** Whether a receipt's work is still on the branch. A person may have reset, reverted or squashed it since. */
import * as Schema from "effect/Schema";
import { someOf } from "../workspace/names.ts";

/**
 * `gone`: each file that it changed is as it was before. `unknown`: its commit is not on the branch, and
 * the files do not tell, as after a squash and later edits.
 */
export const Whereabouts = Schema.Literals(["present", "gone", "unknown"]);
export type Whereabouts = typeof Whereabouts.Type;

export const WHEREABOUTS_WORDS: Readonly<Record<Whereabouts, string>> = {
  present: "",
  gone: "Its changes are no longer on this branch. To have it done again, reword it.",
  unknown: "Its commit is no longer on this branch. It was rebased, squashed or reset away.",
};

/** A file's contents, as git names them. Null where there is no such file. */
export interface FileVersions {
  readonly before: string | null;
  readonly after: string | null;
  readonly now: string | null;
}

export function whereaboutsOf(isOnBranch: boolean, files: ReadonlyArray<FileVersions>): Whereabouts {
  const edited = files.filter(({ before, after }) => before !== after);
  if (edited.length > 0 && edited.every(({ before, now }) => now === before)) {
    return "gone";
  }
  const isCarriedOver = edited.length > 0 && edited.every(({ after, now }) => now === after);
  return isOnBranch || isCarriedOver ? "present" : "unknown";
}

/** Criteria are named as `001 AC-002`. */
export function goneWarning(criteria: ReadonlyArray<string>): string {
  return `The changes for ${someOf(criteria)} are no longer on this branch, though that counts as done. Reword a criterion to have it done again.`;
}
