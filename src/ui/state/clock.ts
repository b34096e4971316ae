import { signal } from "@preact/signals";

const MINUTE_MS = 60_000;

const minutesPassed = signal(0);
setInterval(() => minutesPassed.value++, MINUTE_MS);

/** The time since `moment`. A component that calls this draws again once a minute, with all the others. */
export function timeSince(moment: number): number {
  void minutesPassed.value;
  return Date.now() - moment;
}
