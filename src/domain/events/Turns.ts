import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";

/** Runs one piece of work at a time for each key, and keeps nothing for a key that nobody holds or waits for. */
export class Turns {
  readonly #queues = new Map<string, { readonly lock: Semaphore.Semaphore; length: number }>();

  get busyKeys(): number {
    return this.#queues.size;
  }

  take<Value, Failure, Needs>(key: string, work: Effect.Effect<Value, Failure, Needs>) {
    return Effect.acquireUseRelease(
      Effect.sync(() => {
        const queue = this.#queues.get(key) ?? { lock: Semaphore.makeUnsafe(1), length: 0 };
        this.#queues.set(key, queue);
        queue.length += 1;
        return queue;
      }),
      (queue) => queue.lock.withPermit(work),
      (queue) =>
        Effect.sync(() => {
          queue.length -= 1;
          if (queue.length === 0) {
            this.#queues.delete(key);
          }
        }),
    );
  }
}
