import * as Schema from "effect/Schema";
import { SessionId } from "../session/session.ts";
import { Owner } from "./owner.ts";

/** `question` means that the job's session waits for an answer, before the job began or in its course. */
const JobStatus = Schema.Literals(["queued", "working", "question", "finished", "failed"]);

export const JobQuestion = Schema.Struct({
  /** For `ember answer`. */
  id: Schema.String,
  text: Schema.String,
  options: Schema.Array(Schema.String),
  forPeopleOnly: Schema.Boolean,
});
export type JobQuestion = typeof JobQuestion.Type;

/** Work that was handed to a session, and that someone wants a report on. Times are in epoch milliseconds. */
export const Job = Schema.Struct({
  /** A brief's job has the brief's id, such as `b7`. A command's is like `c3`. */
  id: Schema.String,
  kind: Schema.Literals(["brief", "command"]),
  owner: Owner,
  session: SessionId,
  /** What the session is called, or was when the job ended. */
  sessionName: Schema.String,
  /** The start of the brief or the command, on one line. */
  title: Schema.String,
  status: JobStatus,
  /** What it waits for, what it is doing, or why it failed. */
  reason: Schema.String,
  question: Schema.NullOr(JobQuestion),
  /** The agent's reply, or the command's output. One that was cut says so itself. */
  report: Schema.NullOr(Schema.String),
  isCut: Schema.Boolean,
  /** Only a command that has ended has one. */
  exitCode: Schema.NullOr(Schema.Int),
  startedAt: Schema.Finite,
  endedAt: Schema.NullOr(Schema.Finite),
});
export type Job = typeof Job.Type;

export function isOver({ status }: Pick<Job, "status">): boolean {
  return status === "finished" || status === "failed";
}

/** How a wait ended. It is `failed` if any of the jobs that have ended is. */
export const Outcome = Schema.Literals(["finished", "failed", "question", "timeout"]);
export type Outcome = typeof Outcome.Type;

export function toJobQuestion({ id, text, options, forPeopleOnly }: JobQuestion): JobQuestion {
  return { id, text, options, forPeopleOnly };
}

/** A tool that approves itself shows its dialog for less than this. */
export const QUESTION_SETTLE = "1 second";
