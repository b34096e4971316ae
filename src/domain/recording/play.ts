// Feeds a recording's output to the status reducer as the host would have, in recorded time.
import type { Agent } from "../agent/agent.ts";
import { SCREEN_SAMPLE_MILLISECONDS, type StatusSignal } from "../status/signals.ts";
import type { State, StatusSource } from "../status/status.ts";
import { reduce, startTracker, type Tracker } from "../status/tracker.ts";
import type { Screen, Size } from "../terminal/screen.ts";
import type { TerminalSignal } from "../terminal/signals.ts";
import type { Recording } from "./recording.ts";

/** A reason often follows its state by a sample or two, as when the screen shows what a report announced. */
const REASON_LAG_SECONDS = 0.5;

export interface PlaybackTerminal {
  write(chunks: ReadonlyArray<Uint8Array>): Promise<{ readonly signals: ReadonlyArray<TerminalSignal> }>;
  resize(size: Size): Promise<void>;
  screen(): Promise<Screen>;
}

export interface ReplayedChange {
  readonly t: number;
  readonly state: State;
  readonly reason: string;
  readonly source: StatusSource;
}

export async function play(
  recording: Recording,
  terminal: PlaybackTerminal,
  start: Tracker,
  onStep: (tracker: Tracker, seconds: number) => void,
): Promise<void> {
  const encoder = new TextEncoder();
  let tracker = start;
  let sampleAt = Number.POSITIVE_INFINITY;
  onStep(tracker, 0);

  function send(signal: StatusSignal, now: number): void {
    tracker = reduce(tracker, signal, now);
    onStep(tracker, now / 1000);
  }

  async function runUntil(time: number): Promise<void> {
    const nextDue = () => Math.min(sampleAt, tracker.wakeAt ?? Number.POSITIVE_INFINITY);
    for (let due = nextDue(); due <= time; due = nextDue()) {
      if (due === sampleAt) {
        sampleAt = Number.POSITIVE_INFINITY;
        send({ kind: "screen", screen: await terminal.screen() }, due);
      } else {
        send({ kind: "tick" }, due);
      }
    }
  }

  let now = 0;
  for (const event of recording.events) {
    if (event.kind === "marker") {
      continue;
    }
    now = Math.round(event.time * 1000);
    await runUntil(now);

    if (event.kind === "resize") {
      await terminal.resize(event.size);
      send({ kind: "resize" }, now);
    } else {
      const bytes = encoder.encode(event.text);
      const { signals } = await terminal.write([bytes]);
      for (const signal of [{ kind: "output", bytes: bytes.length } as const, ...signals]) {
        send(signal, now);
      }
    }
    sampleAt = Math.min(sampleAt, now + SCREEN_SAMPLE_MILLISECONDS);
  }

  // Long enough for the last frame to settle, and too short to take the end of the file for silence.
  await runUntil(now + 2000);
}

/** With no agent, it is played as a shell's, in which one may yet be recognised. */
export function startPlayback(agents: ReadonlyArray<Agent>, agent: Agent | undefined): Tracker {
  const kind = agent ? "program" : "shell";
  return startTracker({ agents, agent, kind, program: agent?.id ?? "sh", outputOnly: true }, 0);
}

/** One entry for each change of state. */
export async function replay(
  recording: Recording,
  terminal: PlaybackTerminal,
  start: Tracker,
): Promise<ReadonlyArray<ReplayedChange>> {
  const changes: ReplayedChange[] = [];

  await play(recording, terminal, start, ({ status: { state, reason, source } }, t) => {
    // A state that lasted no time at all was never on a card.
    if (changes.at(-1)?.t === t && changes.at(-1)?.state !== state) {
      changes.pop();
    }

    const last = changes.at(-1);
    if (last?.state !== state) {
      changes.push({ t, state, reason, source });
    } else if (t - last.t <= REASON_LAG_SECONDS) {
      changes[changes.length - 1] = { t: last.t, state, reason, source };
    }
  });
  return changes;
}
