import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import * as Stream from "effect/Stream";

/** Tells listeners at once, from plain callbacks, and lets Effect code read the same as a stream. */
export class Emitter<Value> {
  private readonly listeners = new Set<(value: Value) => void>();

  /** Gives the function that stops listening. */
  listen(listener: (value: Value) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of this.listeners) {
      listener(value);
    }
  }

  /** `present()`, then each value. A reader that falls `capacity` behind loses the oldest. */
  stream(present: () => Value, capacity = 1): Stream.Stream<Value> {
    const subscribe = (queue: Queue.Enqueue<Value, never>) => {
      Queue.offerUnsafe(queue, present());
      return this.listen((value) => Queue.offerUnsafe(queue, value));
    };
    return Stream.callback<Value>(
      (queue) =>
        Effect.acquireRelease(
          Effect.sync(() => subscribe(queue as Queue.Enqueue<Value, never>)),
          (unsubscribe) => Effect.sync(unsubscribe),
        ),
      { bufferSize: capacity, strategy: "sliding" },
    );
  }
}
