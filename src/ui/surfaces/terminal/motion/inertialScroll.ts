import type { Terminal } from "@xterm/xterm";
import {
  followGesture,
  GESTURE_GAP_MILLISECONDS,
  NO_GESTURE,
  rowsTurned,
  rubberBand,
} from "../../../../domain/motion/wheel.ts";
import { createSpring } from "../../../kit/spring.ts";
import { isMotionOn } from "../../../state/motion.ts";
import { settings } from "../../../state/settings.ts";
import { scrollPane, shownTerminal } from "../history/scrollPane.ts";
import type { PaneFeature } from "../openPane.ts";
import { offsetScreen } from "./screenOffset.ts";
import { cellSize } from "./xtermInternals.ts";

/** With Alt held. */
const FAST_SCROLL = 5;
/** In rows. A longer pull would have to be wound back before the text answered again. */
const LONGEST_PULL = 12;

function doesProgramOwnWheel({ buffer, modes }: Terminal): boolean {
  return buffer.active.type === "alternate" || !["none", "x10"].includes(modes.mouseTrackingMode);
}

function isForScrolling(event: WheelEvent): boolean {
  const isOverControl = event.target instanceof Element && event.target.closest("[popover], dialog") !== null;
  return event.deltaY !== 0 && !event.ctrlKey && !isOverControl;
}

/**
 * A terminal scrolls by whole rows, so the wheel moves a spring, the terminal follows it row by row, and
 * an offset draws the fraction. All three count rows from wherever the pane began.
 */
export const inertialScroll: PaneFeature = (pane) => {
  const { terminal, element } = pane;
  const position = createSpring(draw, { stiffness: 280, precision: 0.03 });
  let target = 0;
  let row = 0;
  let gesture = NO_GESTURE;
  let settling: ReturnType<typeof setTimeout> | undefined;

  function glideTo(place: number): void {
    target = place;
    position.to(place);
  }

  function jumpTo(place: number): void {
    target = place;
    position.jump(place);
  }

  /** Scrolls the terminal to `wanted`, and says whether it fell short. */
  function meetsEnd(wanted: number): boolean {
    const topRow = () => shownTerminal(pane).buffer.active.viewportY;
    const before = topRow();
    const { end } = scrollPane(pane, wanted - row);
    // The history view counts its rows afresh, so a difference is believed only as far as was asked.
    const [lowest, highest] = [Math.min(row, wanted), Math.max(row, wanted)];
    row = end === null ? wanted : Math.min(highest, Math.max(lowest, row + topRow() - before));
    return row !== wanted;
  }

  function draw(): void {
    // Rounded ahead, so that an end is known before the text is drawn past it.
    const wanted = gesture.direction > 0 ? Math.ceil(position.value) : Math.floor(position.value);
    const isPastEnd = wanted !== row && meetsEnd(wanted);
    if (isPastEnd && Math.sign(target - row) === Math.sign(wanted - row)) {
      turnBack();
    }

    const pixels = isMotionOn.peek() ? (row - position.value) * cellSize(terminal).height : 0;
    offsetScreen(pane, "scroll", isPastEnd ? rubberBand(pixels) : pixels);
  }

  /** The spring keeps its speed, which is what carries the text past the end before it returns. */
  function turnBack(): void {
    const pull = position.value - row;
    if (!settings.peek().scroll.elastic) {
      jumpTo(row);
      return;
    }
    if (Math.abs(pull) > LONGEST_PULL) {
      position.jump(row + Math.sign(pull) * LONGEST_PULL);
    }
    glideTo(row);
  }

  function onWheel(event: WheelEvent): void {
    if (!isForScrolling(event) || doesProgramOwnWheel(shownTerminal(pane))) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    clearTimeout(settling);

    const { speed, inertia } = settings.peek().scroll;
    const isReversed = Math.sign(event.deltaY) !== gesture.direction;
    gesture = followGesture(gesture, event);
    const rows = rowsTurned(event, gesture, {
      rowHeight: cellSize(terminal).height,
      pageRows: terminal.rows - 1,
      speed: speed * (event.altKey ? FAST_SCROLL : 1),
      hasInertia: inertia && isMotionOn.peek(),
    });

    if (gesture.isSmooth) {
      jumpTo(position.value + rows);
      settling = setTimeout(() => glideTo(Math.round(target)), GESTURE_GAP_MILLISECONDS);
    } else if (inertia) {
      glideTo((isReversed ? row : Math.round(target)) + rows);
    } else {
      jumpTo(row + rows);
    }
  }

  function halt(): void {
    clearTimeout(settling);
    if (position.isMoving || position.value !== row) {
      jumpTo(row);
    }
  }

  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  element.addEventListener("wheel", onWheel, { ...options, passive: false });
  element.addEventListener("pointerdown", halt, options);
  // A shortcut, which may scroll elsewhere, never reaches the pane.
  window.addEventListener("keydown", (event) => event.key !== "Alt" && halt(), options);
  const switching = terminal.buffer.onBufferChange(halt);

  return () => {
    halt();
    listening.abort();
    switching.dispose();
  };
};
