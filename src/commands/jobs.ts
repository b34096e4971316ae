import * as Effect from "effect/Effect";
import { Delivery } from "../../services/Delivery.ts";
import { Jobs } from "../../services/Jobs.ts";
import { Linear } from "../../services/Linear.ts";
import type { Sessions } from "../../services/Sessions.ts";
import { badUsage } from "../domain/commands/CommandError.ts";
import { type Caller, ownerOf } from "../domain/commands/caller.ts";
import { isOver, type Job } from "../domain/work/job.ts";
import { awaitJob, awaitJobs, forCaller, handOut, requireOwner } from "./delegation.ts";
import type { Handlers } from "./handlers.ts";
import { resolveSession } from "./resolveSession.ts";

const OWN_TURN = "You would be waiting for your own turn to end.";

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
