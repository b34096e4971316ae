const SHED_ABOVE_MILLISECONDS = 26;
const RESTORE_BELOW_MILLISECONDS = 20;

/** Half a second at 60 Hz: long enough that one stall decides nothing. */
const FRAMES_JUDGED = 30;
const FIRST_PAUSE_MILLISECONDS = 5000;
const LONGEST_PAUSE_MILLISECONDS = 300_000;
/** Effects that slow the window this soon after their return were the cause, so they stay away longer. */
const RELAPSE_MILLISECONDS = 30_000;

/** Decides from the times between frames whether the window can afford its effects. */
export class FrameGovernor {
  #frames: number[] = [];
  #pause = FIRST_PAUSE_MILLISECONDS;
  #changedAt = Number.NEGATIVE_INFINITY;
  #isShedding = false;

  /** Takes a frame that ended at `now`, and says whether effects are to be shed. */
  record(milliseconds: number, now: number): boolean {
    this.#frames = [...this.#frames.slice(1 - FRAMES_JUDGED), milliseconds];
    if (this.#frames.length < FRAMES_JUDGED) {
      return this.#isShedding;
    }

    const median = this.#frames.toSorted((left, right) => left - right)[FRAMES_JUDGED / 2] ?? 0;
    const sinceChange = now - this.#changedAt;
    if (!this.#isShedding && median > SHED_ABOVE_MILLISECONDS) {
      this.#pause =
        sinceChange < RELAPSE_MILLISECONDS
          ? Math.min(2 * this.#pause, LONGEST_PAUSE_MILLISECONDS)
          : FIRST_PAUSE_MILLISECONDS;
      this.#change(now);
    } else if (this.#isShedding && median < RESTORE_BELOW_MILLISECONDS && sinceChange >= this.#pause) {
      this.#change(now);
    }
    return this.#isShedding;
  }

  #change(now: number): void {
    this.#isShedding = !this.#isShedding;
    this.#changedAt = now;
    this.#frames = [];
  }
}
