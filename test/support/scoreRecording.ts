// Compares a replay with the true states that a recording's markers give.

import type { ReplayedChange } from "../../src/domain/recording/play.ts";
import type { Recording } from "../../src/domain/recording/recording.ts";
import { needsYou, State } from "../../src/domain/status/status.ts";

const ALLOWANCE_SECONDS = 0.5;

export interface MarkerResult {
  readonly time: number;
  readonly expected: State;
  /** Every state that the replay was in within the allowance, before or after. */
  readonly found: ReadonlyArray<State>;
  readonly exact: boolean;
  /** Right on working, needs you, or stopped. */
  readonly coarse: boolean;
}

function group(state: State): string {
  if (state === "working") {
    return "working";
  }
  return needsYou(state) ? "needs you" : "stopped";
}

export function scoreMarkers(
  recording: Recording,
  changes: ReadonlyArray<ReplayedChange>,
): ReadonlyArray<MarkerResult> {
  return recording.events.flatMap((event) => {
    const expected = State.literals.find((state) => event.kind === "marker" && state === event.label);
    if (expected === undefined) {
      return [];
    }

    const overlaps = (change: ReplayedChange, index: number) =>
      change.t <= event.time + ALLOWANCE_SECONDS &&
      (changes[index + 1]?.t ?? Number.POSITIVE_INFINITY) > event.time - ALLOWANCE_SECONDS;
    const found = changes.filter(overlaps).map((change) => change.state);
    const coarse = found.some((state) => group(state) === group(expected));
    return [{ time: event.time, expected, found, exact: found.includes(expected), coarse }];
  });
}

/** The recording as a CLI without OSC 7501 would have made it, though with the same titles. */
export function withoutReports(recording: Recording): Recording {
  const report = /\x1b\]7501;[^\x07\x1b]*(?:\x07|\x1b\\)/g;
  const events = recording.events.map((event) =>
    event.kind === "output" ? { ...event, text: event.text.replace(report, "") } : event,
  );
  return { ...recording, events };
}
