/** When an automatic run may start. */

import type { Settings } from "../config/settings.ts";
import { DAY_MILLISECONDS, MINUTE_MILLISECONDS } from "../time/durations.ts";
import { isRecent } from "../time/isRecent.ts";
import type { StoredMap } from "./stored.ts";

const FIRST_BACKOFF = 10 * MINUTE_MILLISECONDS;
const LONGEST_BACKOFF = 6 * 60 * MINUTE_MILLISECONDS;

export type Marks = StoredMap["marks"];

/** A source that could not be probed has no mark, and so has not changed. */
export function hasChanged(accounted: Marks, found: Marks): boolean {
  return Object.entries(found).some(([source, mark]) => accounted[source] !== mark);
}

/** `notBefore` is when a rate limit ends. */
export function afterFailure(map: StoredMap, message: string, now: number, notBefore = 0): StoredMap {
  const backoff = Math.min(FIRST_BACKOFF * 2 ** map.failuresInARow, LONGEST_BACKOFF);
  const failure = { message, at: now, retryAt: Math.max(now + backoff, notBefore) };
  return { ...map, failure, failuresInARow: map.failuresInARow + 1 };
}

export function afterSuccess(map: StoredMap, found: Marks): StoredMap {
  const all = Object.entries({ ...map.marks, ...found });
  const marks = Object.fromEntries(all.filter(([source]) => map.sources.some(({ id }) => id === source)));
  return { ...map, marks, declined: null, failure: null, failuresInARow: 0 };
}

/** Stands in `declined` for a source that had not answered yet. */
const UNREAD = "";

export function afterCancel(map: StoredMap, found: Marks): StoredMap {
  return { ...map, declined: { ...Object.fromEntries(map.sources.map(({ id }) => [id, UNREAD])), ...found } };
}

/** A source's first answer after a cancel is no change. */
export function withLateAnswers(map: StoredMap, found: Marks): StoredMap {
  const late = Object.entries(found).filter(([source]) => map.declined?.[source] === UNREAD);
  return late.length === 0 ? map : { ...map, declined: { ...map.declined, ...Object.fromEntries(late) } };
}

export function runsOfLastDay(map: StoredMap, now: number): ReadonlyArray<number> {
  return map.automaticRuns.filter((at) => isRecent(at, now, DAY_MILLISECONDS));
}

export function isBackingOff({ failure }: StoredMap, now: number): boolean {
  return failure !== null && isRecent(failure.at, now, failure.retryAt - failure.at);
}

export function isRunDue(map: StoredMap, found: Marks): boolean {
  return map.usesAgent && (!map.completed || hasChanged(map.marks, found));
}

/** Why a run that is due does not start by itself. */
export function reasonToHold(
  map: StoredMap,
  found: Marks,
  settings: Settings["map"],
  now: number,
): string | null {
  const byHand = `\`ember map refresh ${map.id}\` starts one now.`;
  if (!settings.automatic) {
    return `Automatic runs are off (map.automatic). ${byHand}`;
  }
  if (map.declined !== null && !hasChanged(map.declined, found)) {
    return `The last run was cancelled, and nothing has changed since. ${byHand}`;
  }
  if (runsOfLastDay(map, now).length >= settings.dailyRuns) {
    return `The cap of ${settings.dailyRuns} automatic runs a day is reached (map.dailyRuns). ${byHand}`;
  }
  return null;
}
