import * as Schema from "effect/Schema";
import { workspaceFacts } from "./workspace.ts";

export const SavedState = Schema.Struct({
  /** The commit that was checked out, and whether that was without a branch. */
  head: Schema.String,
  isDetached: Schema.Boolean,
  /** Commits of the index and of the working tree, which the hidden ref holds. */
  staged: Schema.String,
  files: Schema.String,
  /** The index's entries for secrets, which those commits lack. Their content is in the archive's folder. */
  withheld: Schema.optionalKey(Schema.Array(Schema.String)),
  /** Ignored folders that are deleted, since setup makes them again. */
  caches: Schema.Array(Schema.String),
  /** The folder had been removed by hand, so only git's part could be saved. */
  wasMissing: Schema.Boolean,
});
export type SavedState = typeof SavedState.Type;

/** A row of `state.db`, as JSON. New keys are optional. */
export const WorkspaceRecord = Schema.Struct({
  ...workspaceFacts,
  /** Written before the work that it names, so that the next host can finish or undo that. */
  phase: Schema.Literals(["creating", "live", "archiving", "archived", "restoring"]),
  /** Where Ember cut the branch. Null for a branch that was there before, which it never deletes. */
  cutAt: Schema.NullOr(Schema.String),
  brief: Schema.NullOr(Schema.String),
  /** Files from the main checkout, which stay out of git. */
  copied: Schema.Array(Schema.String),
  /** Of the setup script and the lockfiles, when setup last succeeded. */
  setupStamp: Schema.NullOr(Schema.String),
  saved: Schema.NullOr(SavedState),
});
export type WorkspaceRecord = typeof WorkspaceRecord.Type;

export function archiveRef(id: string): string {
  return `refs/ember/archives/${id}`;
}
