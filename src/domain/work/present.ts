/** Jobs in words, for a person at a prompt and for a model alike. */

import { capitalize } from "effect/String";
import type { Caller } from "../commands/caller.ts";
import { listOptions } from "../delivery/inbox.ts";
import { oneLine } from "../text/oneLine.ts";
import { isOver, type Job, type JobQuestion, type Outcome } from "./job.ts";

/** Only what this reader has the means to do. The orchestrator has no tool that answers. */
function howToAnswer({ id, forPeopleOnly }: JobQuestion, reader?: Caller): string {
  const command = `run \`ember answer ${id} <option>\``;
  if (reader?.rights !== "agent") {
    return `To answer, ${command}.`;
  }
  if (forPeopleOnly || reader.isOrchestrator) {
    return "Only the user may answer. Tell them.";
  }
  const means = reader.via === "mcp" ? `call answer_question with question ${id}` : command;
  return `If you know what the user wants, ${means}. Otherwise tell them.`;
}

export function presentQuestion(question: JobQuestion, reader?: Caller): string {
  const { text, options } = question;
  return [`It asks: ${oneLine(text, 500)}`, ...listOptions(options), howToAnswer(question, reader)].join(
    "\n",
  );
}

function presentJob(job: Job, reader?: Caller): string {
  const { id, status, sessionName, session, title, reason, question, report } = job;
  // A command's session is named after the command.
  const place =
    job.kind === "command" ? `session ${session}` : `${oneLine(sessionName, 40)} (session ${session})`;
  const heading = `Job ${id} in ${place}: ${oneLine(title, 80)}`;
  if (question !== null) {
    return `${heading}\nStopped on a question. ${presentQuestion(question, reader)}`;
  }

  const word = capitalize(status);
  const state = reason === word ? word : `${word}: ${oneLine(reason, 200)}`;
  const silence = status === "finished" ? ["It reported nothing."] : [];
  return [heading, state, ...(report ? [report] : silence)].join("\n");
}

export function presentJobs(jobs: ReadonlyArray<Job>, reader?: Caller): string {
  const each = jobs.map((job) => presentJob(job, reader));
  return each.join("\n\n") || "No job is under way, and every report has been given.";
}

function presentRest(outcome: Outcome, jobs: ReadonlyArray<Job>): ReadonlyArray<string> {
  const rest = jobs.flatMap((job) => (isOver(job) ? [] : [job.id])).join(", ");
  if (rest === "") {
    return [];
  }

  const why = { timeout: "The time to wait is up. ", question: "A question ended the wait early. " };
  const cause = outcome === "timeout" || outcome === "question" ? why[outcome] : "";
  return [`${cause}Still under way: ${rest}. You can wait again.`];
}

export function presentWaited(outcome: Outcome, jobs: ReadonlyArray<Job>, reader?: Caller): string {
  return [presentJobs(jobs, reader), ...presentRest(outcome, jobs)].join("\n\n");
}
