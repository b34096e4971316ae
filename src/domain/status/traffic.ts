// Tells a program's own output from the echo of typing, the first prompt and redraws.
import { type Deadlines, NEVER } from "./deadlines.ts";

/** Output this soon after a key, a resize or a prompt is the answer to it. */
const ANSWER_MILLISECONDS = 500;

/** A line editor repaints its line and its completions, but never this much beyond what was typed. */
const ECHO_BYTES = 8192;

/** A start-up is over after this much silence: rc files can pause between a banner and the prompt. */
const START_UP_SILENCE_MILLISECONDS = 3000;

const PRINTING_MILLISECONDS = 1000;

/** The end of printing is rounded up to this, so that a flood does not set a new timer for each batch. */
const PRINTING_STEP_MILLISECONDS = 250;

/** Esc or Ctrl+C, plain or in the kitty keyboard protocol. */
const STOP_KEY = /^(?:\x1b{1,2}|\x03|\x1b\[27(?:;1)?u|\x1b\[99;5u)$/;
const PASTED = /\x1b\[200~[\s\S]*?(?:\x1b\[201~|$)/g;
const TEXT = /^[^\x00-\x1f\x7f]+$|\x1b\[201~$/;
const ENTER = /[\r\n]|\x1b\[13u/;

export interface Traffic {
  readonly startingUp: boolean;
  readonly outputAt: number;
  /** When it last printed something of its own. */
  readonly printedAt: number;
  readonly inputAt: number;
  readonly inputLength: number;
  /** Whether the last input held an Enter. */
  readonly submitted: boolean;
  /** Whether anything has been typed since the last Enter. */
  readonly lineTyped: boolean;
  /** Whether the last input was text, which an input box is bound to show. */
  readonly typedText: boolean;
  readonly stopKeyAt: number;
  /** When something last happened that makes a program draw the same again. */
  readonly redrawAt: number;
}

export function startTraffic(startingUp: boolean): Traffic {
  return {
    startingUp,
    outputAt: NEVER,
    printedAt: NEVER,
    inputAt: NEVER,
    inputLength: 0,
    submitted: false,
    lineTyped: false,
    typedText: false,
    stopKeyAt: NEVER,
    redrawAt: NEVER,
  };
}

export function noteInput(traffic: Traffic, text: string, atShellPrompt: boolean, now: number): Traffic {
  const submitted = ENTER.test(text.replace(PASTED, ""));
  const isEmptyLine = atShellPrompt && !traffic.lineTyped && text === "\r";
  const runsSomething = submitted && !isEmptyLine;

  return {
    ...traffic,
    startingUp: traffic.startingUp && !submitted,
    inputAt: now,
    inputLength: text.length,
    submitted,
    lineTyped: !/(?:[\r\n]|\x1b\[13u)$/.test(text),
    typedText: TEXT.test(text),
    stopKeyAt: STOP_KEY.test(text) ? now : traffic.stopKeyAt,
    redrawAt: runsSomething ? NEVER : isEmptyLine ? now : traffic.redrawAt,
  };
}

export function answersKeystroke(traffic: Traffic, now: number): boolean {
  return !traffic.submitted && now - traffic.inputAt < ANSWER_MILLISECONDS;
}

function isStartingUp(traffic: Traffic, now: number): boolean {
  const hasPaused = traffic.outputAt !== NEVER && now - traffic.outputAt >= START_UP_SILENCE_MILLISECONDS;
  return traffic.startingUp && !hasPaused;
}

export function isOwnOutput(traffic: Traffic, bytes: number, now: number): boolean {
  const isEcho = answersKeystroke(traffic, now) && bytes <= ECHO_BYTES + 4 * traffic.inputLength;
  const isRedraw = now - traffic.redrawAt < ANSWER_MILLISECONDS;
  return !isStartingUp(traffic, now) && !isEcho && !isRedraw;
}

export function noteOutput(traffic: Traffic, bytes: number, now: number): Traffic {
  return {
    ...traffic,
    startingUp: isStartingUp(traffic, now),
    outputAt: now,
    printedAt: isOwnOutput(traffic, bytes, now) ? now : traffic.printedAt,
  };
}

/** Whatever was printing is over, and what comes next is a shell drawing its prompt. */
export function notePrompt(traffic: Traffic, now: number): Traffic {
  return { ...traffic, printedAt: NEVER, redrawAt: now };
}

export function isPrinting(traffic: Traffic, time: Deadlines): boolean {
  const steps = Math.ceil((traffic.printedAt + PRINTING_MILLISECONDS) / PRINTING_STEP_MILLISECONDS);
  return !time.passed(steps * PRINTING_STEP_MILLISECONDS);
}
