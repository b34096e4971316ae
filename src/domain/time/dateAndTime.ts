import { MINUTE_MILLISECONDS } from "./durations.ts";

/** `2026-03-14 09:15:02`, in local time. `Intl` would take longer to load than a command takes to run. */
export function localTimestamp(moment: number): string {
  const local = new Date(moment - new Date(moment).getTimezoneOffset() * MINUTE_MILLISECONDS);
  return local.toISOString().slice(0, 19).replace("T", " ");
}

/** To the minute. */
export function dateAndTime(moment: number): string {
  return localTimestamp(moment).slice(0, -":00".length);
}
