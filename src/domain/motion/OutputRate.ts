/** How far back the rate looks. Older output fades out of it. */
const MEMORY_MILLISECONDS = 250;

/** Characters a second, as a moving average. */
export class OutputRate {
  #rate = 0;
  #time = 0;

  add(characters: number, now: number): void {
    this.#rate = this.at(now) + (characters * 1000) / MEMORY_MILLISECONDS;
    this.#time = now;
  }

  at(now: number): number {
    return this.#rate * Math.exp((this.#time - now) / MEMORY_MILLISECONDS);
  }
}
