/** Any `git status`, an agent's or a prompt's, locks the index for a moment, and git never waits for that lock. */
import { setTimeout as delay } from "node:timers/promises";
import * as Effect from "effect/Effect";
import type { GitFailed, GitOutput } from "../../services/Git.ts";

/** About three seconds in all, of real time. A lock that outlasts them is reported. */
const PAUSES_MILLISECONDS = [25, 50, 100, 200, 400, 800, 1600];

/** A hook that fails makes git exit with 1, so no hook is run again for what it printed. */
const FATAL = 128;

export const outwaitIndexLock = Effect.fnUntraced(function* (call: Effect.Effect<GitOutput, GitFailed>) {
  for (const pause of PAUSES_MILLISECONDS) {
    const output = yield* call;
    if (output.code !== FATAL || !output.stderr.includes("index.lock")) {
      return output;
    }
    yield* Effect.promise(() => delay(pause));
  }
  return yield* call;
});
