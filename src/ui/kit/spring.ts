import { animate } from "./ticker.ts";

export interface SpringOptions {
  readonly stiffness?: number;
  /** A ratio: 1 arrives without overshoot, and less than 1 bounces. */
  readonly damping?: number;
  /** How near counts as there, in the value's own unit. */
  readonly precision?: number;
}

export interface Spring {
  readonly value: number;
  /** Heads for `target`, keeping its speed. With reduced motion it is there at once. */
  to(target: number): void;
  /** Is at `value` at once, at rest. */
  jump(value: number): void;
  stop(): void;
}

/** Short enough that the stiffest spring stays stable. */
const SUBSTEP_SECONDS = 1 / 480;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function prefersReducedMotion(): boolean {
  return reducedMotion.matches;
}

/** A value that starts at 0. `draw` should set only `transform` or `opacity`. */
export function createSpring(draw: (value: number) => void, options: SpringOptions = {}): Spring {
  const { stiffness = 750, damping = 1, precision = 0.005 } = options;
  const friction = 2 * damping * Math.sqrt(stiffness);
  let value = 0;
  let velocity = 0;
  let target = 0;
  let stop = () => {};

  function step(seconds: number): boolean {
    for (let left = seconds; left > 0; left -= SUBSTEP_SECONDS) {
      const slice = Math.min(left, SUBSTEP_SECONDS);
      velocity += (stiffness * (target - value) - friction * velocity) * slice;
      value += velocity * slice;
    }

    const isMoving = Math.abs(target - value) + Math.abs(velocity) / Math.sqrt(stiffness) > precision;
    if (isMoving) {
      draw(value);
    } else {
      jump(target);
    }
    return isMoving;
  }

  function jump(place: number): void {
    stop();
    value = place;
    target = place;
    velocity = 0;
    draw(value);
  }

  return {
    get value() {
      return value;
    },
    to(place) {
      if (prefersReducedMotion()) {
        jump(place);
        return;
      }
      target = place;
      stop = animate(step);
    },
    jump,
    stop: () => stop(),
  };
}
