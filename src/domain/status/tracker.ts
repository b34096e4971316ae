import type { Agent } from "../agent/agent.ts";
import type { PromptState, Question } from "./question.ts";
import type { StatusSignal } from "./signals.ts";
import type { State, Status, StatusChange, StatusSource } from "./status.ts";

export interface TrackerOptions {
  readonly agents: ReadonlyArray<Agent>;
  /** A `program` pane runs a command or an agent directly. */
  readonly kind: "shell" | "program";
  readonly program: string;
  readonly agent?: Agent | undefined;
}

export interface Tracker {
  readonly status: Status;
  readonly agent: Agent | null;
  readonly unread: boolean;
  readonly wakeAt: number | null;
  readonly changes: ReadonlyArray<StatusChange>;
  readonly question: Question | null;
  readonly prompt: PromptState;
}

export function startTracker(options: TrackerOptions, now: number): Tracker {
  return {
    status: { state: "idle", reason: "Ready", source: "process", since: now },
    agent: options.agent ?? null,
    unread: false,
    wakeAt: null,
    changes: [],
    question: null,
    prompt: options.agent ? "starting" : "absent",
  };
}

export function reduce(tracker: Tracker, signal: StatusSignal, now: number): Tracker {
  const become = (state: State, reason: string, source: StatusSource): Tracker =>
    state === tracker.status.state ? tracker : { ...tracker, status: { state, reason, source, since: now } };

  switch (signal.kind) {
    case "exit":
      return become("exited", `Exited with code ${signal.exit.code}`, "process");
    case "foreground":
      return signal.argv
        ? become("working", `Running ${signal.argv.join(" ")}`, "process")
        : become("idle", "Ready", "process");
    default:
      return tracker;
  }
}
