/** How a text file was saved, so that it can be written back the same way. */
export type Encoding = "utf-8" | "utf-8-bom" | "utf-16le" | "utf-16be";

export interface DecodedText {
  readonly text: string;
  readonly encoding: Encoding;
  /** False if some bytes made no sense, and `text` has U+FFFD in their place. */
  readonly isWhole: boolean;
}

const BYTE_ORDER_MARKS: ReadonlyArray<readonly [Encoding, ReadonlyArray<number>]> = [
  ["utf-8-bom", [0xef, 0xbb, 0xbf]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
];

/** Reads UTF-8, or what a byte order mark names: Windows PowerShell saves UTF-16. */
export function decodeText(bytes: Uint8Array): DecodedText {
  const marked = BYTE_ORDER_MARKS.find(([, mark]) => mark.every((byte, index) => bytes[index] === byte));
  const encoding = marked?.[0] ?? "utf-8";
  const label = encoding === "utf-8-bom" ? "utf-8" : encoding;
  try {
    return { text: new TextDecoder(label, { fatal: true }).decode(bytes), encoding, isWhole: true };
  } catch {
    return { text: new TextDecoder(label).decode(bytes), encoding, isWhole: false };
  }
}

export function encodeText(text: string, encoding: Encoding): Uint8Array {
  const marked = encoding === "utf-8" ? text : `\ufeff${text}`;
  if (encoding === "utf-8" || encoding === "utf-8-bom") {
    return new TextEncoder().encode(marked);
  }

  const view = new DataView(new ArrayBuffer(marked.length * 2));
  for (let index = 0; index < marked.length; index++) {
    view.setUint16(index * 2, marked.charCodeAt(index), encoding === "utf-16le");
  }
  return new Uint8Array(view.buffer);
}
