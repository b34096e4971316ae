import type { Core } from "./xtermInternals.ts";

const ESCAPE = 0x1b;

/** In UTF-8, the one-byte forms of DCS, SOS, CSI, OSC, PM and APC all follow this byte. */
const C1_LEAD = 0xc2;
const C1_INTRODUCERS = new Set([0x90, 0x98, 0x9b, 0x9d, 0x9e, 0x9f]);

/** A longer sequence is cut short, which still leaves a viewer's parser inside it. */
const LONGEST_SEQUENCE_BYTES = 1024 * 1024;

export const NOTHING_UNFINISHED: Uint8Array = new Uint8Array(0);

/**
 * The bytes that put another parser where this one is after `parsed`: none between sequences, and
 * otherwise the start of the sequence that the end of `parsed` has cut.
 */
export function findUnfinished(core: Core, before: Uint8Array, parsed: Uint8Array): Uint8Array {
  if (core._inputHandler._parser.currentState === 0) {
    return NOTHING_UNFINISHED;
  }
  if (before.length >= LONGEST_SEQUENCE_BYTES && !parsed.includes(ESCAPE)) {
    return before;
  }

  const stream = before.length === 0 ? parsed : Buffer.concat([before, parsed]);
  const start = lastIntroducer(stream);
  const sequence = stream.subarray(start, start + LONGEST_SEQUENCE_BYTES);

  // A control character inside a sequence takes effect at once, and must not do so a second time.
  return Uint8Array.from(sequence).filter((byte) => byte >= 0x20 || byte === ESCAPE);
}

function lastIntroducer(stream: Uint8Array): number {
  for (let index = stream.length - 1; index > 0; index--) {
    const byte = stream[index];
    if (byte === ESCAPE || (byte === C1_LEAD && C1_INTRODUCERS.has(stream[index + 1] ?? 0))) {
      return index;
    }
  }
  return 0;
}
