import { limits } from "../../src/domain/limits.ts";

/** Keeps the host quiet beside a program that never reads, and is too short for anyone to notice. */
const LONGEST_RETRY_MILLISECONDS = 50;

/** Gives how many bytes the terminal took, which is 0 while it is full. Throws if it will never take more. */
export type WriteSome = (bytes: Uint8Array) => number;

/**
 * Input that a program has not read yet. node-pty's own queue has no bound, spins while the terminal
 * is full, and may write once more after a close, when the descriptor can already be another pane's.
 */
export class InputQueue {
  readonly #writeSome: WriteSome;
  #chunks: Uint8Array[] = [];
  #waitingBytes = 0;
  #lastProgressAt = 0;
  #cancelRetry: (() => void) | undefined;

  constructor(writeSome: WriteSome) {
    this.#writeSome = writeSome;
  }

  /** What would take it past its limit is refused whole, and gives false. */
  push(bytes: Uint8Array): boolean {
    if (this.#waitingBytes + bytes.length > limits.unreadInputBytes) {
      return false;
    }
    this.#chunks.push(bytes);
    this.#waitingBytes += bytes.length;
    if (this.#cancelRetry === undefined) {
      this.#lastProgressAt = performance.now();
      this.#flush();
    }
    return true;
  }

  clear(): void {
    this.#cancelRetry?.();
    this.#cancelRetry = undefined;
    this.#chunks = [];
    this.#waitingBytes = 0;
  }

  #flush(): void {
    this.#cancelRetry = undefined;
    try {
      this.#writeWhatFits();
    } catch {
      // The program's side has closed.
      this.clear();
    }
    if (this.#chunks.length > 0) {
      this.#retryLater();
    }
  }

  #writeWhatFits(): void {
    for (let chunk = this.#chunks[0]; chunk !== undefined; chunk = this.#chunks[0]) {
      const written = this.#writeSome(chunk);
      this.#waitingBytes -= written;
      if (written > 0) {
        this.#lastProgressAt = performance.now();
      }
      if (written < chunk.length) {
        this.#chunks[0] = chunk.subarray(written);
        return;
      }
      this.#chunks.shift();
    }
  }

  /** A program that is reading gets a paste at full speed. The longer it is not, the rarer the tries. */
  #retryLater(): void {
    const pause = Math.min((performance.now() - this.#lastProgressAt) / 2, LONGEST_RETRY_MILLISECONDS);
    if (pause < 1) {
      const immediate = setImmediate(() => this.#flush());
      this.#cancelRetry = () => clearImmediate(immediate);
    } else {
      const timer = setTimeout(() => this.#flush(), pause);
      this.#cancelRetry = () => clearTimeout(timer);
    }
  }
}
