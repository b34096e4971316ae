/** Below this, about -40 dB, a sound is the room, however quiet the room has been. */
const QUIETEST_SPEECH = 0.01;
const SPEECH_OVER_ROOM = 3;
/** A key's click is shorter. */
const SHORTEST_SPEECH_SECONDS = 0.2;
/** A word begins before it is loud. */
const LEAD_IN_SECONDS = 0.6;
/** The room's level falls to a quiet moment at once, and takes about this long to rise to a steady noise. */
const ROOM_RISE_SECONDS = 20;

/** The root of the mean square. */
export function loudnessOf(samples: Float32Array): number {
  const energy = samples.reduce((sum, sample) => sum + sample * sample, 0);
  return Math.sqrt(energy / Math.max(1, samples.length));
}

/** Gathers sound, and tells speech from the silence around it. Its time is that of the samples. */
export class Utterance {
  readonly sampleRate: number;
  #chunks: Float32Array[] = [];
  #length = 0;
  #room = 0;
  #speechSeconds = 0;
  #quietSeconds = 0;
  #wordlessSeconds = 0;

  constructor(sampleRate: number) {
    this.sampleRate = sampleRate;
  }

  get seconds(): number {
    return this.#length / this.sampleRate;
  }

  get hasSpeech(): boolean {
    return this.#speechSeconds >= SHORTEST_SPEECH_SECONDS;
  }

  /** Since the last loud moment. */
  get quietSeconds(): number {
    return this.#quietSeconds;
  }

  /** Since the last utterance that held words. A noise, which ends a silence, does not end this. */
  get wordlessSeconds(): number {
    return this.#wordlessSeconds;
  }

  /** What follows one that held no words. It knows the room, so the same hum is not taken for speech again. */
  afterNoise(): Utterance {
    const next = new Utterance(this.sampleRate);
    next.#room = this.#room;
    next.#wordlessSeconds = this.#wordlessSeconds;
    return next;
  }

  add(chunk: Float32Array): void {
    const seconds = chunk.length / this.sampleRate;
    const loudness = loudnessOf(chunk);
    const isLoud = loudness > Math.max(QUIETEST_SPEECH, this.#room * SPEECH_OVER_ROOM);

    this.#room = Math.min(loudness, this.#room + (loudness * seconds) / ROOM_RISE_SECONDS);
    this.#speechSeconds += isLoud ? seconds : 0;
    this.#quietSeconds = isLoud ? 0 : this.#quietSeconds + seconds;
    this.#wordlessSeconds += seconds;
    this.#chunks.push(chunk);
    this.#length += chunk.length;
  }

  /** While nobody has spoken, forgets all but the last moment, and any stray click. */
  dropLeadingSilence(): void {
    if (this.hasSpeech || this.#quietSeconds < LEAD_IN_SECONDS) {
      return;
    }
    this.#speechSeconds = 0;
    while (this.seconds > LEAD_IN_SECONDS) {
      this.#length -= this.#chunks.shift()?.length ?? 0;
    }
  }

  samples(): Float32Array<ArrayBuffer> {
    const all = new Float32Array(this.#length);
    let offset = 0;
    for (const chunk of this.#chunks) {
      all.set(chunk, offset);
      offset += chunk.length;
    }
    return all;
  }
}
