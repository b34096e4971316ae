/** A flow, or a tour of changes, told a step at a time. */
import { batch, effect } from "@preact/signals";
import { clamp } from "../../../domain/number/clamp.ts";
import { reveal } from "./canvas/camera.ts";
import { clearReading, isPlaying, type Story, story } from "./reading.ts";

/** A step stays for a moment, and then for as long as its words take to read. */
const STEP_MILLISECONDS = 1400;
const MILLISECONDS_A_CHARACTER = 35;

export function stepsOf(told: Story): ReadonlyArray<{ text: string; parts: ReadonlyArray<string> }> {
  return told.kind === "tour"
    ? told.stops
    : told.flow.steps.map(({ part, text }) => ({ text, parts: [part] }));
}

function goToStep(wanted: number): void {
  const told = story.peek();
  if (told === null) {
    return;
  }
  const steps = stepsOf(told);
  const step = clamp(wanted, 0, steps.length - 1);
  story.value = { ...told, step };
  // A flow's step is a move from the part before, so that one stays in view.
  const first = told.kind === "flow" ? Math.max(0, step - 1) : step;
  reveal(steps.slice(first, step + 1).flatMap(({ parts }) => parts));
}

export function tell(told: Story): void {
  batch(() => {
    clearReading();
    story.value = told;
    isPlaying.value = true;
    goToStep(told.step);
  });
}

export function stepByHand(step: number): void {
  isPlaying.value = false;
  goToStep(step);
}

export function playOrPause(): void {
  const told = story.peek();
  if (told && !isPlaying.peek() && told.step === stepsOf(told).length - 1) {
    goToStep(0);
  }
  isPlaying.value = !isPlaying.peek();
}

/** Moves on while it plays, and stops at the last step. */
export function keepTelling(): () => void {
  return effect(() => {
    const told = story.value;
    if (told === null || !isPlaying.value) {
      return;
    }
    const steps = stepsOf(told);
    const wait = STEP_MILLISECONDS + MILLISECONDS_A_CHARACTER * (steps[told.step]?.text.length ?? 0);
    const move = told.step === steps.length - 1 ? stepByHand : goToStep;
    const timer = setTimeout(() => move(told.step + 1), wait);
    return () => clearTimeout(timer);
  });
}
