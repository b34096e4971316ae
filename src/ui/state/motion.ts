/** Whether, and how fast, things may move. */
import { computed, signal } from "@preact/signals";
import { FrameGovernor } from "../../domain/motion/FrameGovernor.ts";
import type { SessionId } from "../../domain/session/session.ts";
import { watchFrames } from "../kit/ticker.ts";
import { isPageVisible } from "./presence.ts";
import { settings } from "./settings.ts";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const isMotionReduced = signal(reducedMotion.matches);
reducedMotion.addEventListener("change", ({ matches }) => {
  isMotionReduced.value = matches;
});

/** How long a motion takes, as a multiple. A hidden page gets no frames, so there a motion would never end. */
const motionScale = computed(() =>
  isMotionReduced.value || !isPageVisible.value ? 0 : settings.value.motion.scale,
);

export const isMotionOn = computed(() => motionScale.value > 0);

const governor = new FrameGovernor();
const areFramesSlow = signal(false);
watchFrames((milliseconds, now) => {
  areFramesSlow.value = governor.record(milliseconds, now);
});

export const areEffectsShed = computed(() => areFramesSlow.value && settings.value.effects.shedWhenSlow);

/** For a motion that is only ornament. */
export const canAffordOrnament = computed(() => isMotionOn.value && !areEffectsShed.value);

/** The session that was shown last, while the next one slides in over it. */
export const leavingSession = signal<SessionId | null>(null);

/** A frame's time as a motion feels it. With motion off, it is long enough to end any. */
export function scaledSeconds(seconds: number): number {
  const scale = motionScale.peek();
  return scale > 0 ? seconds / scale : 1000;
}
