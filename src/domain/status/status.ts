import * as Schema from "effect/Schema";

export const State = Schema.Literals(["idle", "working", "question", "done", "error", "exited"]);
export type State = typeof State.Type;

/** The kind of signal that decided a state. `program` is OSC 7501. */
export const StatusSource = Schema.Literals([
  "program",
  "hook",
  "transcript",
  "title",
  "screen",
  "process",
  "output",
  "bell",
  "panel",
  "approval",
  "chat",
]);
export type StatusSource = typeof StatusSource.Type;

export const Status = Schema.Struct({
  state: State,
  reason: Schema.String,
  source: StatusSource,
  /** When this state began, in epoch milliseconds. A new reason alone does not move it. */
  since: Schema.Finite,
});
export type Status = typeof Status.Type;

/** A `done` turns into `idle` once it has been seen, so every `done` is an unseen one. */
export function needsYou(state: State): boolean {
  return state === "question" || state === "error" || state === "done";
}

const BY_URGENCY: ReadonlyArray<State> = ["question", "error", "done", "working", "idle", "exited"];

/** Sorts the most urgent state first. */
export function compareUrgency(left: State, right: State): number {
  return BY_URGENCY.indexOf(left) - BY_URGENCY.indexOf(right);
}

/** One entry of a pane's recent history, for `ember explain`. */
export const StatusChange = Schema.Struct({
  /** In epoch milliseconds. */
  time: Schema.Finite,
  state: State,
  reason: Schema.String,
  source: StatusSource,
  /** What was seen that decided it: a report, a title, a row of the screen. */
  evidence: Schema.String,
});
export type StatusChange = typeof StatusChange.Type;
