import type { ByteWriter } from "./ByteWriter.ts";
import {
  BackgroundFlag,
  CELL_WORDS,
  Color,
  type ExtendedAttributes,
  ForegroundFlag,
  type Link,
  type Row,
  UNDERLINE_STYLE_MASK,
  UNDERLINE_STYLE_SHIFT,
} from "./xtermInternals.ts";

const FOREGROUND_CODES: ReadonlyArray<readonly [flag: number, code: number]> = [
  [ForegroundFlag.bold, 1],
  [ForegroundFlag.blink, 5],
  [ForegroundFlag.inverse, 7],
  [ForegroundFlag.invisible, 8],
  [ForegroundFlag.strikethrough, 9],
];

const BACKGROUND_CODES: ReadonlyArray<readonly [flag: number, code: number]> = [
  [BackgroundFlag.dim, 2],
  [BackgroundFlag.italic, 3],
  [BackgroundFlag.overline, 53],
];

const FOREGROUND = 30;
const BACKGROUND = 40;
const UNDERLINE = 50;

/** Writes the sequences that take a terminal from one set of text attributes to the next. */
export class Pen {
  foreground = 0;
  background = 0;
  private underline = 0;
  private link = 0;
  private readonly writer: ByteWriter;
  private readonly findLink: (id: number) => Link | undefined;

  constructor(writer: ByteWriter, findLink: (id: number) => Link | undefined) {
    this.writer = writer;
    this.findLink = findLink;
  }

  reset(): void {
    this.set(0, 0, undefined);
  }

  setFromCell(row: Row, column: number): void {
    const foreground = row._data[column * CELL_WORDS + 1] as number;
    const background = row._data[column * CELL_WORDS + 2] as number;
    this.set(
      foreground,
      background,
      background & BackgroundFlag.extended ? row._extendedAttrs[column] : undefined,
    );
  }

  set(signedForeground: number, background: number, extended: ExtendedAttributes | undefined): void {
    const foreground = signedForeground >>> 0;
    const underline = extended?._ext ?? 0;
    if (foreground !== this.foreground || background !== this.background || underline !== this.underline) {
      this.writeRendition(foreground, background, underline);
    }
    if ((background ^ this.background) & BackgroundFlag.protected) {
      this.writer.ascii(background & BackgroundFlag.protected ? '\x1b[1"q' : '\x1b[0"q');
    }

    const link = extended?.urlId ?? 0;
    if (link !== this.link) {
      this.writeLink(link);
    }

    this.foreground = foreground;
    this.background = background;
    this.underline = underline;
    this.link = link;
  }

  private writeRendition(foreground: number, background: number, underline: number): void {
    const { writer } = this;
    writer.ascii("\x1b[0");
    if (foreground > Color.modeAndValue || background > Color.modeAndValue) {
      this.writeFlags(foreground, background, underline);
    }
    this.writeColor(foreground, FOREGROUND);
    this.writeColor(background, BACKGROUND);
    this.writeColor(underline, UNDERLINE);
    writer.ascii("m");

    // A reset of the rendition also takes protection away.
    this.background &= ~BackgroundFlag.protected;
  }

  private writeFlags(foreground: number, background: number, underline: number): void {
    for (const [flag, code] of FOREGROUND_CODES) {
      if (foreground & flag) {
        this.writer.parameter(code);
      }
    }
    for (const [flag, code] of BACKGROUND_CODES) {
      if (background & flag) {
        this.writer.parameter(code);
      }
    }
    if (foreground & ForegroundFlag.underline) {
      const style = (underline & UNDERLINE_STYLE_MASK) >> UNDERLINE_STYLE_SHIFT;
      this.writer.ascii(style > 1 ? `;4:${style}` : ";4");
    }
  }

  private writeColor(color: number, base: number): void {
    const { writer } = this;
    const index = color & 0xff;
    switch (color & Color.mode) {
      case Color.palette16:
        writer.parameter(index < 8 ? base + index : base + 60 + (index & 7));
        return;
      case Color.palette256:
        writer.parameter(base + 8);
        writer.parameter(5);
        writer.parameter(index);
        return;
      case Color.rgb:
        writer.parameter(base + 8);
        writer.parameter(2);
        writer.parameter((color >> 16) & 0xff);
        writer.parameter((color >> 8) & 0xff);
        writer.parameter(index);
        return;
    }
  }

  private writeLink(id: number): void {
    const link = id === 0 ? undefined : this.findLink(id);
    const parameters = link?.id === undefined ? "" : `id=${link.id}`;
    this.writer.text(`\x1b]8;${parameters};${link?.uri ?? ""}\x1b\\`);
  }
}
