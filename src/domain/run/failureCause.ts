import type { ReportedFailure } from "./headless.ts";

export type FailureCause =
  | { readonly kind: "notSignedIn" }
  | { readonly kind: "rateLimited"; readonly resetsAt: number | null }
  | { readonly kind: "other" };

const RATE_LIMITED =
  /(?<![\w./:-])429\b|"code":\s*429\b|rate.?limit|usage limit|hit your .{0,20}limit|too many requests|(?<!disk )\bquota\b|RESOURCE_EXHAUSTED/i;

const NOT_SIGNED_IN = new RegExp(
  [
    /(?<![\w./:-])401\b|"code":\s*401\b|unauthori[sz]ed|unauthenticated/,
    /not (logged|signed) in|(?<![\w.])\/login\b|(log|sign) ?in again/,
    /authentication (failed|required)|no authentication|auth method/,
    /(invalid|incorrect|no|missing) api.?key|api.?key (is )?(not valid|missing)|missing environment variable/,
    /no (models|providers) (are )?(available|found)/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "i",
);

const SECONDS_IN: Readonly<Record<string, number>> = { d: 86_400, h: 3600, m: 60, s: 1 };
const WAIT = /(?:try again|retry|resets?) (?:in|after) ((?:[\d.]+ ?[a-z]+,? ?(?:and )?){1,4})/i;
const CLOCK_TIME =
  /(?:try again|resets?)(?: at| on)? (?:([a-z]{3})[a-z]* (\d{1,2})(?:st|nd|rd|th)?,? (?:(\d{4}),? )?(?:at )?)?(\d{1,2})(?::(\d\d))? ?([ap]m)/i;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/** An HTTP status decides where there is one. Most CLIs give only words. */
export function causeOf(failure: ReportedFailure, now: number): FailureCause {
  const { message, status } = failure;
  if (status === 401) {
    return { kind: "notSignedIn" };
  }
  if (status === 429 || RATE_LIMITED.test(message)) {
    return { kind: "rateLimited", resetsAt: resetTime(failure, now) };
  }
  return NOT_SIGNED_IN.test(message) ? { kind: "notSignedIn" } : { kind: "other" };
}

function resetTime(failure: ReportedFailure, now: number): number | null {
  if (failure.resetsAt !== undefined) {
    return failure.resetsAt;
  }
  const seconds = Math.max(failure.retryAfterSeconds ?? 0, secondsToWait(failure.message));
  return seconds > 0 ? now + Math.ceil(seconds * 1000) : clockTime(failure.message, now);
}

function secondsToWait(message: string): number {
  const span = WAIT.exec(message)?.[1] ?? "";
  let seconds = 0;
  for (const [, amount, unit = ""] of span.toLowerCase().matchAll(/(?<![\d.])([\d.]+) ?([a-z]+)/g)) {
    const scale = /^(ms|milli)/.test(unit) ? 0.001 : (SECONDS_IN[unit.charAt(0)] ?? 0);
    seconds += Number(amount) * scale;
  }
  return seconds;
}

/** A CLI prints the time in the machine's own zone, and leaves out a date that is obvious. */
function clockTime(message: string, now: number): number | null {
  const match = CLOCK_TIME.exec(message);
  if (!match) {
    return null;
  }

  const [, month, day, year, hour, minute = "0", half = ""] = match;
  const time = new Date(now);
  if (month) {
    time.setFullYear(Number(year ?? time.getFullYear()), MONTHS.indexOf(month.toLowerCase()), Number(day));
  }
  time.setHours((Number(hour) % 12) + (half.toLowerCase() === "pm" ? 12 : 0), Number(minute), 0, 0);

  const isPast = time.getTime() < now - 60_000;
  if (isPast && !month) {
    time.setDate(time.getDate() + 1);
  } else if (isPast && !year) {
    time.setFullYear(time.getFullYear() + 1);
  }
  return time.getTime();
}
