/**
 * The private parts of xterm.js that the mirror uses. The public API reads a cell at a time, which
 * doubles the cost of a flood, and it hides state that a snapshot must carry. The version is pinned,
 * and the snapshot property test fails if any of this moves.
 */
import type { Terminal } from "@xterm/headless";

/** A cell is three words of `Row._data`: content, foreground and background. */
export const CELL_WORDS = 3;

export const Content = { codePoint: 0x1fffff, combined: 0x200000, any: 0x3fffff, widthShift: 22 } as const;

export const Color = {
  mode: 0x3000000,
  palette16: 0x1000000,
  palette256: 0x2000000,
  rgb: 0x3000000,
  modeAndValue: 0x3ffffff,
} as const;

export const ForegroundFlag = {
  inverse: 0x4000000,
  bold: 0x8000000,
  underline: 0x10000000,
  blink: 0x20000000,
  invisible: 0x40000000,
  strikethrough: 0x80000000,
} as const;

export const BackgroundFlag = {
  italic: 0x4000000,
  dim: 0x8000000,
  extended: 0x10000000,
  protected: 0x20000000,
  overline: 0x40000000,
} as const;

export const UNDERLINE_STYLE_MASK = 0x1c000000;
export const UNDERLINE_STYLE_SHIFT = 26;

export interface ExtendedAttributes {
  /** The underline's style and colour. */
  readonly _ext: number;
  readonly urlId: number;
}

interface Attributes {
  readonly fg: number;
  readonly bg: number;
  readonly extended: ExtendedAttributes;
}

export interface Row {
  readonly _data: Uint32Array;
  readonly _combined: Readonly<Record<number, string>>;
  readonly _extendedAttrs: Readonly<Record<number, ExtendedAttributes | undefined>>;
  readonly length: number;
  readonly isWrapped: boolean;
  translateToString(trimRight: boolean, start?: number, end?: number): string;
}

/** Compared by identity only. Undefined is US ASCII. */
export type Charset = object | undefined;

export interface RowBuffer {
  readonly lines: { readonly length: number; readonly isFull: boolean; get(index: number): Row };
  /** How many rows of scrollback are above the screen. */
  readonly ybase: number;
  x: number;
  readonly y: number;
  readonly scrollTop: number;
  readonly scrollBottom: number;
  readonly tabs: Readonly<Record<number, boolean | undefined>>;
  readonly savedX: number;
  savedY: number;
  readonly savedCurAttrData: Attributes;
  readonly savedCharset: Charset;
}

export const ColorRequest = { report: 0, set: 1, restore: 2 } as const;
export const SpecialColor = { foreground: 256, background: 257, cursor: 258 } as const;

export type Rgb = readonly [number, number, number];

export interface ColorEvent {
  readonly type: number;
  readonly index?: number;
  readonly color?: Rgb;
}

export interface Link {
  readonly id?: string;
  readonly uri: string;
}

export interface Core {
  readonly _bufferService: {
    readonly cols: number;
    readonly buffers: { readonly normal: RowBuffer; readonly alt: RowBuffer; readonly active: RowBuffer };
    scroll(eraseAttributes: unknown, isWrapped?: boolean): void;
  };
  readonly _inputHandler: {
    /** Synchronous, as long as no handler returns a promise. */
    parse(data: Uint8Array | string): void;
    print(codePoints: Uint32Array, start: number, end: number): void;
    onColor(listener: (events: ReadonlyArray<ColorEvent>) => void): unknown;
    readonly _curAttrData: Attributes;
    readonly _windowTitle: string;
    readonly _parser: {
      /** Zero between sequences. */
      readonly currentState: number;
      /** Not zero when the last thing parsed was text, which a combining mark would then join. */
      precedingJoinState: number;
      reset(): void;
    };
  };
  readonly _charsetService: {
    readonly charset: Charset;
    readonly glevel: number;
    readonly _charsets: ReadonlyArray<Charset>;
  };
  readonly _oscLinkService: { getLinkData(id: number): Link | undefined };
  readonly coreService: {
    readonly isCursorHidden: boolean;
    readonly modes: { readonly insertMode: boolean };
    readonly decPrivateModes: {
      readonly cursorStyle: "block" | "underline" | "bar" | undefined;
      readonly cursorBlink: boolean | undefined;
    };
  };
  readonly coreMouseService: { readonly activeEncoding: "DEFAULT" | "SGR" | "SGR_PIXELS" };
}

export function coreOf(terminal: Terminal): Core {
  return (terminal as unknown as { _core: Core })._core;
}
