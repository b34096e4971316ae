// What a pane's signals have shown of the turn that a brief began.
import type { StatusSignal } from "../status/signals.ts";
import type { Tracker } from "../status/tracker.ts";

export interface TurnRecord {
  readonly hasStarted: boolean;
  /** Whether the state has been at work. Until it has, a `done` is that of the turn before. */
  readonly hasWorked: boolean;
  /** Set by a hook or the transcript, when one has told of the turn's end. */
  readonly told: { readonly reply: string | null; readonly source: "hook" | "transcript" } | null;
  /** The turn is over but for a job that it started, and the prompt has been free. */
  readonly hasLingered: boolean;
  /** Another prompt has been submitted since then, so what follows is not this brief's. */
  readonly isSuperseded: boolean;
}

export const NEW_TURN: TurnRecord = {
  hasStarted: false,
  hasWorked: false,
  told: null,
  hasLingered: false,
  isSuperseded: false,
};

function noteEvent(turn: TurnRecord, signal: StatusSignal): TurnRecord {
  if (signal.kind !== "hook" && signal.kind !== "transcript") {
    return turn;
  }

  const { kind: source, event } = signal;
  if (event.type === "turnStarted") {
    return { ...turn, hasStarted: true, told: turn.hasLingered ? turn.told : null };
  }
  // Before any sign of this turn, an ending is a late word on the one before.
  if (event.type !== "turnFinished" || !turn.hasStarted) {
    return turn;
  }

  const isOutranked = source === "transcript" && turn.told?.source === "hook" && turn.told.reply !== null;
  const reply = event.reply ?? turn.told?.reply ?? null;
  return isOutranked ? turn : { ...turn, told: { reply, source } };
}

/** `tracker` has already taken the signal in. */
export function noteSignal(before: TurnRecord, signal: StatusSignal, tracker: Tracker): TurnRecord {
  if (before.isSuperseded) {
    return before;
  }

  const turn = noteEvent(before, signal);
  const { state } = tracker.status;
  const hasWorked = turn.hasWorked || state === "working" || state === "question";
  const isNewPrompt = signal.kind === "input" && tracker.facts.traffic.submitted && state !== "question";
  return {
    ...turn,
    hasStarted: turn.hasStarted || hasWorked,
    hasWorked,
    hasLingered: turn.hasLingered || (state === "working" && tracker.prompt === "ready"),
    isSuperseded: turn.hasLingered && isNewPrompt,
  };
}
