import { limits } from "../limits.ts";
import { MINUTE_MILLISECONDS } from "../time/durations.ts";
import type { PlanWindow } from "./usage.ts";

const HOUR_MINUTES = 60;
const DAY_MINUTES = 24 * HOUR_MINUTES;
const WEEK_MINUTES = 7 * DAY_MINUTES;

/** A figure is only as new as the last request, and other machines use the same plan. */
const STALE_AFTER_MILLISECONDS = 15 * MINUTE_MILLISECONDS;

const MOST_WINDOWS = 24;

export const USUAL_WINDOWS: Readonly<Record<string, number>> = {
  five_hour: 5 * HOUR_MINUTES,
  seven_day: WEEK_MINUTES,
};

/** The length of a window whose name begins with a usual one, such as `seven_day_opus`. */
export function usualMinutes(name: string): number | null {
  return Object.entries(USUAL_WINDOWS).find(([usual]) => name.startsWith(usual))?.[1] ?? null;
}

function shortLength(minutes: number): string {
  if (minutes === WEEK_MINUTES) {
    return "WK";
  }
  if (minutes % DAY_MINUTES === 0) {
    return `${minutes / DAY_MINUTES}D`;
  }
  return minutes % HOUR_MINUTES === 0 ? `${minutes / HOUR_MINUTES}H` : `${minutes}M`;
}

/** What sets a window apart from another of its length: "opus" in `seven_day_opus`. */
export function windowScope({ name }: Pick<PlanWindow, "name">): string {
  return name
    .replace(/^(five_hour|seven_day|\d+_minutes)/, "")
    .replaceAll("_", " ")
    .trim();
}

/** "5H", "WK", "WK opus". */
export function windowLabel(window: Pick<PlanWindow, "name" | "minutes">): string {
  const length = window.minutes === null ? "" : shortLength(window.minutes);
  return `${length} ${windowScope(window)}`.trim();
}

export function isStale(window: PlanWindow, now: number): boolean {
  return now - window.reportedAt > STALE_AFTER_MILLISECONDS;
}

/** Its figure is then of a window that is over, and the new one's is unknown. */
export function hasReset(window: PlanWindow, now: number): boolean {
  return window.resetsAt !== null && window.resetsAt <= now;
}

/** Each window keeps its newest report. The order is by agent, and then the shortest first. */
export function mergeWindows(
  known: ReadonlyArray<PlanWindow>,
  reported: ReadonlyArray<PlanWindow>,
  now: number,
): ReadonlyArray<PlanWindow> {
  const newestLast = [...known, ...reported].sort((first, second) => first.reportedAt - second.reportedAt);
  const newest = new Map(newestLast.map((window) => [`${window.agent} ${window.name}`, window]));
  const length = ({ minutes }: PlanWindow) => minutes ?? Number.MAX_SAFE_INTEGER;

  return [...newest.values()]
    .filter(({ reportedAt }) => now - reportedAt < limits.planWindowDays * DAY_MINUTES * MINUTE_MILLISECONDS)
    .slice(-MOST_WINDOWS)
    .sort(
      (first, second) =>
        first.agent.localeCompare(second.agent) ||
        length(first) - length(second) ||
        first.name.localeCompare(second.name),
    );
}
