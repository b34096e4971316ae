import type { Mirror, Parsed } from "../../services/Mirrors.ts";
import { clamp } from "../../src/domain/number/clamp.ts";

/** One batch is being parsed while the next is on its way, so the mirror's thread never waits. */
const BATCHES_IN_FLIGHT = 2;

/** What is waiting to be parsed delays the prompt after Ctrl+C, so it is held to about this much work. */
const BACKLOG_MILLISECONDS = 15;
const SMALLEST_BACKLOG_BYTES = 16 * 1024;
const LARGEST_BACKLOG_BYTES = 512 * 1024;

/** A smaller batch says more about the cost of a call than about the speed of parsing. */
const MEASURABLE_BYTES = 4000;

/** A trip to the mirror's thread costs more than parsing one read of a pty, so a flood's reads travel together. */
const GATHER_MILLISECONDS = 3;
const GATHERED_BYTES = 96 * 1024;
/** Less than this is no flood, and may be a query whose program waits for the answer. */
const LONE_BYTES = 1024;

/** A flood keeps two cores busy, so it stands aside for the echo of a key in another pane: at most a fifth of the time. */
const WAY_GIVEN_MILLISECONDS = 3;
const WAY_GAP_MILLISECONDS = 15;

export interface PumpListener {
  onParsed(parsed: Parsed, bytes: number): void;
  /** The program's output should wait in its pty, or may be read again. */
  onHold(isHeld: boolean): void;
}

/** Carries a program's output to its mirror, in batches that grow as the mirror gets busy. */
export class OutputPump {
  isBacklogged = false;
  private readonly mirror: Mirror;
  private readonly listener: PumpListener;
  private waiting: Uint8Array[] = [];
  private waitingBytes = 0;
  private unparsedBytes = 0;
  private sentAt = Number.NEGATIVE_INFINITY;
  private keyAt = Number.NEGATIVE_INFINITY;
  private floodedAt = Number.NEGATIVE_INFINITY;
  private gaveWayAt = Number.NEGATIVE_INFINITY;
  private isGivingWay = false;
  private isHeld = false;
  private gathering: NodeJS.Timeout | undefined;
  private batchesInFlight = 0;
  private backlogLimit = SMALLEST_BACKLOG_BYTES;
  private lastBatch: Promise<void> = Promise.resolve();

  constructor(mirror: Mirror, listener: PumpListener) {
    this.mirror = mirror;
    this.listener = listener;
  }

  /** They wait for `send` or `flush`. */
  push(bytes: Uint8Array): void {
    this.waiting.push(bytes);
    this.waitingBytes += bytes.length;
    this.unparsedBytes += bytes.length;
  }

  /** The echo waits a moment here, so that the mirror's thread does not compete with its way to the window. */
  noteKey(): void {
    this.keyAt = performance.now();
  }

  noteKeyElsewhere(): void {
    const now = performance.now();
    const isFlooding = now - this.floodedAt < BACKLOG_MILLISECONDS;
    if (isFlooding && now - this.gaveWayAt >= WAY_GAP_MILLISECONDS) {
      this.gaveWayAt = now;
      this.giveWay(true);
      setTimeout(() => this.giveWay(false), WAY_GIVEN_MILLISECONDS);
    }
  }

  /** Sends what is waiting, unless the mirror is busy or it is worth a short wait. */
  send(): void {
    const hasRoom = this.batchesInFlight < BATCHES_IN_FLIGHT;
    if (hasRoom && this.isWorthWaiting()) {
      this.gathering ??= setTimeout(() => this.flush(), GATHER_MILLISECONDS);
    } else if (hasRoom) {
      this.flush();
    }
    this.checkHold();
  }

  /** Whatever is asked of the mirror next comes after all output so far. Resolves once that is parsed. */
  flush(): Promise<void> {
    clearTimeout(this.gathering);
    this.gathering = undefined;
    if (this.waiting.length > 0) {
      const { waiting: batch, waitingBytes: bytes } = this;
      this.waiting = [];
      this.waitingBytes = 0;
      this.sentAt = performance.now();
      this.floodedAt = bytes >= MEASURABLE_BYTES ? this.sentAt : this.floodedAt;
      this.batchesInFlight++;
      this.lastBatch = this.mirror.write(batch).then(
        (parsed) => this.finish(bytes, parsed),
        () => this.finish(bytes, { signals: [], blocks: [], replies: "", milliseconds: 0 }),
      );
    }
    return this.lastBatch;
  }

  private isWorthWaiting(): boolean {
    const isFull = this.waitingBytes >= Math.min(GATHERED_BYTES, this.backlogLimit / 4);
    const since = this.waitingBytes < LONE_BYTES ? this.keyAt : this.sentAt;
    return this.waitingBytes > 0 && !isFull && performance.now() - since < GATHER_MILLISECONDS;
  }

  private finish(bytes: number, parsed: Parsed): void {
    this.batchesInFlight--;
    this.unparsedBytes -= bytes;
    if (bytes >= MEASURABLE_BYTES && parsed.milliseconds > 0) {
      const affordable = (bytes / parsed.milliseconds) * BACKLOG_MILLISECONDS;
      const smoothed = (this.backlogLimit + affordable) / 2;
      this.backlogLimit = clamp(smoothed, SMALLEST_BACKLOG_BYTES, LARGEST_BACKLOG_BYTES);
    }

    this.send();
    this.listener.onParsed(parsed, bytes);
  }

  private giveWay(isGivingWay: boolean): void {
    this.isGivingWay = isGivingWay;
    this.checkHold();
  }

  private checkHold(): void {
    this.isBacklogged = this.unparsedBytes > this.backlogLimit;
    const isHeld = this.isBacklogged || this.isGivingWay;
    if (isHeld !== this.isHeld) {
      this.isHeld = isHeld;
      this.listener.onHold(isHeld);
    }
  }
}
