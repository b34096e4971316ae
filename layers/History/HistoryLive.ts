import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Semaphore from "effect/Semaphore";
import { History, HistoryUnreadable } from "../../services/History.ts";
import type { Job } from "./jobs.ts";
import { Threads } from "./Threads.ts";

/** Reading and searching each have this many threads, so that scrolling never waits for a search. */
const THREADS = 2;

/** Waiting for a thread included. */
const JOB_SECONDS = 60;

const TIMED_OUT = `The history was not read within ${JOB_SECONDS} seconds. Try again, or lower terminal.historyMegabytes.`;

export const HistoryLive: Layer.Layer<History> = Layer.effect(
  History,
  Effect.gen(function* () {
    const threads = yield* Effect.acquireRelease(
      Effect.sync(() => new Threads()),
      (started) => Effect.promise(() => started.stop()),
    );
    const reading = yield* Semaphore.make(THREADS);
    const searching = yield* Semaphore.make(THREADS);

    function run<Value>(turns: Semaphore.Semaphore, job: Job): Effect.Effect<Value, HistoryUnreadable> {
      return turns.withPermit(Effect.promise((abort) => threads.run(job, abort))).pipe(
        Effect.timeoutOrElse({
          duration: `${JOB_SECONDS} seconds`,
          orElse: () => Effect.succeed({ error: TIMED_OUT }),
        }),
        Effect.flatMap((answer) =>
          "error" in answer
            ? Effect.fail(new HistoryUnreadable({ message: answer.error }))
            : Effect.succeed(answer.value as Value),
        ),
      );
    }

    return History.of({
      page: (source, argument) => run(reading, { method: "page", source, argument }),
      text: (source, argument) => run(reading, { method: "text", source, argument }),
      matchesNear: (source, argument) => run(searching, { method: "matchesNear", source, argument }),
      matchingLines: (source, argument) => run(searching, { method: "matchingLines", source, argument }),
    });
  }),
);
