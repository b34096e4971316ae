import { isRestingAt, restingAt, settleSpring } from "../../domain/motion/spring.ts";
import { isMotionOn, scaledSeconds } from "../state/motion.ts";
import { animate } from "./ticker.ts";

/** They are read at each frame, so a getter can follow a setting. */
export interface SpringOptions {
  readonly stiffness?: number;
  /** A ratio: 1 arrives without overshoot, and less than 1 bounces. */
  readonly damping?: number;
  /** How near counts as there, in the value's own unit. */
  readonly precision?: number;
}

export interface Spring {
  readonly value: number;
  readonly isMoving: boolean;
  /** Heads for `target`, keeping its speed. With motion off it is there at once. */
  to(target: number): void;
  /** Is at `value` at once, at rest. */
  jump(value: number): void;
  /** Is knocked away from its target, at so many units a second. With motion off it stays. */
  kick(velocity: number): void;
  stop(): void;
}

/** By the system's preference, or by `motion.scale`. It does not subscribe an effect that asks. */
export function prefersReducedMotion(): boolean {
  return !isMotionOn.peek();
}

/**
 * A value that starts at 0, and honours `motion.scale` and reduced motion. `draw` should set only
 * `transform` or `opacity`.
 */
export function createSpring(draw: (value: number) => void, options: SpringOptions = {}): Spring {
  let motion = restingAt(0);
  let target = 0;
  let stop = () => {};

  function step(seconds: number): boolean {
    const { stiffness = 750, damping = 1, precision = 0.005 } = options;
    motion = settleSpring(motion, target, { stiffness, damping }, scaledSeconds(seconds), precision);
    draw(motion.value);
    return !isRestingAt(motion, target);
  }

  function jump(place: number): void {
    stop();
    motion = restingAt(place);
    target = place;
    draw(place);
  }

  return {
    get value() {
      return motion.value;
    },
    get isMoving() {
      return !isRestingAt(motion, target);
    },
    to(place) {
      target = place;
      if (isMotionOn.peek() && !isRestingAt(motion, place)) {
        stop = animate(step);
      } else {
        jump(place);
      }
    },
    jump,
    kick(velocity) {
      if (isMotionOn.peek()) {
        motion = { value: motion.value, velocity };
        stop = animate(step);
      }
    },
    stop: () => stop(),
  };
}
