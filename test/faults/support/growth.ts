import { type Holdings, KILOBYTE, MEGABYTE } from "./probe.ts";

/** What a host may hold more of at the end than earlier. A leak of one in each round passes every count soon. */
const ALLOWED: Holdings = {
  liveBytes: 1024 * KILOBYTE,
  codeBytes: 4 * MEGABYTE,
  residentBytes: 24 * MEGABYTE,
  // The process that runs git for a busy host comes and goes, with its three pipes and a timer.
  descriptors: 3,
  watchers: 0,
  threads: 0,
  children: 1,
  timers: 1,
};

/** The least of several samples, since whatever was still closing in one of them is no leak. */
export function floorOf(samples: ReadonlyArray<Holdings>): Holdings {
  const least = (name: string) => Math.min(...samples.map((sample) => sample[name]));
  return Object.fromEntries(Object.keys(ALLOWED).map((name) => [name, least(name)])) as Holdings;
}

/** The names of what has grown by more than is allowed. */
export function grown(earlier: Holdings, later: Holdings): string[] {
  return Object.keys(ALLOWED).filter((name) => later[name] - earlier[name] > ALLOWED[name]);
}
