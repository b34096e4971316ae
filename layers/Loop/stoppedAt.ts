/** What a person did after a loop stopped is told from its agent's work by the time. */
import { dirname, join } from "node:path";
import * as Effect from "effect/Effect";
import type { LoopActivity } from "../../src/domain/loop/run/activity.ts";
import { changedAt } from "./disk.ts";

/** A killed loop's last word may be this old: the watchdog gives the agent two seconds to end. */
const AFTER_KILL_MILLISECONDS = 3000;

/** The last moment at which the loop, or anything that it started, may have written. */
export function stoppedAt(last: LoopActivity | null): number {
  if (last === null) {
    return Number.POSITIVE_INFINITY;
  }
  return last.updatedAt + (last.state === "ended" ? 0 : AFTER_KILL_MILLISECONDS);
}

/** A file that is gone has only its folder's time. */
export const isChangedSince = Effect.fnUntraced(function* (root: string, path: string, time: number) {
  const file = join(root, path);
  return ((yield* changedAt(file)) ?? (yield* changedAt(dirname(file))) ?? 0) > time;
});
