import type { PaneOutput } from "../../services/Panes.ts";

const NEWLINE = 0x0a;

/** A new line costs a window as much as this many bytes, so `yes` is far heavier than its size. */
const LINE_WEIGHT = 64;

function weightOf(bytes: Uint8Array): number {
  let weight = bytes.length;
  for (const byte of bytes) {
    if (byte === NEWLINE) {
      weight += LINE_WEIGHT;
    }
  }
  return weight;
}

/** How many of the bytes fit within the weight. */
function lengthWithin(bytes: Uint8Array, limit: number): number {
  let length = 0;
  for (let weight = 0; length < bytes.length && weight < limit; length++) {
    weight += bytes[length] === NEWLINE ? LINE_WEIGHT + 1 : 1;
  }
  return length;
}

/** Output that waits to be sent to one viewer, and what has been sent but not yet parsed there. */
export class ViewerQueue {
  waitingBytes = 0;
  waitingWeight = 0;
  unacknowledgedWeight = 0;
  private waiting: PaneOutput[] = [];
  private readonly sent: Array<{ unacknowledged: number; readonly weight: number }> = [];

  get isEmpty(): boolean {
    return this.waiting.length === 0;
  }

  push(output: PaneOutput): void {
    this.waiting.push(output);
    this.count(output, 1);
  }

  /** A change of size, or output of up to about this weight. */
  take(limit: number): PaneOutput {
    const chunks: Uint8Array[] = [];
    const weightBefore = this.waitingWeight;

    for (let next = this.waiting[0]; next !== undefined; next = this.waiting[0]) {
      const room = limit - (weightBefore - this.waitingWeight);
      if (room <= 0 || (next.kind === "size" && chunks.length > 0)) {
        break;
      }
      if (next.kind === "size") {
        this.waiting.shift();
        this.count(next, -1);
        return next;
      }

      const bytes = next.bytes.subarray(0, lengthWithin(next.bytes, room));
      const rest = next.bytes.subarray(bytes.length);
      this.waiting.splice(0, 1, ...(rest.length > 0 ? [{ kind: "output", bytes: rest } as const] : []));
      this.count({ kind: "output", bytes }, -1);
      chunks.push(bytes);
    }
    return { kind: "output", bytes: Buffer.concat(chunks) };
  }

  dropWaiting(): void {
    this.waiting = [];
    this.waitingBytes = 0;
    this.waitingWeight = 0;
  }

  noteSent(bytes: Uint8Array): void {
    const weight = weightOf(bytes);
    this.sent.push({ unacknowledged: bytes.length, weight });
    this.unacknowledgedWeight += weight;
  }

  acknowledge(count: number): void {
    let left = count;
    for (let oldest = this.sent[0]; oldest !== undefined; oldest = this.sent[0]) {
      if (left < oldest.unacknowledged) {
        oldest.unacknowledged -= left;
        return;
      }
      left -= oldest.unacknowledged;
      this.unacknowledgedWeight -= oldest.weight;
      this.sent.shift();
    }
  }

  private count(output: PaneOutput, sign: 1 | -1): void {
    this.waitingBytes += sign * (output.kind === "output" ? output.bytes.length : 1);
    this.waitingWeight += sign * (output.kind === "output" ? weightOf(output.bytes) : 1);
  }
}
