import { lstat } from "node:fs/promises";
import * as Effect from "effect/Effect";
import { LoopRefused } from "../../services/Loop.ts";
import { diskAdvice } from "../../src/domain/text/diskAdvice.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";

export function refusal(message: string): LoopRefused {
  return new LoopRefused({ message });
}

/** A write that was begun is finished, so that what follows an interruption sees it. */
export function onDisk<Value>(work: () => Promise<Value>): Effect.Effect<Value, LoopRefused> {
  return Effect.uninterruptible(
    Effect.tryPromise({
      try: work,
      catch: (cause) => refusal(`Cannot change the files (${reasonOf(cause)}). ${diskAdvice(cause)}`),
    }),
  );
}

/** Epoch milliseconds. Undefined if nothing is there. */
export function changedAt(path: string): Effect.Effect<number | undefined> {
  return Effect.promise(async () => (await lstat(path).catch(() => undefined))?.mtimeMs);
}
