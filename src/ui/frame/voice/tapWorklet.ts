// Runs on the audio thread, and hands the page what the microphone hears. The DOM's types leave it out.
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

/** About 20 ms. The audio thread's own blocks of 128 would be hundreds of messages a second. */
const CHUNK_SAMPLES = 1024;

class Tap extends AudioWorkletProcessor {
  #chunk = new Float32Array(CHUNK_SAMPLES);
  #filled = 0;

  process(inputs: Float32Array[][]): boolean {
    for (const sample of inputs[0]?.[0] ?? []) {
      this.#chunk[this.#filled++] = sample;
      if (this.#filled === CHUNK_SAMPLES) {
        this.port.postMessage(this.#chunk);
        this.#filled = 0;
      }
    }
    return true;
  }
}

registerProcessor("tap", Tap);

export {};
