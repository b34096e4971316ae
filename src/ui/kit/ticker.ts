/** Advances a motion by `seconds`, and says whether it is still moving. */
export type Step = (seconds: number) => boolean;

/** Hears of the time between two frames in a row, and of when the second began. Both are in milliseconds. */
export type FrameWatcher = (milliseconds: number, now: number) => void;

/** After a stall, a motion carries on from where it was. */
const LONGEST_STEP_SECONDS = 1 / 20;
/** So that a motion shows in the very first frame after its cause. */
const FIRST_STEP_SECONDS = 1 / 60;

const steps = new Set<Step>();
const watchers = new Set<FrameWatcher>();
let isRunning = false;
let lastFrame: number | null = null;

function onFrame(now: number): void {
  let seconds = FIRST_STEP_SECONDS;
  if (lastFrame !== null) {
    seconds = Math.min(LONGEST_STEP_SECONDS, (now - lastFrame) / 1000);
    for (const watcher of watchers) {
      watcher(now - lastFrame, now);
    }
  }
  for (const step of steps) {
    advance(step, seconds);
  }

  isRunning = steps.size > 0;
  lastFrame = isRunning ? now : null;
  if (isRunning) {
    requestAnimationFrame(onFrame);
  }
}

/** One motion that throws must not stop all the others. */
function advance(step: Step, seconds: number): void {
  try {
    if (!step(seconds)) {
      steps.delete(step);
    }
  } catch (error) {
    steps.delete(step);
    reportError(error);
  }
}

/** The window's one frame loop. It calls `step` until that returns false, and stops when nothing moves. */
export function animate(step: Step): () => void {
  steps.add(step);
  if (!isRunning) {
    isRunning = true;
    requestAnimationFrame(onFrame);
  }
  return () => steps.delete(step);
}

/** It asks for no frames of its own. */
export function watchFrames(watcher: FrameWatcher): void {
  watchers.add(watcher);
}
