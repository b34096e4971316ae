import * as Schema from "effect/Schema";
import { PaneId, SessionId } from "../session/session.ts";

/** A command with its output. Its lines have absolute numbers. */
export const Block = Schema.Struct({
  /** Counts up in each pane. */
  id: Schema.Int,
  /** As the screen showed it. It is untrusted. */
  command: Schema.String,
  /** Where its prompt starts. */
  line: Schema.Int,
  outputLine: Schema.Int,
  /** The line after its output. Null while it runs. */
  endLine: Schema.NullOr(Schema.Int),
  outcome: Schema.Literals(["running", "success", "failure", "unknown"]),
  exitCode: Schema.NullOr(Schema.Int),
  /** The shell gives no marks, so the Enter key began it, and `failure` means only that it printed in red. */
  guessed: Schema.Boolean,
  startedAt: Schema.Finite,
  milliseconds: Schema.NullOr(Schema.Finite),
});
export type Block = typeof Block.Type;

export const FinishedCommand = Schema.Struct({
  session: SessionId,
  pane: PaneId,
  /** Null where the shell gives no marks. `failed` is then a guess. */
  exitCode: Schema.NullOr(Schema.Int),
  failed: Schema.Boolean,
  milliseconds: Schema.Finite,
});
export type FinishedCommand = typeof FinishedCommand.Type;

export const BlockSummary = Schema.Struct({
  pane: PaneId,
  /** Grows with each change to the pane's blocks. */
  revision: Schema.Int,
  /** The oldest line that the host still has. */
  oldestLine: Schema.Int,
});
export type BlockSummary = typeof BlockSummary.Type;

export const BlockNews = Schema.Struct({
  /** The first news names every pane, and replaces all that was known. Later ones name those that changed. */
  isFirst: Schema.Boolean,
  panes: Schema.Array(BlockSummary),
  finished: Schema.Array(FinishedCommand),
});
export type BlockNews = typeof BlockNews.Type;

/** What turns an earlier revision of a pane's blocks into this one. */
export const BlockChanges = Schema.Struct({
  revision: Schema.Int,
  /** Of all the blocks that there are now, in order. */
  ids: Schema.Array(Schema.Int),
  changed: Schema.Array(Block),
});
export type BlockChanges = typeof BlockChanges.Type;
