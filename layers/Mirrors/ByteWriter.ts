const INITIAL_BYTES = 1024;

/** Room for the longest run of bytes that is written after one call to `reserve`. */
const SMALL_WRITE_BYTES = 16;

/** A growing buffer. Each line of a flood is encoded through one, so it makes no strings. */
export class ByteWriter {
  bytes: Buffer = Buffer.allocUnsafeSlow(INITIAL_BYTES);
  length = 0;

  reserve(count: number): void {
    if (this.length + count <= this.bytes.length) {
      return;
    }
    const grown = Buffer.allocUnsafeSlow(Math.max(this.bytes.length * 2, this.length + count));
    this.bytes.copy(grown, 0, 0, this.length);
    this.bytes = grown;
  }

  byte(value: number): void {
    this.reserve(1);
    this.bytes[this.length++] = value;
  }

  /** For short ASCII text, where a loop is quicker than a call into the runtime. */
  ascii(text: string): void {
    this.reserve(text.length);
    for (let index = 0; index < text.length; index++) {
      this.bytes[this.length++] = text.charCodeAt(index);
    }
  }

  text(text: string): void {
    this.reserve(text.length * 3);
    this.length += this.bytes.write(text, this.length);
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** Writes `;` and a number below 1,000. */
  parameter(value: number): void {
    this.reserve(SMALL_WRITE_BYTES);
    const { bytes } = this;
    bytes[this.length++] = 0x3b;
    if (value >= 100) {
      bytes[this.length++] = 0x30 + Math.floor(value / 100);
    }
    if (value >= 10) {
      bytes[this.length++] = 0x30 + (Math.floor(value / 10) % 10);
    }
    bytes[this.length++] = 0x30 + (value % 10);
  }

  codePoint(code: number): void {
    this.reserve(SMALL_WRITE_BYTES);
    const { bytes } = this;
    if (code < 0x80) {
      bytes[this.length++] = code;
      return;
    }

    if (code < 0x800) {
      bytes[this.length++] = 0xc0 | (code >> 6);
    } else if (code < 0x10000) {
      bytes[this.length++] = 0xe0 | (code >> 12);
      bytes[this.length++] = 0x80 | ((code >> 6) & 0x3f);
    } else {
      bytes[this.length++] = 0xf0 | (code >> 18);
      bytes[this.length++] = 0x80 | ((code >> 12) & 0x3f);
      bytes[this.length++] = 0x80 | ((code >> 6) & 0x3f);
    }
    bytes[this.length++] = 0x80 | (code & 0x3f);
  }

  /** What has been written. It is overwritten by the first write after `length` is reset. */
  view(): Buffer {
    return this.bytes.subarray(0, this.length);
  }
}
