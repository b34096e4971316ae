import * as Effect from "effect/Effect";
import type * as Fiber from "effect/Fiber";
import type { PaneFacts, PaneProgram } from "../../services/Panes.ts";
import { agents } from "../../src/agents/list.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import { setBack } from "../../src/domain/status/setBack.ts";
import type { StatusSignal } from "../../src/domain/status/signals.ts";
import { reduce, startTracker, type Tracker } from "../../src/domain/status/tracker.ts";

/** A clock that goes back by less is waited for. */
const SLIP_MILLISECONDS = 1000;

/** The host's clock and fibers, for code that runs in callbacks. Tests swap the clock. */
export interface Timing {
  now(): number;
  run(effect: Effect.Effect<void>): Fiber.Fiber<void>;
}

/** Feeds a pane's signals to the status reducer, wakes it when it asks, and keeps the pane's facts. */
export class PaneStatus {
  readonly signals = new Emitter<StatusSignal>();
  tracker: Tracker;
  facts: PaneFacts;
  private readonly timing: Timing;
  private isWatched = false;
  private steppedAt: number;
  private alarm: { readonly at: number; readonly fiber: Fiber.Fiber<void> } | undefined;

  constructor(cwd: string, timing: Timing) {
    this.timing = timing;
    this.steppedAt = timing.now();
    this.tracker = startTracker({ agents, kind: "shell", program: "" }, this.steppedAt);
    this.facts = { title: "", cwd, conversation: null, exit: null, lastInput: null };
  }

  begin({ kind, name, agent, launch }: PaneProgram): void {
    this.steppedAt = this.timing.now();
    this.tracker = startTracker({ agents, kind, program: name, agent }, this.steppedAt);
    this.facts = { title: "", cwd: launch.cwd, conversation: null, exit: null, lastInput: null };
    this.take({ kind: "watched", watched: this.isWatched });
  }

  note(change: Partial<PaneFacts>): void {
    this.facts = { ...this.facts, ...change };
  }

  take(signal: StatusSignal): void {
    const agentBefore = this.tracker.agent;
    this.tracker = reduce(this.followClock(), signal, this.steppedAt);

    if (agentBefore !== null && agentBefore !== this.tracker.agent && signal.kind !== "exit") {
      // Few agents put the title back as they leave.
      this.note({ conversation: null, title: "" });
    } else if (agentBefore === null && signal.kind === "launch") {
      this.note({ title: "" });
    }
    if (signal.kind === "title") {
      this.note({ title: signal.title });
    } else if (signal.kind === "folder") {
      this.note({ cwd: signal.path });
    } else if (signal.kind === "exit") {
      this.note({ exit: signal.exit });
    } else if (signal.kind === "watched") {
      this.isWatched = signal.watched;
    }

    this.setAlarm();
    this.signals.emit(signal);
  }

  /** Gives the tracker as it would be had the clock never been set back. */
  private followClock(): Tracker {
    const now = this.timing.now();
    const lost = this.steppedAt - now;
    if (lost < SLIP_MILLISECONDS) {
      this.steppedAt = Math.max(now, this.steppedAt);
      return this.tracker;
    }
    this.steppedAt = now;
    return setBack(this.tracker, lost);
  }

  /** An alarm that is too early is left alone: ringing costs less than moving it for each chunk. */
  private setAlarm(): void {
    const at = this.tracker.wakeAt;
    if (at === null || (this.alarm !== undefined && this.alarm.at <= at)) {
      return;
    }

    const ring = Effect.sync(() => {
      this.alarm = undefined;
      this.take({ kind: "tick" });
    });
    this.alarm?.fiber.interruptUnsafe();
    this.alarm = { at, fiber: this.timing.run(Effect.delay(ring, Math.max(at - this.timing.now(), 1))) };
  }
}
