import { SCREEN_SAMPLE_MILLISECONDS } from "../../src/domain/status/signals.ts";

/** No program draws this much between two samples for a person to read. */
const FLOOD_BYTES = 256 * 1024;

/** Reading the screen makes the mirror parse the lines that it was passing by, so a flood gets fewer samples. */
const SAMPLES_SKIPPED_IN_FLOOD = 5;

/** Decides when a pane's screen is read for its status: shortly after it changes, and never at rest. */
export class ScreenSampler {
  private readonly sample: () => void;
  private timer: NodeJS.Timeout | undefined;
  private bytes = 0;
  private skipped = 0;

  constructor(sample: () => void) {
    this.sample = sample;
  }

  noteChange(bytes: number): void {
    this.bytes += bytes;
    this.timer ??= setTimeout(() => this.sampleOrSkip(), SCREEN_SAMPLE_MILLISECONDS);
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private sampleOrSkip(): void {
    const isFlooded = this.bytes > FLOOD_BYTES;
    this.timer = undefined;
    this.bytes = 0;

    if (isFlooded && this.skipped < SAMPLES_SKIPPED_IN_FLOOD) {
      this.skipped++;
      this.noteChange(0);
    } else {
      this.skipped = 0;
      this.sample();
    }
  }
}
