/** One `run`, `afk` or `resume`: what it has used of its caps, why it stops, and what it tells of itself. */
import type * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type { Foreground } from "../../services/Foreground.ts";
import {
  ACTIVITY_VERSION,
  type ActivityLine,
  type Caps,
  type Control,
  type LiveSlice,
  type LoopActivity,
  type LoopWorkspace,
} from "../../src/domain/loop/run/activity.ts";
import type { Terms } from "../../src/domain/loop/run/journal.ts";
import { Purse } from "../../src/domain/loop/run/Purse.ts";
import type { Attempt, Stop } from "../../src/domain/loop/run/report.ts";
import { counted } from "../../src/domain/text/counted.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { HOUR_MILLISECONDS } from "../../src/domain/time/durations.ts";
import { formatCost } from "../../src/domain/usage/format.ts";
import { awakeMilliseconds } from "./awakeClock.ts";
import type { JournalStore } from "./JournalStore.ts";

const KEPT_LINES = 300;
const LINE_CHARACTERS = 600;

export interface RunFacts {
  readonly id: string;
  readonly command: LoopActivity["command"];
  /** The checkout that it was started in. */
  readonly root: string;
  readonly session: string | null;
  readonly terms: Terms;
  readonly caps: Caps;
  readonly store: JournalStore;
}

export class Run {
  readonly facts: RunFacts;
  readonly purse: Purse;
  readonly attempts: Attempt[] = [];
  readonly warnings = new Set<string>();
  readonly workspaces: LoopWorkspace[] = [];
  /** Those that were interrupted. Whoever chooses between `resume` and `--discard` is shown their work. */
  readonly unfinished: LiveSlice[] = [];
  readonly inHand = new Map<string, LiveSlice>();
  /** Until when each slice waits for a rate limit. */
  readonly waits = new Map<string, number>();
  control: Control = "continue";
  slicesTaken = 0;
  errorsInRow = 0;
  /** Once it is set, no slice begins. */
  stop: Stop | undefined;

  readonly #foreground: Foreground["Service"];
  readonly #clock: Clock.Clock;
  readonly #startedAt: number;
  #lines: ReadonlyArray<ActivityLine> = [];
  #milliseconds = 0;
  #lastLook: number;

  constructor(facts: RunFacts, foreground: Foreground["Service"], clock: Clock.Clock) {
    this.facts = facts;
    this.purse = new Purse(facts.caps.spendUsd);
    this.#foreground = foreground;
    this.#clock = clock;
    this.#startedAt = clock.currentTimeMillisUnsafe();
    this.#lastLook = awakeMilliseconds(clock);
  }

  get isPaused(): boolean {
    return this.control === "pause" && this.inHand.size === 0;
  }

  /** How long it has been awake and not paused. */
  milliseconds(): number {
    const look = awakeMilliseconds(this.#clock);
    this.#milliseconds += this.isPaused ? 0 : look - this.#lastLook;
    this.#lastLook = look;
    return Math.round(this.#milliseconds);
  }

  millisecondsLeft(): number {
    return Math.ceil(this.facts.caps.hours * HOUR_MILLISECONDS) - this.milliseconds();
  }

  /** The cap on time or on spending, if one has been reached. */
  exhausted(): Stop | undefined {
    const { hours, spendUsd } = this.facts.caps;
    if (this.millisecondsLeft() <= 0) {
      return { kind: "maxHours", reason: `Stopped at the cap of ${counted(hours, "hour")} (--max-hours).` };
    }
    return this.purse.leftUsd <= 0
      ? { kind: "maxSpend", reason: `Stopped at the cap of ${formatCost(spendUsd)} (--max-spend).` }
      : undefined;
  }

  /** A slice that the cap would cut short is money spent for nothing. */
  cannotAfford(): Stop | undefined {
    const costs = this.attempts.flatMap(({ costUsd }) => costUsd ?? []);
    const usual = costs.reduce((sum, cost) => sum + cost, 0) / Math.max(costs.length, 1);
    const reason = `Stopped short of the cap of ${formatCost(this.facts.caps.spendUsd)} (--max-spend), since a slice costs about ${formatCost(usual)}.`;
    // In whole cents, since sums of fractions drift.
    return Math.round((this.purse.leftUsd - usual) * 100) < 0 ? { kind: "maxSpend", reason } : undefined;
  }

  /** The first reason stands. */
  halt(stop: Stop): void {
    this.stop ??= stop;
  }

  /** What an agent says is for watchers. All else is printed too. */
  tell(kind: ActivityLine["kind"], slice: string | null, words: string): Effect.Effect<void> {
    return Effect.suspend(() => {
      const text = oneLine(words, kind === "text" || kind === "tool" ? LINE_CHARACTERS : undefined);
      const line = {
        at: this.#clock.currentTimeMillisUnsafe(),
        slice,
        kind,
        text: oneLine(text, LINE_CHARACTERS),
      };
      this.#lines = [...this.#lines.slice(1 - KEPT_LINES), line];

      const indent = kind === "tool" || kind === "check" ? "  " : "";
      const label = kind === "warning" ? "Warning: " : "";
      return kind === "text"
        ? Effect.void
        : this.#foreground.say(`${slice === null ? "" : `${slice}  `}${indent}${label}${text}`);
    });
  }

  /** It is said once, and again in the report. */
  warn(text: string): Effect.Effect<void> {
    return Effect.suspend(() => {
      const isNew = !this.warnings.has(text);
      this.warnings.add(text);
      return isNew ? this.tell("warning", null, text) : Effect.void;
    });
  }

  #state(): LoopActivity["state"] {
    if (this.control === "stop") {
      return "stopping";
    }
    if (this.control === "pause") {
      return this.isPaused ? "paused" : "pausing";
    }
    return this.waits.size > 0 && this.waits.size === this.inHand.size ? "waiting" : "running";
  }

  activity(): LoopActivity {
    const { id, command, root, session, terms, caps } = this.facts;
    return {
      version: ACTIVITY_VERSION,
      root,
      runId: id,
      command,
      pid: process.pid,
      session,
      agent: terms.agent,
      state: this.#state(),
      waitsUntil: this.waits.size === 0 ? null : Math.min(...this.waits.values()),
      startedAt: this.#startedAt,
      updatedAt: this.#clock.currentTimeMillisUnsafe(),
      caps,
      slicesTaken: this.slicesTaken,
      slicesDone: this.attempts.filter(({ result }) => result === "done").length,
      spentUsd: this.purse.spentUsd,
      slices: [...this.inHand.values()],
      lines: this.#lines,
      ending: null,
    };
  }
}
