/** The time during one step of the reducer. It notes the earliest deadline that has yet to pass. */
export interface Deadlines {
  readonly now: number;
  passed(time: number): boolean;
  next(): number | null;
}

export function startDeadlines(now: number): Deadlines {
  let next: number | null = null;

  return {
    now,
    passed(time) {
      if (now >= time) {
        return true;
      }
      next = Math.min(next ?? time, time);
      return false;
    },
    next: () => next,
  };
}

/** The time of something that has not happened. */
export const NEVER = Number.NEGATIVE_INFINITY;
