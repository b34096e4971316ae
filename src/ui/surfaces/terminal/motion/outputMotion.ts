import "./motion.css";
import type { IMarker, Terminal } from "@xterm/xterm";
import { createSpring } from "../../../kit/spring.ts";
import { canAffordOrnament } from "../../../state/motion.ts";
import type { Pane } from "../../../state/panes.ts";
import { settings } from "../../../state/settings.ts";
import type { PaneFeature } from "../openPane.ts";
import { watchForFlood } from "./flood.ts";
import { offsetScreen } from "./screenOffset.ts";
import { cellSize, nativeCursor, screenOf } from "./xtermInternals.ts";

const MOST_LINES_AT_ONCE = 4;
/** After lines have come too fast, they jump for this long, so that a stream does not stutter between the two. */
const CALM_MS = 300;

interface Arrival {
  /** How far the screen has scrolled. */
  readonly scrolled: number;
  /** How far down the text the cursor has gone. */
  readonly advanced: number;
}

/** Gives what says how many lines came since it was last asked. A marker counts them in a full buffer too. */
function countLines(terminal: Terminal): () => Arrival {
  let marker: IMarker | undefined;
  let lastRow = 0;

  return () => {
    const { baseY, cursorY } = terminal.buffer.active;
    const isMarked = marker !== undefined && !marker.isDisposed;
    const advanced = marker && isMarked ? baseY + cursorY - marker.line : 0;
    const scrolled = isMarked ? advanced - (cursorY - lastRow) : 0;
    if (!isMarked || advanced !== 0) {
      marker?.dispose();
      marker = terminal.registerMarker();
    }
    lastRow = cursorY;
    return { scrolled, advanced };
  };
}

function createSlide(pane: Pane) {
  const { terminal } = pane;
  const draw = (rows: number) => offsetScreen(pane, "output", rows * cellSize(terminal).height);
  const behind = createSpring(draw, { stiffness: 1400, precision: 0.04 });
  let calmAt = 0;

  function slide(lines: number, isAllowed: boolean): void {
    // A program that keeps a prompt or a bar under its output parks or hides the cursor. Those would bob.
    const isAppending =
      terminal.buffer.active.cursorY === terminal.rows - 1 && !nativeCursor(terminal).isHiddenByProgram;
    const rows = behind.value + lines;
    if (rows > MOST_LINES_AT_ONCE) {
      calmAt = performance.now() + CALM_MS;
    }

    const isSliding = isAllowed && isAppending && performance.now() >= calmAt;
    behind.jump(isSliding ? rows : 0);
    behind.to(0);
  }

  return { slide, stop: () => behind.jump(0) };
}

function createGlow(terminal: Terminal) {
  const band = document.createElement("div");
  band.className = "output-glow";
  function draw(strength: number): void {
    band.style.opacity = String(strength);
    if (strength === 0) {
      band.remove();
    }
  }
  const strength = createSpring(draw, { stiffness: 70, precision: 0.04 });

  /** Lights the rows that the cursor has just left. */
  function light(lines: number): void {
    const { cursorY } = terminal.buffer.active;
    const { height } = cellSize(terminal);
    const rows = Math.min(lines, cursorY);
    band.style.height = `${rows * height}px`;
    band.style.transform = `translateY(${(cursorY - rows) * height}px)`;
    if (!band.isConnected) {
      screenOf(terminal).append(band);
    }
    strength.jump(1);
    strength.to(0);
  }

  return { light, stop: () => strength.jump(0) };
}

/** New lines slide up, and may glow. It starts in the frame that draws them, so nothing shows in its end place first. */
export const outputMotion: PaneFeature = (pane) => {
  const { terminal } = pane;
  const isFlooded = watchForFlood(pane);
  const newLines = countLines(terminal);
  const slide = createSlide(pane);
  const glow = createGlow(terminal);

  const rendering = terminal.onRender(() => {
    const { type, baseY, viewportY } = terminal.buffer.active;
    if (type !== "normal") {
      return;
    }

    const { scrolled, advanced } = newLines();
    const { effects } = settings.peek();
    const isAllowed = advanced > 0 && viewportY === baseY && canAffordOrnament.peek() && !isFlooded();
    if (scrolled > 0) {
      slide.slide(scrolled, isAllowed && effects.outputMotion);
    }
    if (isAllowed && effects.glow) {
      glow.light(advanced);
    }
  });
  const resizing = terminal.onResize(newLines);

  return () => {
    rendering.dispose();
    resizing.dispose();
    slide.stop();
    glow.stop();
  };
};
