import { DAY_MILLISECONDS, HOUR_MILLISECONDS, MINUTE_MILLISECONDS } from "../time/durations.ts";

export interface Age {
  readonly count: number;
  readonly unit: "minutes" | "hours" | "days";
}

/** A length of time in its largest whole unit. There are no seconds, which would keep the window drawing. */
export function ageOf(milliseconds: number): Age {
  if (milliseconds >= DAY_MILLISECONDS) {
    return { count: Math.floor(milliseconds / DAY_MILLISECONDS), unit: "days" };
  }
  if (milliseconds >= HOUR_MILLISECONDS) {
    return { count: Math.floor(milliseconds / HOUR_MILLISECONDS), unit: "hours" };
  }
  return { count: Math.max(0, Math.floor(milliseconds / MINUTE_MILLISECONDS)), unit: "minutes" };
}

/** Writes the home folder as `~`. */
export function abbreviateHome(folder: string, userHome: string): string {
  const rest = folder.slice(userHome.length);
  const isInside = userHome !== "" && folder.startsWith(userHome) && /^([\\/]|$)/.test(rest);
  return isInside ? `~${rest}` : folder;
}
