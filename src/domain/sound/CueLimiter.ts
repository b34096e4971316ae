import type { Channel } from "./cues.ts";

const SHORTEST_GAP_MILLISECONDS: Readonly<Record<Channel, number>> = {
  action: 90,
  outcome: 1000,
  attention: 2000,
};

/** A cue that comes too soon is dropped, not queued: late, it would seem to mean something else. */
export class CueLimiter {
  readonly #lastPlayed = new Map<Channel, number>();

  admit(channel: Channel, now: number): boolean {
    const isDue = now - (this.#lastPlayed.get(channel) ?? -Infinity) >= SHORTEST_GAP_MILLISECONDS[channel];
    if (isDue) {
      this.#lastPlayed.set(channel, now);
    }
    return isDue;
  }
}
