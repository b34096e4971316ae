/** Handing work out as a job and waiting for it, for every command that does either. */
import * as Effect from "effect/Effect";
import type { SendFailure } from "../../services/Delivery.ts";
import { Jobs } from "../../services/Jobs.ts";
import type { Session } from "../../services/Sessions.ts";
import { badUsage, type CommandError, refused } from "../domain/commands/CommandError.ts";
import { type Caller, ownerOf } from "../domain/commands/caller.ts";
import type { CommandInput } from "../domain/commands/table.ts";
import type { Receipt } from "../domain/delivery/receipt.ts";
import { secondsToWait } from "../domain/work/fields.ts";
import type { Job, Outcome } from "../domain/work/job.ts";
import type { Owner } from "../domain/work/owner.ts";
import { fitReports } from "../domain/work/report.ts";

export interface Patience {
  readonly wait?: boolean | undefined;
  readonly timeout?: number | undefined;
}

export function checkPatience({ wait, timeout }: Patience): Effect.Effect<void, CommandError> {
  return timeout !== undefined && !wait
    ? Effect.fail(badUsage("--timeout limits a wait. Add --wait, or leave it out."))
    : Effect.void;
}

export function requireOwner(caller: Caller): Effect.Effect<Owner, CommandError> {
  const owner = ownerOf(caller);
  const message = "This agent has no session, so it can have no jobs. Do the work yourself.";
  return owner ? Effect.succeed(owner) : Effect.fail(refused(message));
}

/** A caller that leaves meanwhile must not leave a brief behind that is nobody's job. */
export const handOut = Effect.fnUntraced(function* <Failure = SendFailure>(
  caller: Caller,
  session: Session,
  send: Effect.Effect<Receipt, Failure>,
) {
  const owner = yield* requireOwner(caller);
  const receipt = yield* send;
  return { receipt, job: yield* (yield* Jobs).followBrief(owner, session, receipt) };
}, Effect.uninterruptible);

export function forCaller(caller: Caller, jobs: ReadonlyArray<Job>): ReadonlyArray<Job> {
  return caller.via === "mcp" ? fitReports(jobs) : jobs;
}

export const awaitJobs = Effect.fnUntraced(function* (
  caller: Caller,
  ids: ReadonlyArray<string>,
  until: "any" | "all",
  timeout: number | undefined,
) {
  const waiter = yield* requireOwner(caller);
  const waited = yield* (yield* Jobs).wait({ ids, until, seconds: secondsToWait(timeout), waiter });
  const ending = waited.jobs.some(({ status }) => status === "failed") ? "failed" : "finished";
  const outcome: Outcome = waited.outcome === "ended" ? ending : waited.outcome;
  return { outcome, jobs: forCaller(caller, waited.jobs) };
});

export const awaitJob = Effect.fnUntraced(function* (caller: Caller, job: Job, timeout: number | undefined) {
  const { outcome, jobs } = yield* awaitJobs(caller, [job.id], "all", timeout);
  return { outcome, job: jobs[0] ?? job };
});

/** A model may fill in every field, so a tool's call is not held to this. */
export const checkSpawnWait = Effect.fnUntraced(function* (input: CommandInput<"spawn">, { via }: Caller) {
  if (via === "mcp") {
    return;
  }
  yield* checkPatience(input);
  if (input.wait && !input.brief?.trim()) {
    return yield* badUsage("--wait waits for a brief's report. Give a brief, or leave it out.");
  }
});

/** How a new agent's first job stands, after any wait. One that is not ready to work is not waited for. */
export const firstJobOf = Effect.fnUntraced(function* (
  caller: Caller,
  job: Job | undefined,
  { wait, timeout }: Patience,
  isReady: boolean,
) {
  if (job === undefined || !wait) {
    return { job: job ? yield* (yield* Jobs).find(job.id) : null };
  }
  return yield* awaitJob(caller, job, isReady ? timeout : 0);
});
