export interface WheelTurn {
  readonly deltaY: number;
  /** As in the DOM: 0 for pixels, 1 for lines, 2 for pages. */
  readonly deltaMode: number;
  readonly timeStamp: number;
}

export interface Gesture {
  readonly time: number;
  readonly direction: number;
  /** A trackpad, or a wheel that the system already smooths. Either brings its own inertia. */
  readonly isSmooth: boolean;
  /** Grows from 0 to 1 while notches come in quick succession. */
  readonly momentum: number;
}

export const NO_GESTURE: Gesture = { time: -Infinity, direction: 0, isSmooth: false, momentum: 0 };

/** A longer silence ends a gesture. */
export const GESTURE_GAP_MILLISECONDS = 150;

/** A notch is 53 to 120 pixels. A trackpad may reach that, but starts every gesture below it. */
const SMALLEST_NOTCH = 40;
/** Makes a notch about three rows. */
const NOTCH_SHARE = 0.5;
const SPIN_GAP_MILLISECONDS = 60;
const MOMENTUM_A_NOTCH = 0.125;
/** At full momentum, a notch goes this much further. */
const MOMENTUM_GAIN = 1.5;

/** In pixels: how far the text can be pulled past an end. */
const LONGEST_STRETCH = 56;

export function followGesture(last: Gesture, { deltaY, deltaMode, timeStamp }: WheelTurn): Gesture {
  const gap = timeStamp - last.time;
  const direction = Math.sign(deltaY);
  const isFine = deltaMode === 0 && Math.abs(deltaY) < SMALLEST_NOTCH;
  const isSmooth = isFine || (last.isSmooth && gap < GESTURE_GAP_MILLISECONDS);
  const isSpinning = !isSmooth && gap < SPIN_GAP_MILLISECONDS && direction === last.direction;
  const momentum = isSpinning ? Math.min(1, last.momentum + MOMENTUM_A_NOTCH) : 0;
  return { time: timeStamp, direction, isSmooth, momentum };
}

export interface WheelScale {
  readonly rowHeight: number;
  readonly pageRows: number;
  readonly speed: number;
  readonly hasInertia: boolean;
}

/** Negative for up. A notch gives whole rows, and at least one. */
export function rowsTurned(turn: WheelTurn, gesture: Gesture, scale: WheelScale): number {
  const rowsInPixel = (gesture.isSmooth ? 1 : NOTCH_SHARE) / scale.rowHeight;
  const rows = turn.deltaY * ([rowsInPixel, 1, scale.pageRows][turn.deltaMode] ?? 1) * scale.speed;
  if (gesture.isSmooth) {
    return rows;
  }
  const gain = scale.hasInertia ? 1 + MOMENTUM_GAIN * gesture.momentum : 1;
  return gesture.direction * Math.max(1, Math.round(Math.abs(rows) * gain));
}

/** How far the text gives, in pixels, when it is pulled past an end: ever less, and never beyond a limit. */
export function rubberBand(pull: number): number {
  return (LONGEST_STRETCH * pull) / (Math.abs(pull) + 2 * LONGEST_STRETCH);
}
