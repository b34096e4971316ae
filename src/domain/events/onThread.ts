import type { Worker } from "node:worker_threads";
import * as Effect from "effect/Effect";

/** The one message of a thread that is started for it. The thread ends then, or when the wait is given up. */
export function onThread<Answer>(start: () => Worker): Effect.Effect<Answer, Error> {
  return Effect.acquireUseRelease(
    Effect.sync(start),
    (worker) =>
      Effect.callback<Answer, Error>((resume) => {
        worker.once("message", (answer: Answer) => resume(Effect.succeed(answer)));
        worker.on("error", (error) => resume(Effect.fail(error)));
      }),
    (worker) => Effect.sync(() => void worker.terminate()),
  );
}
