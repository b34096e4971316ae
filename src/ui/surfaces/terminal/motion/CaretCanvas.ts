import type { IBufferCell, Terminal } from "@xterm/xterm";
import { type Box, LONGEST_TRAIL, type Point, trailOutline } from "../../../../domain/motion/comet.ts";
import { onDevicePixel } from "../../../kit/onDevicePixel.ts";
import { cellSize, cursorColors, screenOf } from "./xtermInternals.ts";

export interface CaretPicture {
  /** The top left of the cell that the caret fills, in pixels from that of the screen. */
  readonly place: Point;
  /** From there to the end of the trail. */
  readonly lag: Point;
  /** 2 on a wide character. */
  readonly columns: number;
  readonly opacity: number;
  readonly trailOpacity: number;
}

const STROKE = 2;
const MARGIN = 2;

/** A canvas just large enough for the caret and its longest trail, which follows them about the screen. */
export class CaretCanvas {
  readonly #terminal: Terminal;
  readonly #canvas = document.createElement("canvas");
  // Kept off the GPU: a texture costs more to set up each frame than these few pixels do to fill.
  readonly #context = this.#canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  #frame: Box = { x: 0, y: 0, width: 0, height: 0 };
  #pixelRatio = 0;
  #font = { name: "", ascent: 0, descent: 0 };

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
    this.#canvas.className = "caret";
    this.#canvas.hidden = true;
    this.#canvas.ariaHidden = "true";
    screenOf(terminal).append(this.#canvas);
  }

  hide(): void {
    this.#canvas.toggleAttribute("hidden", true);
  }

  dispose(): void {
    this.#canvas.remove();
  }

  paint(picture: CaretPicture): void {
    const context = this.#context;
    const head = this.#headOf(picture);
    const { fill, ink } = cursorColors(this.#terminal);
    this.#cover(head, picture.lag);
    this.#canvas.toggleAttribute("hidden", false);

    const { x, y, width, height } = this.#frame;
    const ratio = this.#pixelRatio;
    context.setTransform(ratio, 0, 0, ratio, -x * ratio, -y * ratio);
    context.clearRect(x, y, width, height);
    if (picture.trailOpacity > 0 && Math.hypot(picture.lag.x, picture.lag.y) > 1) {
      this.#paintTrail(head, picture, fill);
    }

    // A block stays opaque as it fades, or the character beneath would muddy the one drawn on it.
    const isBlock = this.#terminal.options.cursorStyle === "block";
    if (isBlock) {
      this.#fill(head, ink, 1);
    }
    this.#fill(head, fill, picture.opacity);
    if (isBlock) {
      this.#paintCharacters(head, ink);
    }
  }

  #headOf({ place, columns }: CaretPicture): Box {
    const cell = cellSize(this.#terminal);
    const { x, y } = place;
    const width = onDevicePixel(cell.width * columns);
    const stroke = onDevicePixel(STROKE);
    switch (this.#terminal.options.cursorStyle) {
      case "bar":
        return { x, y, width: stroke, height: cell.height };
      case "underline":
        return { x, y: y + cell.height - stroke, width, height: stroke };
      default:
        return { x, y, width, height: cell.height };
    }
  }

  /** The canvas moves only when the shape would leave it, so most keystrokes change no style. */
  #cover(head: Box, lag: Point): void {
    const left = head.x + Math.min(0, lag.x);
    const top = head.y + Math.min(0, lag.y);
    const right = left + head.width + Math.abs(lag.x);
    const bottom = top + head.height + Math.abs(lag.y);

    const isResized = this.#fit(lag);
    const { x, y, width, height } = this.#frame;
    if (isResized || left < x || top < y || right > x + width || bottom > y + height) {
      const corner = {
        x: onDevicePixel((left + right - width) / 2),
        y: onDevicePixel((top + bottom - height) / 2),
      };
      this.#frame = { ...corner, width, height };
      this.#canvas.style.transform = `translate(${corner.x}px, ${corner.y}px)`;
    }
  }

  /** Each frame copies the whole canvas, so it is one row high unless the trail crosses rows. */
  #fit(lag: Point): boolean {
    const canvas = this.#canvas;
    const cell = cellSize(this.#terminal);
    const inDevicePixels = (pixels: number) => Math.ceil((pixels + 2 * MARGIN) * devicePixelRatio);
    const width = inDevicePixels(LONGEST_TRAIL + 2 * cell.width);
    const height = inDevicePixels(cell.height + (lag.y === 0 ? 0 : LONGEST_TRAIL));
    if (canvas.width === width && canvas.height === height && this.#pixelRatio === devicePixelRatio) {
      return false;
    }

    this.#pixelRatio = devicePixelRatio;
    this.#frame = { ...this.#frame, width: width / devicePixelRatio, height: height / devicePixelRatio };
    canvas.width = width;
    canvas.height = height;
    canvas.style.width = `${this.#frame.width}px`;
    canvas.style.height = `${this.#frame.height}px`;
    // A canvas forgets its font with its size.
    this.#font = { ...this.#font, name: "" };
    return true;
  }

  #fill({ x, y, width, height }: Box, color: string, opacity: number): void {
    this.#context.globalAlpha = opacity;
    this.#context.fillStyle = color;
    this.#context.fillRect(x, y, width, height);
  }

  #paintTrail(head: Box, { lag, trailOpacity }: CaretPicture, color: string): void {
    const context = this.#context;
    const [x, y] = [head.x + head.width / 2, head.y + head.height / 2];
    const fade = context.createLinearGradient(x, y, x + lag.x, y + lag.y);
    fade.addColorStop(0, color);
    fade.addColorStop(1, `${color.slice(0, "#rrggbb".length)}20`);

    context.globalAlpha = trailOpacity;
    context.fillStyle = fade;
    context.beginPath();
    for (const corner of trailOutline(head, lag)) {
      context.lineTo(corner.x, corner.y);
    }
    context.fill();
  }

  /** Whatever the block covers, on its way too, shows on it in reverse. So it never hides what was just typed. */
  #paintCharacters(head: Box, color: string): void {
    const context = this.#context;
    const size = cellSize(this.#terminal);
    const buffer = this.#terminal.buffer.active;
    const clip = new Path2D();
    clip.rect(head.x, head.y, head.width, head.height);
    context.globalAlpha = 1;
    context.fillStyle = color;

    for (let row = Math.floor(head.y / size.height); row * size.height < head.y + head.height; row++) {
      const line = row >= 0 && row < this.#terminal.rows ? buffer.getLine(buffer.viewportY + row) : undefined;
      const first = Math.max(0, Math.floor(head.x / size.width));
      const start = line?.getCell(first)?.getWidth() === 0 ? first - 1 : first;
      for (let column = start; column * size.width < head.x + head.width; column++) {
        const cell = line?.getCell(column);
        if (cell?.getChars().trim() && !cell.isInvisible()) {
          const { ascent, descent } = this.#useFontOf(cell);
          const baseline = row * size.height + Math.floor((size.height - ascent - descent) / 2) + ascent;
          context.save();
          context.clip(clip);
          context.fillText(cell.getChars(), column * size.width, baseline);
          context.restore();
        }
      }
    }
  }

  /** Setting a canvas's font makes the page work out its styles, so it is done only for a new one. */
  #useFontOf(cell: IBufferCell): { readonly ascent: number; readonly descent: number } {
    const { fontFamily, fontSize, fontWeight, fontWeightBold } = this.#terminal.options;
    const style = `${cell.isItalic() ? "italic" : "normal"} ${cell.isBold() ? fontWeightBold : fontWeight}`;
    const name = `${style} ${fontSize}px ${fontFamily}`;
    if (name !== this.#font.name) {
      this.#context.font = name;
      const metrics = this.#context.measureText("M");
      this.#font = { name, ascent: metrics.fontBoundingBoxAscent, descent: metrics.fontBoundingBoxDescent };
    }
    return this.#font;
  }
}
