const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export interface Age {
  readonly count: number;
  readonly unit: "minutes" | "hours" | "days";
}

/** A length of time in its largest whole unit. There are no seconds, which would keep the window drawing. */
export function ageOf(milliseconds: number): Age {
  if (milliseconds >= DAY) {
    return { count: Math.floor(milliseconds / DAY), unit: "days" };
  }
  if (milliseconds >= HOUR) {
    return { count: Math.floor(milliseconds / HOUR), unit: "hours" };
  }
  return { count: Math.max(0, Math.floor(milliseconds / MINUTE)), unit: "minutes" };
}

/** Writes the home folder as `~`. */
export function abbreviateHome(folder: string, userHome: string): string {
  const rest = folder.slice(userHome.length);
  const isInside = userHome !== "" && folder.startsWith(userHome) && /^([\\/]|$)/.test(rest);
  return isInside ? `~${rest}` : folder;
}
