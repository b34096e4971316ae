/** Advances a motion by `seconds`, and says whether it is still moving. */
export type Step = (seconds: number) => boolean;

/** After a stall, a motion carries on from where it was. */
const LONGEST_STEP_SECONDS = 1 / 20;

const steps = new Set<Step>();
let isRunning = false;
let lastFrame = 0;

function onFrame(now: number): void {
  const seconds = Math.min(LONGEST_STEP_SECONDS, Math.max(0, now - lastFrame) / 1000);
  lastFrame = now;
  for (const step of steps) {
    advance(step, seconds);
  }

  isRunning = steps.size > 0;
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
    lastFrame = performance.now();
    requestAnimationFrame(onFrame);
  }
  return () => steps.delete(step);
}
