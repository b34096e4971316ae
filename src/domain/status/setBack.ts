// The reducer orders what it has seen by the clock. When that is set back, all that it remembers moves back too.
import type { Tracker } from "./tracker.ts";

/** Every moment that the reducer keeps has such a name. */
const MOMENT = /^(at|since|time)$|(At|Since)$/;

/** These hold no moment, and are told apart by identity. */
const TIMELESS = new Set(["agent", "departed", "options", "prompt", "question", "reading", "screen"]);

function shift(value: unknown, milliseconds: number, name = ""): unknown {
  if (typeof value === "number") {
    return MOMENT.test(name) ? value - milliseconds : value;
  }
  if (typeof value !== "object" || value === null || TIMELESS.has(name)) {
    return value;
  }
  if (Array.isArray(value)) {
    return value.map((item) => shift(item, milliseconds));
  }
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, shift(item, milliseconds, key)]),
  );
}

export function setBack(tracker: Tracker, milliseconds: number): Tracker {
  return shift(tracker, milliseconds) as Tracker;
}
