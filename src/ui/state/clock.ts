import { signal } from "@preact/signals";
import { MINUTE_MILLISECONDS } from "../../domain/time/durations.ts";

const minutesPassed = signal(0);
setInterval(() => minutesPassed.value++, MINUTE_MILLISECONDS);

/** The time since `moment`. A component that calls this draws again once a minute, with all the others. */
export function timeSince(moment: number): number {
  void minutesPassed.value;
  return Date.now() - moment;
}
