/** A timeline's entries, as they are stored and as the window gets them. */
import * as Schema from "effect/Schema";
import { SessionId } from "../session/session.ts";
import { Answers, Choice, ToolCall } from "./tool.ts";

const common = {
  /** Its place in the timeline. They count from 1, with no gaps. */
  id: Schema.Int,
  /** Turns count from 1. What comes between two belongs to the earlier, and before the first to 0. */
  turn: Schema.Int,
  /** When it began, in epoch milliseconds. */
  at: Schema.Finite,
};

export const UserEntry = Schema.Struct({
  ...common,
  kind: Schema.Literal("user"),
  text: Schema.String,
  /** Ids for `chat image`. */
  images: Schema.Array(Schema.String),
  /** `brief` came by delivery. `ember` is Ember's own wording of a decision, or of a retry. */
  from: Schema.Literals(["composer", "brief", "ember"]),
});
export type UserEntry = typeof UserEntry.Type;

/** Markdown. */
export const TextEntry = Schema.Struct({
  ...common,
  kind: Schema.Literals(["text", "thinking"]),
  text: Schema.String,
  isStreaming: Schema.Boolean,
});
export type TextEntry = typeof TextEntry.Type;

/** `withdrawn`: the turn ended first. `remembered`: an earlier "for this session" let it through. */
export const Approval = Schema.Struct({
  status: Schema.Literals(["asked", "once", "session", "remembered", "refused", "withdrawn"]),
  /** What "for this session" covers: this very command, edits in the chat's folder, or this tool. */
  covers: Schema.NullOr(Schema.Literals(["command", "edits", "tool"])),
  reason: Schema.NullOr(Schema.String),
});
export type Approval = typeof Approval.Type;

export const ToolEntry = Schema.Struct({
  ...common,
  kind: Schema.Literal("tool"),
  tool: ToolCall,
  status: Schema.Literals(["running", "done", "failed", "refused", "stopped"]),
  /** Past the limit, its start and its end, with a line between that says how much is left out. */
  output: Schema.String,
  endedAt: Schema.NullOr(Schema.Finite),
  approval: Schema.NullOr(Approval),
  /** The entry of the CLI's own sub-agent that made this call. */
  parent: Schema.NullOr(Schema.Int),
  /** The session that this call started. */
  session: Schema.NullOr(SessionId),
});
export type ToolEntry = typeof ToolEntry.Type;

export const QuestionEntry = Schema.Struct({
  ...common,
  kind: Schema.Literal("question"),
  questions: Schema.Array(Choice),
  status: Schema.Literals(["asked", "answered", "declined", "withdrawn"]),
  /** The inbox answers them one at a time, so while it is `asked` this may have the first few. */
  answers: Answers,
});
export type QuestionEntry = typeof QuestionEntry.Type;

export const PlanEntry = Schema.Struct({
  ...common,
  kind: Schema.Literal("plan"),
  /** Markdown: as it was proposed or, once decided, as the user left it. */
  text: Schema.String,
  status: Schema.Literals(["asked", "approved", "revised", "withdrawn"]),
  isEdited: Schema.Boolean,
  comment: Schema.NullOr(Schema.String),
});
export type PlanEntry = typeof PlanEntry.Type;

export const NoticeEntry = Schema.Struct({
  ...common,
  kind: Schema.Literal("notice"),
  text: Schema.String,
  /** Another session that it speaks of: a branch's original, or the terminal that took over. */
  session: Schema.NullOr(SessionId),
});
export type NoticeEntry = typeof NoticeEntry.Type;

/** Where the runtime's own record of a turn ends, for a branch. */
export const Mark = Schema.Struct({
  conversation: Schema.String,
  point: Schema.NullOr(Schema.String),
  cwd: Schema.String,
});
export type Mark = typeof Mark.Type;

/** The last entry of every turn. */
export const EndEntry = Schema.Struct({
  ...common,
  kind: Schema.Literal("end"),
  outcome: Schema.Literals(["done", "stopped", "failed"]),
  error: Schema.NullOr(Schema.String),
  milliseconds: Schema.Finite,
  /** The files before the turn. Null outside a repository. `chat diff` and `chat restore` need it. */
  checkpoint: Schema.NullOr(Schema.String),
  mark: Schema.NullOr(Mark),
  /** The chat was in plan mode as the turn ended. */
  planning: Schema.optionalKey(Schema.Boolean),
});
export type EndEntry = typeof EndEntry.Type;

export const Entry = Schema.Union([
  UserEntry,
  TextEntry,
  ToolEntry,
  QuestionEntry,
  PlanEntry,
  NoticeEntry,
  EndEntry,
]);
export type Entry = typeof Entry.Type;

/** Whether it waits for the user. */
export function isAsking(entry: Entry): entry is ToolEntry | QuestionEntry | PlanEntry {
  if (entry.kind === "tool") {
    return entry.approval?.status === "asked";
  }
  return (entry.kind === "question" || entry.kind === "plan") && entry.status === "asked";
}
