import type { Terminal } from "@xterm/xterm";
import {
  advanceComet,
  type Comet,
  cometAt,
  dipped,
  type Point,
  placeOf,
} from "../../../../domain/motion/comet.ts";
import { pulseDepth } from "../../../../domain/motion/pulse.ts";
import { onDevicePixel } from "../../../kit/onDevicePixel.ts";
import { animate } from "../../../kit/ticker.ts";
import { areEffectsShed, scaledSeconds } from "../../../state/motion.ts";
import { settings } from "../../../state/settings.ts";
import { CaretCanvas } from "./CaretCanvas.ts";
import { cellSize, cursorColors, nativeCursor } from "./xtermInternals.ts";

/** Programs hide the cursor while they redraw. One that hides it for longer means it. */
const BRIEF_HIDING_MS = 250;
const REST_BEFORE_PULSE_MS = 500;
/** How much of its colour the caret loses in a pulse. More, and the character on it is hard to read. */
const PULSE_FADE = 0.36;
/** Finer steps than these cannot be seen, and each costs a frame. */
const PULSE_LEVELS = 10;

interface Cursor extends Point {
  readonly columns: number;
  readonly character: string;
}

/** Draws a terminal's cursor in the renderer's place, from its making until `dispose`. */
export class Caret {
  readonly #terminal: Terminal;
  readonly #isFlooded: () => boolean;
  readonly #canvas: CaretCanvas;
  /** Null while there is no caret to see. */
  #shown: { cursor: Cursor; comet: Comet } | null = null;
  #pulsedFor: number | null = null;
  #lastPainted = "";
  #hiding: ReturnType<typeof setTimeout> | undefined;
  #resting: ReturnType<typeof setTimeout> | undefined;
  #stop = () => {};

  constructor(terminal: Terminal, isFlooded: () => boolean) {
    this.#terminal = terminal;
    this.#isFlooded = isFlooded;
    this.#canvas = new CaretCanvas(terminal);
    this.#replaceNativeCursor(true);
    this.stir();
  }

  /** Where it is drawn, in pixels from the screen's top left. */
  get place(): Point | null {
    return this.#shown && placeOf(this.#shown.comet.head);
  }

  /** Looks at the terminal in the next frame, which is the one that draws its text. */
  wake(): void {
    this.#stop = animate(this.#step);
  }

  /** The user is here. The caret is solid, and pulses once they pause. Output alone never starts a pulse. */
  stir(): void {
    this.#pulsedFor = null;
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => {
      this.#pulsedFor = 0;
      this.wake();
    }, REST_BEFORE_PULSE_MS);
  }

  dip(): void {
    if (this.#shown) {
      this.#shown.comet = dipped(this.#shown.comet);
      this.wake();
    }
  }

  /** It next appears where the cursor is, without gliding there. */
  forget(): void {
    this.#shown = null;
    this.#lastPainted = "";
    this.wake();
  }

  dispose(): void {
    this.#stop();
    clearTimeout(this.#hiding);
    clearTimeout(this.#resting);
    this.#canvas.dispose();
    this.#replaceNativeCursor(false);
  }

  #replaceNativeCursor(isReplaced: boolean): void {
    nativeCursor(this.#terminal).isReplaced = isReplaced;
    this.#terminal.refresh(0, this.#terminal.rows - 1);
  }

  readonly #step = (frameSeconds: number): boolean => {
    this.#follow();
    if (!this.#shown) {
      this.#pulsedFor = null;
      this.#canvas.hide();
      return false;
    }

    const seconds = scaledSeconds(frameSeconds);
    const { stiffness, damping, trailStiffness, trailOpacity } = settings.peek().cursor;
    const hasTrail = trailOpacity > 0 && !areEffectsShed.peek();
    const tuning = {
      head: { stiffness, damping },
      tail: hasTrail ? { stiffness: trailStiffness, damping: 1 } : null,
    };
    this.#shown.comet = advanceComet(this.#shown.comet, this.#shown.cursor, tuning, seconds);
    this.#paint(this.#shown.cursor, this.#shown.comet, this.#pulse(seconds));
    return this.#shown.comet.isMoving || this.#pulsedFor !== null;
  };

  #follow(): void {
    // The renderer holds the old screen until such an update ends, and so does the caret.
    if (this.#terminal.modes.synchronizedOutputMode) {
      return;
    }
    if (nativeCursor(this.#terminal).isHiddenByProgram) {
      this.#hiding ??= setTimeout(() => this.forget(), BRIEF_HIDING_MS);
      return;
    }

    clearTimeout(this.#hiding);
    this.#hiding = undefined;
    const cursor = this.#readCursor();
    const comet = this.#shown && !this.#isFlooded() ? this.#shown.comet : cometAt(cursor);
    this.#shown = { cursor, comet };
  }

  #readCursor(): Cursor {
    const buffer = this.#terminal.buffer.active;
    const { width, height } = cellSize(this.#terminal);
    const column = Math.min(buffer.cursorX, this.#terminal.cols - 1);
    const cell = buffer.getLine(buffer.baseY + buffer.cursorY)?.getCell(column);
    return {
      x: column * width,
      y: buffer.cursorY * height,
      columns: cell?.getWidth() || 1,
      character: cell?.getChars() ?? "",
    };
  }

  /** Gives the caret's opacity. */
  #pulse(seconds: number): number {
    if (this.#pulsedFor === null) {
      return 1;
    }
    const elapsed = this.#pulsedFor + seconds * 1000;
    const isStill = areEffectsShed.peek() || this.#isFlooded();
    const depth = isStill ? null : pulseDepth(elapsed, settings.peek().cursor.pulsePeriod);
    this.#pulsedFor = depth === null ? null : elapsed;
    return 1 - (PULSE_FADE * Math.round((depth ?? 0) * PULSE_LEVELS)) / PULSE_LEVELS;
  }

  #paint(cursor: Cursor, comet: Comet, opacity: number): void {
    const { buffer, rows, options } = this.#terminal;
    const { height } = cellSize(this.#terminal);
    const scrolledBack = (buffer.active.baseY - buffer.active.viewportY) * height;
    if (cursor.y + scrolledBack > (rows - 0.5) * height) {
      this.#lastPainted = "";
      this.#canvas.hide();
      return;
    }

    // Rounded, the last frames of a glide are alike, and are not painted.
    const [head, tail] = [placeOf(comet.head), placeOf(comet.tail)];
    const picture = {
      place: { x: onDevicePixel(head.x), y: onDevicePixel(head.y + scrolledBack) },
      lag: { x: Math.round(tail.x - head.x), y: Math.round(tail.y - head.y) },
      columns: cursor.columns,
      opacity,
      trailOpacity: settings.peek().cursor.trailOpacity,
    };
    const look = [
      cursor.character,
      options.cursorStyle,
      cursorColors(this.#terminal),
      height,
      devicePixelRatio,
    ];
    const description = JSON.stringify([picture, look]);
    if (description !== this.#lastPainted) {
      this.#lastPainted = description;
      this.#canvas.paint(picture);
    }
  }
}
