import * as Effect from "effect/Effect";
import { Delivery, type SendFailure } from "../../services/Delivery.ts";
import { Jobs } from "../../services/Jobs.ts";
import { Linear } from "../../services/Linear.ts";
import type { Session, Sessions } from "../../services/Sessions.ts";
import { badUsage, CommandError } from "../domain/commands/CommandError.ts";
import { type Caller, ownerOf } from "../domain/commands/caller.ts";
import type { Receipt } from "../domain/delivery/receipt.ts";
import { secondsToWait } from "../domain/work/fields.ts";
import { isOver, type Job, type Outcome } from "../domain/work/job.ts";
import type { Owner } from "../domain/work/owner.ts";
import { fitReports } from "../domain/work/report.ts";
import type { Handlers } from "./handlers.ts";
import { resolveSession } from "./session.ts";

export interface Patience {
  readonly wait?: boolean | undefined;
  readonly timeout?: number | undefined;
}

const OWN_TURN = "You would be waiting for your own turn to end.";

export function checkPatience({ wait, timeout }: Patience): Effect.Effect<void, CommandError> {
  return timeout !== undefined && !wait
    ? Effect.fail(badUsage("--timeout limits a wait. Add --wait, or leave it out."))
    : Effect.void;
}

export function requireOwner(caller: Caller): Effect.Effect<Owner, CommandError> {
  const owner = ownerOf(caller);
  const message = "This agent has no session, so it can have no jobs. Do the work yourself.";
  return owner ? Effect.succeed(owner) : Effect.fail(new CommandError({ kind: "refused", message }));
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

function forCaller(caller: Caller, jobs: ReadonlyArray<Job>): ReadonlyArray<Job> {
  return caller.via === "mcp" ? fitReports(jobs) : jobs;
}

const awaitJobs = Effect.fnUntraced(function* (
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

function isOwnTurn(job: Job, { rights, session }: Caller): boolean {
  return rights === "agent" && job.kind === "brief" && job.session === session && !isOver(job);
}

const namedOrOutstanding = Effect.fnUntraced(function* (ids: ReadonlyArray<string>, caller: Caller) {
  const jobs = yield* Jobs;
  return yield* ids.length > 0
    ? Effect.forEach(new Set(ids.map((id) => id.trim().toLowerCase())), (id) => jobs.find(id))
    : Effect.flatMap(requireOwner(caller), jobs.outstanding);
});

export const jobHandlers: Handlers<Linear | Delivery | Jobs | Sessions> = {
  consult: Effect.fnUntraced(function* (input, caller) {
    const session = yield* resolveSession(input.session, caller);
    if (caller.rights === "agent" && session.id === caller.session) {
      return yield* badUsage(`That is your own session. ${OWN_TURN} Name another.`);
    }

    const sent = yield* handOut(caller, session, (yield* Delivery).send(session, input.question));
    const { outcome, job } = yield* awaitJob(caller, sent.job, input.timeout);
    return { outcome, reply: job.report, job };
  }),

  jobs: Effect.fnUntraced(function* ({ jobs: ids = [], all }, caller) {
    const jobs = yield* Jobs;
    const found = yield* all && ids.length === 0 ? jobs.list : namedOrOutstanding(ids, caller);
    const owner = ownerOf(caller);
    if (owner !== undefined) {
      yield* jobs.markReported(owner, found);
    }

    // A person also wants to see what their agents have handed out.
    const isOverview = caller.rights === "person" && ids.length === 0 && !all;
    const others = isOverview ? yield* jobs.list : [];
    return forCaller(caller, [
      ...found,
      ...others.filter((job) => job.owner.kind !== "person" && !isOver(job)),
    ]);
  }),

  "mcp role": Effect.fnUntraced(function* (_input, { session }) {
    const origin = session === null ? undefined : yield* (yield* Jobs).originOf(session);
    const { connected } = yield* (yield* Linear).status;
    return { isSubAgent: origin?.isSubAgent ?? false, hasLinear: connected };
  }),

  "job wait": Effect.fnUntraced(function* ({ jobs: ids = [], until = "all", timeout }, caller) {
    const found = yield* namedOrOutstanding(ids, caller);
    // A script that `exec --wait` runs is a job too, and would wait for itself.
    const isTheCaller = (job: Job) => job.kind === "command" && job.session === caller.session;
    const jobs = ids.length > 0 ? found : found.filter((job) => !isTheCaller(job));
    const own = jobs.find((job) => isOwnTurn(job, caller));
    if (own !== undefined) {
      return yield* badUsage(`Job ${own.id} is in your own session. ${OWN_TURN} Name the other jobs.`);
    }
    return yield* awaitJobs(
      caller,
      jobs.map(({ id }) => id),
      until,
      timeout,
    );
  }),
};
