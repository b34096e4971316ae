const NOTHING: Uint8Array = new Uint8Array(0);

/** xterm.js keeps a parse buffer of four times the largest piece that it has been given. */
const PIECE_BYTES = 16 * 1024;

/** Where to cut, at or just before `end`, so that no UTF-8 character is left incomplete. */
function boundaryAt(bytes: Uint8Array, end: number): number {
  for (let back = 1; back <= 3; back++) {
    const byte = bytes[end - back] ?? 0;
    if (byte < 0x80) {
      return end;
    }
    if (byte >= 0xc0) {
      const length = byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2;
      return back < length ? end - back : end;
    }
  }
  return end;
}

/**
 * Cuts a stream only between characters. xterm.js 6.0 drops one that is cut after a byte of 0x80,
 * such as a dash, an ellipsis or the joiner inside an emoji.
 */
export class WholeCharacters {
  /** The start of a character whose end has not come yet. */
  held = NOTHING;

  pieces(chunk: Uint8Array): Uint8Array[] {
    let bytes = chunk;
    if (this.held.length > 0) {
      bytes = new Uint8Array(this.held.length + chunk.length);
      bytes.set(this.held);
      bytes.set(chunk, this.held.length);
    }

    const end = boundaryAt(bytes, bytes.length);
    this.held = end === bytes.length ? NOTHING : Uint8Array.from(bytes.subarray(end));

    const pieces: Uint8Array[] = [];
    for (let start = 0; start < end; ) {
      const next = end - start > PIECE_BYTES ? boundaryAt(bytes, start + PIECE_BYTES) : end;
      pieces.push(bytes.subarray(start, next));
      start = next;
    }
    return pieces;
  }

  /** For a stream that starts afresh, as with a snapshot. */
  reset(): void {
    this.held = NOTHING;
  }
}
