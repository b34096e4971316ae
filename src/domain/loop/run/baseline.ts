/**
 * No revert reaches ignored files, submodules or git's config. So that what an attempt left there excuses
 * nothing, the next one is held to how things stood before it.
 */
import type { Baseline } from "../state.ts";
import { isRed } from "./checkResults.ts";
import type { Journal } from "./journal.ts";

const NO_BASELINE: Baseline = { passing: [], settings: {} };

/** Of two values for a setting, the first one's is the earlier. */
export function joinBaselines(first = NO_BASELINE, second = NO_BASELINE): Baseline {
  return {
    passing: [...new Set([...first.passing, ...second.passing])],
    settings: { ...second.settings, ...first.settings },
  };
}

/** What an attempt that is not done hands on: what it was held to itself, and what it found. */
export function baselineAfter({ baseline, preflight, surroundings, changedSettings }: Journal): Baseline {
  return joinBaselines(baseline, {
    passing: preflight.filter((check) => !isRed(check)).map(({ command }) => command),
    settings: Object.fromEntries(changedSettings.map((name) => [name, surroundings.settings[name] ?? null])),
  });
}
