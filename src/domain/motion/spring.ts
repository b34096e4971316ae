export interface Tuning {
  readonly stiffness: number;
  /** A ratio: 1 arrives without overshoot, and less than 1 bounces. */
  readonly damping: number;
}

export interface Motion {
  readonly value: number;
  /** In the value's unit a second. */
  readonly velocity: number;
}

export function restingAt(value: number): Motion {
  return { value, velocity: 0 };
}

/** The two solutions of the spring's equation: one starts at 1 with no slope, one at 0 with a slope of 1. */
function solutions(frequency: number, damping: number, seconds: number): [even: number, odd: number] {
  const rate = frequency * Math.sqrt(Math.abs(1 - damping * damping));
  if (rate < 1e-6) {
    return [1, seconds];
  }
  const angle = rate * seconds;
  return damping < 1
    ? [Math.cos(angle), Math.sin(angle) / rate]
    : [Math.cosh(angle), Math.sinh(angle) / rate];
}

/** Exact rather than integrated, so a motion is the same at any frame rate and no stiffness can blow up. */
export function advanceSpring(motion: Motion, target: number, tuning: Tuning, seconds: number): Motion {
  const frequency = Math.sqrt(tuning.stiffness);
  const decayRate = tuning.damping * frequency;
  // Nothing is left of the motion by then, and `cosh` would overflow.
  if (decayRate * seconds > 300) {
    return restingAt(target);
  }

  const away = motion.value - target;
  const decay = Math.exp(-decayRate * seconds);
  const [even, odd] = solutions(frequency, tuning.damping, seconds);
  return {
    value: target + decay * (away * even + (motion.velocity + decayRate * away) * odd),
    velocity:
      decay * (motion.velocity * even - (tuning.stiffness * away + decayRate * motion.velocity) * odd),
  };
}

export function hasArrived(motion: Motion, target: number, tuning: Tuning, precision: number): boolean {
  return (
    Math.abs(target - motion.value) + Math.abs(motion.velocity) / Math.sqrt(tuning.stiffness) <= precision
  );
}

/** `advanceSpring`, which comes to a full stop once it is within `precision`. */
export function settleSpring(
  motion: Motion,
  target: number,
  tuning: Tuning,
  seconds: number,
  precision: number,
): Motion {
  const next = advanceSpring(motion, target, tuning, seconds);
  return hasArrived(next, target, tuning, precision) ? restingAt(target) : next;
}

export function isRestingAt(motion: Motion, target: number): boolean {
  return motion.value === target && motion.velocity === 0;
}
