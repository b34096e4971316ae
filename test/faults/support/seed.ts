import fc from "fast-check";

export const SEED_VARIABLE = "EMBER_FAULT_SEED";
const DEFAULT_SEED = 1;

/** Every random choice of the fault suite follows from this. Give it to fast-check as `seed`. */
export const SEED = Number(process.env[SEED_VARIABLE] || DEFAULT_SEED);

if (!Number.isSafeInteger(SEED)) {
  throw new Error(`${SEED_VARIABLE} must be a whole number, not "${process.env[SEED_VARIABLE]}".`);
}

/** `count` values that depend on the seed alone, spread evenly. */
export function seeded<Value>(arbitrary: fc.Arbitrary<Value>, count: number): Value[] {
  return fc.sample(fc.noBias(arbitrary), { seed: SEED, numRuns: count });
}
