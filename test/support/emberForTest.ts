import { onTestFinished } from "vitest";
import { type ScratchEmber, scratchEmber } from "./scratchEmber.ts";

/** A scratch Ember that is stopped when the test ends. */
export function emberForTest(environment: Record<string, string> = {}): ScratchEmber {
  const ember = scratchEmber(environment);
  onTestFinished(ember.dispose);
  return ember;
}
