/**
 * The terminal socket. One connection carries all of a window's panes, each on a channel whose
 * number the window picks. A frame is a kind byte, a 32-bit channel, then bytes or a little JSON.
 */
import type { Size } from "./screen.ts";

export type ViewerFrame =
  /** Opens a channel, shown. The host answers with a snapshot, or `gone`. `size` is what would fit. */
  | { readonly kind: "attach"; readonly channel: number; readonly pane: string; readonly size: Size }
  | { readonly kind: "detach"; readonly channel: number }
  /** A hidden channel gets nothing. Shown again, it gets what it missed, or a snapshot if that is much. */
  | { readonly kind: "visible"; readonly channel: number; readonly visible: boolean }
  /** What would fit now. The viewer resizes its terminal only when a `size` or snapshot says so. */
  | { readonly kind: "fit"; readonly channel: number; readonly size: Size }
  /** This many more bytes of `output` and `snapshot` frames have been parsed. */
  | { readonly kind: "ack"; readonly channel: number; readonly count: number }
  | { readonly kind: "input"; readonly channel: number; readonly bytes: Uint8Array };

export type HostFrame =
  | { readonly kind: "output"; readonly channel: number; readonly bytes: Uint8Array }
  /** Takes effect in order: after all earlier bytes have been parsed, and before any later ones. */
  | { readonly kind: "size"; readonly channel: number; readonly size: Size }
  /**
   * Replaces everything: resize to `size`, in order, then write `bytes`, which begin with a reset.
   * `firstLine` is the absolute number of its top line. A snapshot that is not `complete` is a
   * glimpse of a flood, without scrollback; a complete one follows when the flood ends.
   */
  | {
      readonly kind: "snapshot";
      readonly channel: number;
      readonly size: Size;
      readonly firstLine: number;
      readonly startsInsideLine: boolean;
      readonly complete: boolean;
      readonly bytes: Uint8Array;
    }
  /** The pane is closed, or never was. */
  | { readonly kind: "gone"; readonly channel: number };

type Frame = ViewerFrame | HostFrame;

const KINDS: ReadonlyArray<Frame["kind"]> = [
  "output",
  "input",
  "ack",
  "snapshot",
  "size",
  "fit",
  "attach",
  "detach",
  "visible",
  "gone",
];

/** The kind, the channel, and the length of the JSON that follows them. */
const HEADER_BYTES = 7;
const NO_BYTES = new Uint8Array(0);
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function encodeFrame(frame: Frame): Uint8Array<ArrayBuffer> {
  const { kind, channel, bytes = NO_BYTES, ...fields } = frame as Frame & { bytes?: Uint8Array };
  const json = kind === "output" || kind === "input" ? NO_BYTES : encoder.encode(JSON.stringify(fields));

  const encoded = new Uint8Array(HEADER_BYTES + json.length + bytes.length);
  const header = new DataView(encoded.buffer);
  header.setUint8(0, KINDS.indexOf(kind));
  header.setUint32(1, channel);
  header.setUint16(5, json.length);
  encoded.set(json, HEADER_BYTES);
  encoded.set(bytes, HEADER_BYTES + json.length);
  return encoded;
}

function decodeFrame(encoded: Uint8Array): Record<string, unknown> {
  const header = new DataView(encoded.buffer, encoded.byteOffset, encoded.byteLength);
  const jsonEnd = HEADER_BYTES + header.getUint16(5);
  const json = encoded.subarray(HEADER_BYTES, jsonEnd);
  const fields: object = json.length === 0 ? {} : JSON.parse(decoder.decode(json));

  return {
    ...fields,
    kind: KINDS[header.getUint8(0)],
    channel: header.getUint32(1),
    bytes: encoded.subarray(jsonEnd),
  };
}

export function decodeHostFrame(encoded: Uint8Array): HostFrame {
  return decodeFrame(encoded) as HostFrame;
}

/** Gives undefined for anything that is not a well-formed frame from a viewer. */
export function decodeViewerFrame(encoded: Uint8Array): ViewerFrame | undefined {
  try {
    const frame = decodeFrame(encoded) as ViewerFrame;
    return isWellFormed(frame) ? frame : undefined;
  } catch {
    return undefined;
  }
}

function isWellFormed(frame: ViewerFrame): boolean {
  switch (frame.kind) {
    case "attach":
      return typeof frame.pane === "string" && isSize(frame.size);
    case "fit":
      return isSize(frame.size);
    case "visible":
      return typeof frame.visible === "boolean";
    case "ack":
      return Number.isInteger(frame.count) && frame.count >= 0;
    case "detach":
    case "input":
      return true;
    default:
      return false;
  }
}

function isSize(size: Size): boolean {
  return Number.isInteger(size.columns) && Number.isInteger(size.rows);
}
