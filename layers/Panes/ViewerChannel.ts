/**
 * One pane's output on its way to one window. The window acknowledges what it has parsed. One that
 * falls behind is skipped ahead: it gets glimpses of the screen while the flood lasts, and a whole
 * snapshot once it is over. So a viewer never slows the program.
 */
import type { Snapshot } from "../../services/Mirrors.ts";
import type { PaneOutput } from "../../services/Panes.ts";
import { clamp } from "../../src/domain/number/clamp.ts";
import type { HostFrame } from "../../src/domain/terminal/frames.ts";
import { ViewerQueue } from "./ViewerQueue.ts";

/** All that a window has yet to parse comes before the echo of its next key, so this is small. */
const UNACKNOWLEDGED_WEIGHT = 32 * 1024;

/** Past the first, or past the second for longer than the time, the viewer is skipped ahead. */
const MOST_QUEUED_BYTES = 256 * 1024;
const LAGGING_WEIGHT = 128 * 1024;
const LAGGING_MILLISECONDS = 80;

/** A chunk that follows another this closely waits for more, so that a redraw travels in one frame. */
const BATCH_MILLISECONDS = 2;

/** A flood is over when a stretch this long brings no more than this. */
const CALM_MILLISECONDS = 20;
const CALM_BYTES = 2048;

/** Nobody can read a flood, and drawing a screen of it competes with the program for the machine. */
const GLIMPSE_MILLISECONDS = 250;

/** A window acknowledges a glimpse once it is drawn. A slow one rests for this many times as long, up to the limit. */
const REST_FOR_DRAWING = 12;
const LONGEST_REST_MILLISECONDS = 750;

/** For this long after a key in a flood, whoever pressed it gets glimpses as fast as they can be parsed. */
const EAGER_MILLISECONDS = 150;

/**
 * Drawing a glimpse would hold up a key typed meanwhile. So while someone types in another pane, glimpses are few,
 * and each follows the echo of a key, when the next key is furthest off.
 */
const TYPING_MILLISECONDS = 400;
const ECHO_MILLISECONDS = 3;

export interface ChannelSource {
  /** It holds exactly the output that the channel had been given when this was called. */
  snapshot(extent: "screen" | "scrollback"): Promise<Snapshot>;
  /** While this is so, silence means that the program is held up, not that it has finished. */
  isBacklogged(): boolean;
}

export class ViewerChannel {
  private readonly channel: number;
  private readonly source: ChannelSource;
  private readonly send: (frame: HostFrame) => void;

  private isVisible = true;
  private isClosed = false;
  /** Output is being dropped, so the viewer needs a whole snapshot before it can take any more. */
  private isSkipping = true;
  private awaitsSnapshot = false;
  private readonly queue = new ViewerQueue();
  private queuedSince = 0;
  private sentAt = 0;
  private glimpsedAt = 0;
  private isDrawingGlimpse = false;
  private glimpseGap = GLIMPSE_MILLISECONDS;
  private typedAt = Number.NEGATIVE_INFINITY;
  private typedElsewhereAt = Number.NEGATIVE_INFINITY;
  private skippedBytes = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(channel: number, source: ChannelSource, send: (frame: HostFrame) => void) {
    this.channel = channel;
    this.source = source;
    this.send = send;
  }

  start(): void {
    this.sendSnapshot("scrollback");
  }

  take(output: PaneOutput): void {
    if (this.isSkipping) {
      this.skippedBytes += output.kind === "output" ? output.bytes.length : 1;
      return;
    }

    if (this.queue.isEmpty) {
      this.queuedSince = performance.now();
    }
    this.queue.push(output);
    if (this.hasFallenBehind()) {
      this.startSkipping();
    } else if (performance.now() - this.sentAt >= BATCH_MILLISECONDS) {
      this.sendQueued();
    } else {
      this.later(BATCH_MILLISECONDS);
    }
  }

  acknowledge(count: number): void {
    this.queue.acknowledge(count);
    if (this.isDrawingGlimpse && this.queue.unacknowledgedWeight === 0) {
      const rest = (performance.now() - this.glimpsedAt) * REST_FOR_DRAWING;
      this.glimpseGap = clamp(rest, GLIMPSE_MILLISECONDS, LONGEST_REST_MILLISECONDS);
      this.isDrawingGlimpse = false;
    }
    if (this.hasFallenBehind()) {
      this.startSkipping();
    } else {
      this.sendQueued();
    }
  }

  noteInput(): void {
    if (this.isSkipping) {
      this.typedAt = performance.now();
    }
  }

  noteKeyElsewhere(): void {
    this.typedElsewhereAt = performance.now();
    if (this.isSkipping) {
      setTimeout(() => this.glimpseAfterEcho(), ECHO_MILLISECONDS);
    }
  }

  setVisible(isVisible: boolean): void {
    this.isVisible = isVisible;
    this.queuedSince = performance.now();
    if (isVisible && this.isSkipping && !this.awaitsSnapshot) {
      this.sendSnapshot("scrollback");
    }
    this.sendQueued();
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
  }

  private hasFallenBehind(): boolean {
    if (this.queue.waitingWeight <= LAGGING_WEIGHT) {
      return false;
    }
    const isLagging = this.isVisible && performance.now() - this.queuedSince > LAGGING_MILLISECONDS;
    return isLagging || this.queue.waitingBytes > MOST_QUEUED_BYTES;
  }

  private startSkipping(): void {
    this.isSkipping = true;
    this.skippedBytes = this.queue.waitingBytes;
    this.queue.dropWaiting();
    this.later(CALM_MILLISECONDS);
  }

  private later(milliseconds: number): void {
    if (this.timer !== undefined || !this.isVisible || this.isClosed) {
      return;
    }
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (this.isSkipping) {
        this.watchFlood();
      } else {
        this.sendQueued();
      }
    }, milliseconds);
  }

  private watchFlood(): void {
    const isCalm = this.skippedBytes <= CALM_BYTES && !this.source.isBacklogged();
    const isReady = this.isReady();
    const now = performance.now();
    const hasRested =
      now - this.glimpsedAt >= this.glimpseGap && now - this.typedElsewhereAt >= TYPING_MILLISECONDS;
    const isDue = hasRested || now - this.typedAt < EAGER_MILLISECONDS;
    this.skippedBytes = 0;

    if (isReady && isCalm) {
      this.sendSnapshot("scrollback");
      return;
    }
    if (isReady && isDue) {
      this.sendGlimpse();
    }
    this.later(CALM_MILLISECONDS);
  }

  private glimpseAfterEcho(): void {
    const isDue = performance.now() - this.glimpsedAt >= LONGEST_REST_MILLISECONDS;
    if (this.isSkipping && this.isReady() && isDue) {
      this.sendGlimpse();
    }
  }

  private isReady(): boolean {
    return this.isVisible && !this.isClosed && !this.awaitsSnapshot && this.queue.unacknowledgedWeight === 0;
  }

  private sendGlimpse(): void {
    this.glimpsedAt = performance.now();
    this.isDrawingGlimpse = true;
    this.sendSnapshot("screen");
  }

  private sendSnapshot(extent: "screen" | "scrollback"): void {
    const complete = extent === "scrollback";
    this.awaitsSnapshot = true;
    this.isSkipping = !complete;

    const deliver = (snapshot: Snapshot) => {
      this.awaitsSnapshot = false;
      if (this.isClosed) {
        return;
      }
      this.queue.noteSent(snapshot.bytes);
      this.send({ kind: "snapshot", channel: this.channel, complete, ...snapshot });
      if (this.isSkipping) {
        this.later(CALM_MILLISECONDS);
      }
      this.sendQueued();
    };
    // It fails only for a pane that is closing, which tells its viewers so itself.
    this.source.snapshot(extent).then(deliver, () => this.close());
  }

  private sendQueued(): void {
    if (!this.isVisible || this.awaitsSnapshot || this.isClosed) {
      return;
    }

    while (!this.queue.isEmpty && this.queue.unacknowledgedWeight < UNACKNOWLEDGED_WEIGHT) {
      // Half of it at a time, so that the viewer parses one frame while the next travels.
      const next = this.queue.take(UNACKNOWLEDGED_WEIGHT / 2);
      if (next.kind === "output") {
        this.queue.noteSent(next.bytes);
        this.sentAt = performance.now();
      }
      this.send({ ...next, channel: this.channel });
    }
  }
}
