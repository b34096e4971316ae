import { readFileSync } from "node:fs";
import { join } from "node:path";
import type fc from "fast-check";
import { type Damage, recordDamage, textDamage } from "./damage.ts";

export interface Target {
  /** Good inputs. `read` must make something of the first, which shows that the fuzz reaches the parser. */
  samples: string[];
  damage: fc.Arbitrary<Damage>;
  runs: number;
  /** Never throws. What the product catches at the call is caught in here too. */
  read(text: string): unknown;
}

export type Targets = Record<string, Target>;

export function text(read: Target["read"], samples: string | string[], runs = 600): Target {
  return { samples: [samples].flat(), damage: textDamage, runs, read };
}

export function records(read: Target["read"], samples: string | string[], runs = 300): Target {
  return { samples: [samples].flat(), damage: recordDamage, runs, read };
}

export const FIXTURES = join(import.meta.dirname, "..", "..", "fixtures");

export const fixture = (path: string) => readFileSync(join(FIXTURES, path), "utf8");

export const jsonLines = (...values: unknown[]) => values.map((value) => JSON.stringify(value)).join("\n");

/** One reader that gives its input to all of these. */
export const each =
  (...readers) =>
  (input: string) =>
    readers.map((read) => read(input));
