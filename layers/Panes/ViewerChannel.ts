/**
 * One pane's output on its way to one window. The window acknowledges what it has parsed. One that
 * falls behind is skipped ahead: it gets glimpses of the screen while the flood lasts, and a whole
 * snapshot once it is over. So a viewer never slows the program.
 */
import type { Snapshot } from "../../services/Mirrors.ts";
import type { PaneOutput } from "../../services/Panes.ts";
import type { HostFrame } from "../../src/domain/terminal/frames.ts";

/** All that a window has yet to parse comes before the echo of its next key, so this is small. */
const UNACKNOWLEDGED_BYTES = 32 * 1024;

/** Past the first, or past the second for longer than the time, the viewer is skipped ahead. */
const MOST_QUEUED_BYTES = 256 * 1024;
const LAGGING_BYTES = 64 * 1024;
const LAGGING_MILLISECONDS = 80;

/** A chunk that follows another this closely waits for more, so that a redraw travels in one frame. */
const BATCH_MILLISECONDS = 2;

/** A flood is over when a stretch this long brings no more than this. */
const CALM_MILLISECONDS = 20;
const CALM_BYTES = 2048;

const GLIMPSE_MILLISECONDS = 100;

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
  private queue: PaneOutput[] = [];
  private queuedBytes = 0;
  private queuedSince = 0;
  private unacknowledged = 0;
  private sentAt = 0;
  private glimpsedAt = 0;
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
    const length = output.kind === "output" ? output.bytes.length : 1;
    if (this.isSkipping) {
      this.skippedBytes += length;
      return;
    }

    if (this.queue.length === 0) {
      this.queuedSince = performance.now();
    }
    this.queue.push(output);
    this.queuedBytes += length;
    if (this.hasFallenBehind()) {
      this.startSkipping();
    } else if (performance.now() - this.sentAt >= BATCH_MILLISECONDS) {
      this.sendQueued();
    } else {
      this.later(BATCH_MILLISECONDS);
    }
  }

  acknowledge(count: number): void {
    this.unacknowledged = Math.max(this.unacknowledged - count, 0);
    this.sendQueued();
  }

  /** Whoever has just pressed a key is waiting to see what came of it. */
  noteInput(): void {
    this.glimpsedAt = 0;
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
    if (this.queuedBytes <= LAGGING_BYTES) {
      return false;
    }
    const isLagging = this.isVisible && performance.now() - this.queuedSince > LAGGING_MILLISECONDS;
    return isLagging || this.queuedBytes > MOST_QUEUED_BYTES;
  }

  private startSkipping(): void {
    this.isSkipping = true;
    this.skippedBytes = this.queuedBytes;
    this.queue = [];
    this.queuedBytes = 0;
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
    const isReady = this.isVisible && !this.awaitsSnapshot && this.unacknowledged === 0;
    this.skippedBytes = 0;

    if (isReady && isCalm) {
      this.sendSnapshot("scrollback");
      return;
    }
    if (isReady && performance.now() - this.glimpsedAt >= GLIMPSE_MILLISECONDS) {
      this.glimpsedAt = performance.now();
      this.sendSnapshot("screen");
    }
    this.later(CALM_MILLISECONDS);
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
      this.unacknowledged += snapshot.bytes.length;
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

    while (this.queue.length > 0 && this.unacknowledged < UNACKNOWLEDGED_BYTES) {
      const next = this.queue[0];
      if (next?.kind === "size") {
        this.queue.shift();
        this.queuedBytes--;
        this.send({ kind: "size", channel: this.channel, size: next.size });
      } else {
        const bytes = this.takeBytes();
        this.unacknowledged += bytes.length;
        this.sentAt = performance.now();
        this.send({ kind: "output", channel: this.channel, bytes });
      }
    }
  }

  /** Half a window at a time, so that the viewer parses one frame while the next travels. */
  private takeBytes(): Uint8Array {
    const chunks: Uint8Array[] = [];
    let length = 0;
    for (const next of this.queue) {
      if (next.kind !== "output" || length >= UNACKNOWLEDGED_BYTES / 2) {
        break;
      }
      chunks.push(next.bytes);
      length += next.bytes.length;
    }

    this.queue.splice(0, chunks.length);
    this.queuedBytes -= length;
    return Buffer.concat(chunks, length);
  }
}
