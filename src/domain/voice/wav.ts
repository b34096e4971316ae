import { clamp } from "../number/clamp.ts";

/** What speech models are trained on. */
export const SPEECH_SAMPLE_RATE = 16_000;

const HEADER_BYTES = 44;
const SAMPLE_BYTES = 2;
const LOUDEST = 0x7fff;

/** One channel of 16-bit PCM, from samples between -1 and 1. */
export function encodeWav(samples: Float32Array): Uint8Array {
  const dataBytes = samples.length * SAMPLE_BYTES;
  const bytes = new Uint8Array(HEADER_BYTES + dataBytes);
  const view = new DataView(bytes.buffer);
  const writeText = (offset: number, text: string) =>
    bytes.set(
      [...text].map((character) => character.charCodeAt(0)),
      offset,
    );

  writeText(0, "RIFF");
  view.setUint32(4, bytes.length - 8, true);
  writeText(8, "WAVEfmt ");
  view.setUint32(16, 16, true); // The length of this chunk.
  view.setUint16(20, 1, true); // PCM.
  view.setUint16(22, 1, true); // Channels.
  view.setUint32(24, SPEECH_SAMPLE_RATE, true);
  view.setUint32(28, SPEECH_SAMPLE_RATE * SAMPLE_BYTES, true);
  view.setUint16(32, SAMPLE_BYTES, true);
  view.setUint16(34, SAMPLE_BYTES * 8, true);
  writeText(36, "data");
  view.setUint32(40, dataBytes, true);

  samples.forEach((sample, index) => {
    const clipped = clamp(sample, -1, 1);
    view.setInt16(HEADER_BYTES + index * SAMPLE_BYTES, Math.round(clipped * LOUDEST), true);
  });
  return bytes;
}
