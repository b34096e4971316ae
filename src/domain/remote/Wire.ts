import { describeBytes, limits } from "../limits.ts";
import { FRAME_MARK } from "./protocol.ts";

const BEAT_SECONDS = 3;

export interface WireEnds {
  write(text: string): void;
  onLine(line: string): void;
  onFrame(encoded: Uint8Array): void;
  /** Nothing more is taken or sent. */
  onBroken(reason: string): void;
}

/** One end of a link: its lines and its heartbeat. */
export class Wire {
  readonly #ends: WireEnds;
  #pieces: string[] = [];
  #length = 0;
  /** Beats are counted, and not time: a host that was itself held up or asleep has not been listening. */
  #silentBeats = 0;
  #timer: ReturnType<typeof setInterval> | undefined;
  #isClosed = false;

  constructor(ends: WireEnds) {
    this.#ends = ends;
  }

  startBeating(): void {
    this.#timer = setInterval(() => {
      this.#write("");
      if (++this.#silentBeats * BEAT_SECONDS > limits.linkSilenceSeconds) {
        this.#break(`Nothing was heard for ${limits.linkSilenceSeconds} s.`);
      }
    }, BEAT_SECONDS * 1000);
  }

  /** False for a message that is too long to be taken, which is then not sent. */
  send(message: object): boolean {
    const line = JSON.stringify(message);
    const fits = line.length <= limits.linkMessageBytes;
    if (fits) {
      this.#write(line);
    }
    return fits;
  }

  sendFrame(encoded: Uint8Array): void {
    this.#write(FRAME_MARK + Buffer.from(encoded).toString("base64"));
  }

  take(text: string): void {
    this.#silentBeats = 0;
    const parts = text.split("\n");
    for (const [index, part] of parts.entries()) {
      if (this.#isClosed) {
        return;
      }
      this.#pieces.push(part);
      this.#length += part.length;
      if (this.#length > limits.linkMessageBytes) {
        this.#break(`A message was over the limit of ${describeBytes(limits.linkMessageBytes)}.`);
      } else if (index < parts.length - 1) {
        this.#finishLine();
      }
    }
  }

  close(): void {
    this.#isClosed = true;
    clearInterval(this.#timer);
  }

  #finishLine(): void {
    const line = this.#pieces.join("");
    this.#pieces = [];
    this.#length = 0;
    if (line.startsWith(FRAME_MARK)) {
      this.#ends.onFrame(Buffer.from(line.slice(FRAME_MARK.length), "base64"));
    } else if (line !== "") {
      this.#ends.onLine(line);
    }
  }

  #write(line: string): void {
    if (!this.#isClosed) {
      this.#ends.write(`${line}\n`);
    }
  }

  #break(reason: string): void {
    this.close();
    this.#ends.onBroken(reason);
  }
}
