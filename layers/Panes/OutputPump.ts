import type { Mirror, Parsed } from "../../services/Mirrors.ts";

/** One batch is being parsed while the next is on its way, so the mirror's thread never waits. */
const BATCHES_IN_FLIGHT = 2;

/** What is waiting to be parsed delays the prompt after Ctrl+C, so it is held to about this much work. */
const BACKLOG_MILLISECONDS = 15;
const SMALLEST_BACKLOG_BYTES = 16 * 1024;
const LARGEST_BACKLOG_BYTES = 512 * 1024;

/** A smaller batch says more about the cost of a call than about the speed of parsing. */
const MEASURABLE_BYTES = 4000;

export interface PumpListener {
  onParsed(parsed: Parsed, bytes: number): void;
  /** The mirror has fallen behind, or has caught up. */
  onBacklog(isBacklogged: boolean): void;
}

/** Carries a program's output to its mirror, in batches that grow as the mirror gets busy. */
export class OutputPump {
  isBacklogged = false;
  private readonly mirror: Mirror;
  private readonly listener: PumpListener;
  private waiting: Uint8Array[] = [];
  private unparsedBytes = 0;
  private batchesInFlight = 0;
  private backlogLimit = SMALLEST_BACKLOG_BYTES;
  private lastBatch: Promise<void> = Promise.resolve();

  constructor(mirror: Mirror, listener: PumpListener) {
    this.mirror = mirror;
    this.listener = listener;
  }

  push(bytes: Uint8Array): void {
    this.waiting.push(bytes);
    this.unparsedBytes += bytes.length;
    if (this.batchesInFlight < BATCHES_IN_FLIGHT) {
      this.flush();
    }
    this.checkBacklog();
  }

  /** Whatever is asked of the mirror next comes after all output so far. Resolves once that is parsed. */
  flush(): Promise<void> {
    if (this.waiting.length > 0) {
      const batch = this.waiting.length === 1 ? (this.waiting[0] as Uint8Array) : Buffer.concat(this.waiting);
      this.waiting = [];
      this.batchesInFlight++;
      this.lastBatch = this.mirror.write(batch).then(
        (parsed) => this.finish(batch.length, parsed),
        () => this.finish(batch.length, { signals: [], blocks: [], replies: "", milliseconds: 0 }),
      );
    }
    return this.lastBatch;
  }

  private finish(bytes: number, parsed: Parsed): void {
    this.batchesInFlight--;
    this.unparsedBytes -= bytes;
    if (bytes >= MEASURABLE_BYTES && parsed.milliseconds > 0) {
      const affordable = (bytes / parsed.milliseconds) * BACKLOG_MILLISECONDS;
      const smoothed = (this.backlogLimit + affordable) / 2;
      this.backlogLimit = Math.min(Math.max(smoothed, SMALLEST_BACKLOG_BYTES), LARGEST_BACKLOG_BYTES);
    }

    this.flush();
    this.checkBacklog();
    this.listener.onParsed(parsed, bytes);
  }

  private checkBacklog(): void {
    const isBacklogged = this.unparsedBytes > this.backlogLimit;
    if (isBacklogged !== this.isBacklogged) {
      this.isBacklogged = isBacklogged;
      this.listener.onBacklog(isBacklogged);
    }
  }
}
